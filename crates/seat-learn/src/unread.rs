//! What the models should read next.

use std::collections::HashSet;

use seat_core::{
    AnnotatorId, Layer, PassageId, Project, TextId,
    reading::{Passage, Reader},
};
use serde::{Deserialize, Serialize};

use crate::{
    Target,
    labels::{Description, background},
    library::Library,
    space::FEWEST_TEXTS,
};

/// What is about to be asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub targets: Vec<Target>,
    /// The layers to predict.
    pub layers: Vec<Layer>,
    /// The people to learn from.
    pub annotators: Vec<AnnotatorId>,
    /// Whether all other texts follow.
    pub whole_project: bool,
}

impl Focus {
    pub fn everything(project: &Project) -> Self {
        Self {
            targets: Vec::new(),
            layers: Layer::ALL.to_vec(),
            annotators: project.annotators().ids().collect(),
            whole_project: true,
        }
    }
}

/// The passages that serve `focus` and that `is_wanted` accepts, each once, the most useful first.
pub fn passages(
    library: &Library,
    reader: Reader,
    focus: &Focus,
    is_wanted: impl Fn(PassageId) -> bool,
) -> Vec<Passage> {
    let mut list = List {
        library,
        reader,
        is_wanted,
        seen: HashSet::new(),
        passages: Vec::new(),
    };
    for target in &focus.targets {
        match target {
            Target::Text(text) => list.add_text(*text),
            Target::Typed(text) => list.add(Passage::Text(text.clone())),
        }
    }
    background().for_each(|passage| list.add(passage.clone()));
    focus
        .layers
        .iter()
        .for_each(|&layer| list.add_descriptions(layer));
    let touched = || {
        let of_person =
            |&person: &AnnotatorId| library.touched_by(person).map(move |text| (text, person));
        focus.annotators.iter().flat_map(of_person)
    };
    touched().for_each(|(text, _)| list.add_text(text));
    // Enough to tell what is typical of the project, even for someone who has labelled nothing.
    let texts = library.project.texts();
    let step = (texts.len() / FEWEST_TEXTS).max(1);
    let sample = (0..FEWEST_TEXTS).filter_map(|number| texts.id_at(number * step));
    sample.for_each(|text| list.add_text(text));
    // MiniLM alone reads the words of people's marks.
    if reader == Reader::MiniLm {
        list.add_descriptions(Layer::Emotions);
        list.add_descriptions(Layer::Topics);
        let premises = touched().filter_map(|(text, person)| library.premises(text, person));
        premises.for_each(|passage| list.add(passage));
    }
    if focus.whole_project {
        library
            .project
            .texts()
            .ids()
            .for_each(|text| list.add_text(text));
    }
    list.passages
}

struct List<'a, Filter> {
    library: &'a Library,
    reader: Reader,
    is_wanted: Filter,
    seen: HashSet<PassageId>,
    passages: Vec<Passage>,
}

impl<Filter: Fn(PassageId) -> bool> List<'_, Filter> {
    fn admits(&mut self, passage: PassageId) -> bool {
        (self.is_wanted)(passage) && self.seen.insert(passage)
    }

    fn add(&mut self, passage: Passage) {
        if self.admits(passage.id()) {
            self.passages.push(passage);
        }
    }

    fn add_text(&mut self, id: TextId) {
        if let Some(identity) = self.library.identity(id)
            && self.admits(identity.passage)
            && let Some(text) = self.library.project.texts().get(id)
        {
            self.passages.push(Passage::Text(text.content.clone()));
        }
    }

    /// A category's description holds those of its members.
    fn add_descriptions(&mut self, layer: Layer) {
        let codebook = self.library.project.codebook();
        let (mut words, mut texts) = (Vec::new(), Vec::new());
        for (id, label) in codebook.categories(layer) {
            let description = Description::of(codebook, id, label);
            words.extend(
                description
                    .words
                    .into_iter()
                    .filter(|_| self.reader == Reader::Llama),
            );
            texts.extend(description.definitions);
            texts.extend_from_slice(description.examples);
        }
        words
            .into_iter()
            .chain(texts)
            .for_each(|passage| self.add(passage));
    }
}
