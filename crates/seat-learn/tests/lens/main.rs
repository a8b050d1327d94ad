//! What must hold for any readings. These are made up from each text's words, so no test here
//! says how good Lens is: those of the command line do, with the real models.

mod answers;
mod honesty;
mod language;
mod neighbours;
mod reading;

use seat_core::{
    Annotation, Annotator, AnnotatorId, Answer, CellKey, LabelId, Layer, Project, Stamps, Text,
    TextId, Timestamp,
    reading::{Passage, Reader, Reading, Vector},
};
use seat_learn::{Focus, Lens, Prediction, Query, Target, WhatIf};
use xxhash_rust::xxh64::xxh64;

const WIDTH: usize = 48;
/// The word that the texts of each theme share, and the value that `person` sees in them.
const THEMES: [(&str, &str); 3] = [
    ("marsh", "Humility"),
    ("invoice", "Face"),
    ("parade", "Hedonism"),
];

/// Texts in turn about each theme, which one person labelled and another did not.
struct World {
    project: Project,
    stamps: Stamps,
    texts: Vec<TextId>,
    person: AnnotatorId,
    other: AnnotatorId,
    lens: Lens,
}

impl World {
    fn new(texts: usize) -> Self {
        let mut stamps = Stamps::new(0, Timestamp(0));
        let mut project = Project::new("Town", &mut stamps).expect("a valid name");
        let mut add = |name| {
            project
                .add_annotator(Annotator::new(name), &mut stamps)
                .expect("a new name")
                .0
        };
        let (person, other) = (add("Person"), add("Other"));
        let lens = Lens::new(project.clone());
        let mut world = Self {
            project,
            stamps,
            texts: Vec::new(),
            person,
            other,
            lens,
        };
        for (number, (word, value)) in THEMES.iter().cycle().take(texts).enumerate() {
            let text = world.add_text(&format!("{word} {word} filler{number}"));
            world.label(text, person, Layer::Values, &[value]);
        }
        world.read(&Reader::ALL);
        world
    }

    fn add_text(&mut self, content: &str) -> TextId {
        let added = self
            .project
            .add_texts(vec![Text::new(content)], &mut self.stamps);
        let (ids, records) = added.expect("a short text");
        self.lens.merge(records);
        self.texts.push(ids[0]);
        ids[0]
    }

    fn id(&self, layer: Layer, name: &str) -> LabelId {
        self.project
            .codebook()
            .find(layer, name)
            .expect("a label of the codebook")
    }

    fn label(&mut self, text: TextId, annotator: AnnotatorId, layer: Layer, names: &[&str]) {
        self.annotate(
            CellKey {
                text,
                annotator,
                layer,
            },
            names,
            false,
        );
    }

    fn annotate(&mut self, key: CellKey, names: &[&str], suggestion_shown: bool) {
        let answer = match names {
            [] => Answer::NoneApplies,
            _ => Answer::Labels(names.iter().map(|name| self.id(key.layer, name)).collect()),
        };
        let records = self.project.annotate(
            key,
            Annotation {
                answer,
                suggestion_shown,
            },
            &mut self.stamps,
        );
        self.lens.merge(records.expect("a fitting answer"));
    }

    fn read(&mut self, readers: &[Reader]) {
        for &reader in readers {
            let unread = self.lens.unread(reader, &Focus::everything(&self.project));
            self.lens.add_readings(
                reader,
                unread.iter().map(|passage| reading(reader, passage)),
            );
        }
    }

    fn query(&self) -> Query {
        Query::new(self.person)
    }

    fn predict(&mut self, query: Query, text: TextId) -> Prediction {
        self.lens
            .prediction(&query, &Target::Text(text), &WhatIf::new())
            .expect("all is read")
    }

    fn chance(&self, prediction: &Prediction, layer: Layer, name: &str) -> f32 {
        let place = prediction
            .reasons
            .iter()
            .position(|reasons| reasons.label == self.id(layer, name));
        prediction.guess.probabilities[place.expect("a predicted label")]
    }
}

/// The sum of a random vector for each word.
fn reading(reader: Reader, passage: &Passage) -> Reading {
    let is_state = reader == Reader::Llama && matches!(passage, Passage::Text(_));
    let mut sum = vec![0.0; if is_state { 2 * WIDTH } else { WIDTH }];
    for word in passage.words().to_lowercase().split_whitespace() {
        let mut random = fastrand::Rng::with_seed(xxh64(word.as_bytes(), reader as u64));
        sum.iter_mut()
            .for_each(|number| *number += random.f32() - 0.5);
    }
    Reading {
        passage: passage.id(),
        vector: Vector::new(&sum),
    }
}
