//! A project with the readings of its texts, indexed so that a question about one person costs
//! time in proportion to their work.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
};

use seat_core::{
    AnnotatorId, CellKey, Layer, PassageId, Project, Records, TextId, name,
    reading::{Passage, Reader, Reading},
};
use xxhash_rust::xxh64::xxh64;

/// Equal for texts that differ only in letter case and spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wording(pub u64);

#[derive(Clone, Copy)]
pub struct Identity {
    pub passage: PassageId,
    pub wording: Wording,
}

impl Identity {
    pub fn of(text: &str) -> Self {
        Self {
            passage: Passage::Text(text.to_owned()).id(),
            wording: Wording(xxh64(name::fold(text).as_bytes(), 0)),
        }
    }
}

pub struct Library {
    pub project: Project,
    identities: HashMap<TextId, Identity>,
    /// Ordered by hash, so that its first entries are a fair sample however the texts are sorted.
    passages: BTreeSet<PassageId>,
    /// The texts on which each person has a cell.
    touched: HashMap<AnnotatorId, BTreeSet<TextId>>,
    readings: BTreeMap<Reader, HashMap<PassageId, Rc<[f32]>>>,
}

impl Library {
    pub fn new(project: Project) -> Self {
        let mut library = Self {
            project: Project::from_records(project.id(), Records::default()),
            identities: HashMap::new(),
            passages: BTreeSet::new(),
            touched: HashMap::new(),
            readings: BTreeMap::new(),
        };
        library.merge(project.into_records());
        library
    }

    pub fn merge(&mut self, records: Records) {
        for (key, _) in records.cells() {
            self.touched
                .entry(key.annotator)
                .or_default()
                .insert(key.text);
        }
        let texts = records.texts();
        let changed: Vec<TextId> = texts.ids().chain(texts.removed_ids()).collect();
        self.project.merge(records);
        for &id in &changed {
            match self.project.texts().get(id) {
                Some(text) => self.identities.insert(id, Identity::of(&text.content)),
                None => self.identities.remove(&id),
            };
        }
        if !changed.is_empty() {
            self.passages = self.identities.values().map(|text| text.passage).collect();
        }
    }

    pub fn add_readings(&mut self, reader: Reader, readings: impl IntoIterator<Item = Reading>) {
        let entries = readings
            .into_iter()
            .map(|reading| (reading.passage, reading.vector.to_f32()));
        self.readings.entry(reader).or_default().extend(entries);
    }

    pub fn forget_readings(&mut self, reader: Reader) {
        self.readings.remove(&reader);
    }

    pub fn reading(&self, reader: Reader, passage: PassageId) -> Option<&Rc<[f32]>> {
        self.readings.get(&reader)?.get(&passage)
    }

    pub fn identity(&self, text: TextId) -> Option<Identity> {
        self.identities.get(&text).copied()
    }

    /// The readings of the project's different texts, in an order that looks random.
    pub fn sample(&self, reader: Reader) -> impl Iterator<Item = &Rc<[f32]>> {
        (self.passages.iter()).filter_map(move |&passage| self.reading(reader, passage))
    }

    /// The texts on which a person may have answered anything, in an order that looks random.
    pub fn touched_by(&self, annotator: AnnotatorId) -> impl Iterator<Item = TextId> {
        let texts = self.touched.get(&annotator).into_iter().flatten().copied();
        texts.filter(|text| self.identities.contains_key(text))
    }

    /// A person's premises on a text, as one passage.
    pub fn premises(&self, text: TextId, annotator: AnnotatorId) -> Option<Passage> {
        let layer = Layer::Arguments;
        let answer = self.project.usable_answer(CellKey {
            text,
            annotator,
            layer,
        })?;
        let premises = self.project.wordings(text, &answer);
        (!premises.is_empty()).then(|| Passage::Text(premises.join("; ")))
    }
}
