//! All that may go into a prediction for one text. The person's answer is no part of it.

use std::{collections::BTreeMap, rc::Rc};

use seat_core::{AnnotatorId, CellKey, LabelId, Layer, TextId, reading::Reader};

use crate::{
    Query,
    library::{Identity, Library, Wording},
};

#[derive(Clone)]
pub struct Case {
    pub wording: Wording,
    pub minilm: Option<Rc<[f32]>>,
    pub llama: Option<Rc<[f32]>>,
    /// The person's labels in the other layers that they labelled, but for values.
    pub marks: BTreeMap<Layer, Vec<LabelId>>,
    /// How many premises they marked, if they labelled that layer.
    pub premises: Option<usize>,
    pub premises_reading: Option<Rc<[f32]>>,
    /// Each teammate's labels in the predicted layer.
    pub team: Vec<Option<Vec<LabelId>>>,
}

impl Case {
    pub fn unmarked(library: &Library, identity: Identity) -> Self {
        let reading = |reader| library.reading(reader, identity.passage).cloned();
        Self {
            wording: identity.wording,
            minilm: reading(Reader::MiniLm),
            llama: reading(Reader::Llama),
            marks: BTreeMap::new(),
            premises: None,
            premises_reading: None,
            team: Vec::new(),
        }
    }

    pub fn of_text(
        library: &Library,
        query: &Query,
        teammates: &[AnnotatorId],
        text: TextId,
    ) -> Option<Self> {
        let project = &library.project;
        let key = |annotator, layer| CellKey {
            text,
            annotator,
            layer,
        };
        let marks = (mark_layers(query.layer))
            .filter_map(|layer| Some((layer, project.categories(key(query.annotator, layer))?)));
        let arguments = project.usable_answer(key(query.annotator, Layer::Arguments));
        let premises = library.premises(text, query.annotator);
        Some(Self {
            marks: marks.collect(),
            premises: arguments.map(|answer| answer.premises().len()),
            premises_reading: premises
                .and_then(|words| library.reading(Reader::MiniLm, words.id()).cloned()),
            team: (teammates.iter())
                .map(|&teammate| own_labels(library, key(teammate, query.layer)))
                .collect(),
            ..Self::unmarked(library, library.identity(text)?)
        })
    }

    pub fn has_marks(&self, layer: Layer) -> bool {
        self.marks.contains_key(&layer) || (layer == Layer::Arguments && self.premises.is_some())
    }
}

/// The layers whose labels help to predict this one.
pub fn mark_layers(predicted: Layer) -> impl Iterator<Item = Layer> {
    let layers = [Layer::Sentiment, Layer::Emotions, Layer::Topics];
    layers.into_iter().filter(move |&layer| layer != predicted)
}

/// Labels that were given with no suggestion on screen.
pub fn own_labels(library: &Library, key: CellKey) -> Option<Vec<LabelId>> {
    library
        .project
        .labels(key)
        .filter(|_| !library.project.is_assisted(key))
}
