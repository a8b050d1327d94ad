//! Any part of a project: one edit, one stored chunk, or all of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use serde::{Deserialize, Serialize};

use crate::{
    AnnotatorId, Assignment, Cell, CellKey, Codebook, EmbedderChoice, Layer, Merge, Register,
    Remark, Roster, TextId, WithdrawalMark,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    /// The exact characters. Spans count in them, so they are never edited.
    pub content: String,
    /// A string, so that `007` stays `007`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub respondent: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The source's other columns.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub metadata: BTreeMap<String, String>,
}

impl Text {
    /// The metadata that holds the wording of a survey's question.
    pub const QUESTION_TEXT: &str = "question text";

    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Annotator {
    pub name: String,
    /// The labels were written by a language model, not by a person.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub model_labelled: bool,
}

impl Annotator {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            model_labelled: false,
        }
    }
}

type Layers = BTreeMap<Layer, Cell>;
pub(crate) type PerPerson<T> = BTreeMap<TextId, BTreeMap<AnnotatorId, T>>;

/// Editing, saving, telling another tab and opening a file all merge one `Records` into another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    #[serde(skip_serializing_if = "Register::is_unwritten")]
    pub(crate) details: Register<Details>,
    /// Apart from the name, so that renaming in one copy cannot undo a choice made in another.
    #[serde(skip_serializing_if = "Register::is_unwritten")]
    pub(crate) embedder: Register<EmbedderChoice>,
    #[serde(skip_serializing_if = "Roster::has_no_entries")]
    pub(crate) labels: Codebook,
    /// Whether each layer is switched on. One that is absent is.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) layers: BTreeMap<Layer, Register<bool>>,
    #[serde(skip_serializing_if = "Roster::has_no_entries")]
    pub(crate) annotators: Roster<AnnotatorId, Annotator>,
    #[serde(skip_serializing_if = "Roster::has_no_entries")]
    pub(crate) texts: Roster<TextId, Text>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) annotations: PerPerson<Layers>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) agreed: BTreeMap<TextId, Layers>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) remarks: PerPerson<Register<Remark>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) assignments: PerPerson<Register<Assignment>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) withdrawn: BTreeSet<WithdrawalMark>,
}

impl Records {
    pub fn name(&self) -> Option<&str> {
        self.details.latest().map(|details| details.name.as_str())
    }

    pub fn annotators(&self) -> &Roster<AnnotatorId, Annotator> {
        &self.annotators
    }

    pub fn texts(&self) -> &Roster<TextId, Text> {
        &self.texts
    }

    pub fn cell(&self, key: CellKey) -> Option<&Cell> {
        self.layers_of(key.text, key.annotator)?.get(&key.layer)
    }

    pub(crate) fn layers_of(&self, text: TextId, annotator: AnnotatorId) -> Option<&Layers> {
        match annotator {
            AnnotatorId::AGREED => self.agreed.get(&text),
            _ => self.annotations.get(&text)?.get(&annotator),
        }
    }

    /// Every cell that a person ever wrote, in no useful order.
    pub fn cells(&self) -> impl Iterator<Item = (CellKey, &Cell)> {
        self.annotations.iter().flat_map(|(&text, annotators)| {
            annotators.iter().flat_map(move |(&annotator, layers)| {
                layers.iter().map(move |(&layer, cell)| {
                    (
                        CellKey {
                            text,
                            annotator,
                            layer,
                        },
                        cell,
                    )
                })
            })
        })
    }

    /// Every agreed answer that was ever written, in no useful order.
    pub fn agreed_cells(&self) -> impl Iterator<Item = (CellKey, &Cell)> {
        self.agreed.iter().flat_map(|(&text, layers)| {
            (layers.iter()).map(move |(&layer, cell)| (CellKey::agreed(text, layer), cell))
        })
    }

    /// Splits into what belongs to no text, and groups of texts with all that is on them.
    pub fn split<Group: Ord>(
        mut self,
        group_of: impl Fn(TextId) -> Group,
    ) -> (Self, BTreeMap<Group, Self>) {
        let mut groups = BTreeMap::<Group, Self>::new();
        for (id, text) in std::mem::take(&mut self.texts).into_singles() {
            groups.entry(group_of(id)).or_default().texts.merge(text);
        }
        self.deal(&mut groups, &group_of, |all| &mut all.annotations);
        self.deal(&mut groups, &group_of, |all| &mut all.agreed);
        self.deal(&mut groups, &group_of, |all| &mut all.remarks);
        self.deal(&mut groups, &group_of, |all| &mut all.assignments);
        (self, groups)
    }

    /// Pieces of a few thousand answers, to be merged and saved one by one. After any of them the
    /// project is sound, and has lost nothing that a later piece was to bring back.
    pub fn into_pieces(self) -> Vec<Self> {
        const ANSWERS_IN_A_PIECE: usize = 8_000;
        let size = self.cells().count() + self.agreed_cells().count();
        let size = size + self.texts.len() + pairs(&self.assignments).count();
        // A power of two, as the number of stored chunks is, so that each is written once.
        let count = size.div_ceil(ANSWERS_IN_A_PIECE).next_power_of_two() as u64;
        let (mut first, groups) = self.split(|text| text.0 % count);
        let people = std::mem::take(&mut first.annotators);
        first.annotators = people.only(|id| !people.is_removed(id));
        let last = Self {
            annotators: people.only(|id| people.is_removed(id)),
            ..Self::default()
        };
        let pieces = [first]
            .into_iter()
            .chain(groups.into_values())
            .chain([last]);
        pieces.filter(|piece| !piece.is_empty()).collect()
    }

    /// A copy of what belongs to no text, and ranges of about `size` texts that cover every id.
    /// With [`Records::within`], a project can be copied a part at a time while it is edited.
    pub fn outline(&self, size: usize) -> (Self, Vec<RangeInclusive<TextId>>) {
        let (mut ranges, mut first) = (Vec::new(), TextId(0));
        for next in self.texts.entry_ids().step_by(size).skip(1) {
            ranges.push(first..=TextId(next.0 - 1));
            first = next;
        }
        ranges.push(first..=TextId(u64::MAX));
        (self.header(), ranges)
    }

    /// A copy of some texts, with all that is on them.
    pub fn within(&self, ids: &RangeInclusive<TextId>) -> Self {
        fn copy<T: Clone>(
            part: &BTreeMap<TextId, T>,
            ids: &RangeInclusive<TextId>,
        ) -> BTreeMap<TextId, T> {
            BTreeMap::from_iter((part.range(ids.clone())).map(|(&id, item)| (id, item.clone())))
        }
        Self {
            texts: self.texts.within(ids.clone()),
            annotations: copy(&self.annotations, ids),
            agreed: copy(&self.agreed, ids),
            remarks: copy(&self.remarks, ids),
            assignments: copy(&self.assignments, ids),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn deal<Group: Ord, T>(
        &mut self,
        groups: &mut BTreeMap<Group, Self>,
        group_of: &impl Fn(TextId) -> Group,
        part: fn(&mut Self) -> &mut BTreeMap<TextId, T>,
    ) {
        for (id, item) in std::mem::take(part(self)) {
            part(groups.entry(group_of(id)).or_default()).insert(id, item);
        }
    }

    /// Erases the annotations, remarks and assignments of everyone who has a tombstone in `annotators`.
    pub fn erase_removed_annotators(&mut self, annotators: &Roster<AnnotatorId, Annotator>) {
        if annotators.removed_ids().next().is_some() {
            self.retain_people(|annotator| !annotators.is_removed(annotator));
        }
    }

    fn retain_people(&mut self, keep: impl Fn(AnnotatorId) -> bool) {
        fn retain<T>(part: &mut PerPerson<T>, keep: &impl Fn(AnnotatorId) -> bool) {
            part.retain(|_, people| {
                people.retain(|&annotator, _| keep(annotator));
                !people.is_empty()
            });
        }
        retain(&mut self.annotations, &keep);
        retain(&mut self.remarks, &keep);
        retain(&mut self.assignments, &keep);
    }

    /// Gives each person's annotations, remarks and assignments to another.
    pub(crate) fn move_people(&mut self, to: impl Fn(AnnotatorId) -> AnnotatorId) {
        fn move_in<T: Merge>(part: &mut PerPerson<T>, to: &impl Fn(AnnotatorId) -> AnnotatorId) {
            for people in part.values_mut() {
                if people.keys().any(|&person| to(person) != person) {
                    for (person, item) in std::mem::take(people) {
                        Merge::merge(people, [(to(person), item)].into());
                    }
                }
            }
        }
        move_in(&mut self.annotations, &to);
        move_in(&mut self.remarks, &to);
        move_in(&mut self.assignments, &to);
    }

    /// What every copy has, a coder's included: the name, the codebook and how it is used.
    pub(crate) fn settings(&self) -> Self {
        Self {
            details: self.details.clone(),
            embedder: self.embedder.clone(),
            layers: self.layers.clone(),
            labels: self.labels.clone(),
            ..Self::default()
        }
    }

    /// All but the texts and what is on them.
    pub(crate) fn header(&self) -> Self {
        Self {
            annotators: self.annotators.clone(),
            withdrawn: self.withdrawn.clone(),
            ..self.settings()
        }
    }

    fn erase_all_on(&mut self, text: TextId) {
        self.annotations.remove(&text);
        self.agreed.remove(&text);
        self.remarks.remove(&text);
        self.assignments.remove(&text);
    }

    pub(crate) fn has_only_annotations(&self) -> bool {
        self.labels.has_no_entries()
            && self.layers.is_empty()
            && self.annotators.has_no_entries()
            && self.texts.has_no_entries()
    }

    /// Whether merging these in can change the status of a cell that they do not hold.
    pub(crate) fn affects_other_cells(&self) -> bool {
        !self.labels.has_no_entries()
            || !self.layers.is_empty()
            || self.annotators.removed_ids().next().is_some()
            || self.texts.removed_ids().next().is_some()
    }

    pub(crate) fn put_cell(&mut self, key: CellKey, cell: Cell) {
        self.put_layers(key.text, key.annotator, [(key.layer, cell)].into());
    }

    /// Replaces these cells, without merging.
    pub(crate) fn put_layers(&mut self, text: TextId, annotator: AnnotatorId, mut layers: Layers) {
        let ours = match annotator {
            AnnotatorId::AGREED => self.agreed.entry(text).or_default(),
            _ => self
                .annotations
                .entry(text)
                .or_default()
                .entry(annotator)
                .or_default(),
        };
        ours.append(&mut layers);
    }
}

pub(crate) fn pairs<T>(part: &PerPerson<T>) -> impl Iterator<Item = (TextId, AnnotatorId)> {
    (part.iter()).flat_map(|(&text, people)| people.keys().map(move |&person| (text, person)))
}

/// Merges what is on texts, but for those that have a tombstone.
fn merge_on_present<T: Merge>(
    ours: &mut BTreeMap<TextId, T>,
    mut theirs: BTreeMap<TextId, T>,
    texts: &Roster<TextId, Text>,
) {
    theirs.retain(|&text, _| !texts.is_removed(text));
    Merge::merge(ours, theirs);
}

impl Merge for Records {
    /// Takes time in proportion to `other`, unless that removes an annotator.
    fn merge(&mut self, mut other: Self) {
        self.erase_removed_annotators(&other.annotators);
        for text in other.texts.removed_ids() {
            self.erase_all_on(text);
        }
        self.details.merge(std::mem::take(&mut other.details));
        self.embedder.merge(std::mem::take(&mut other.embedder));
        self.labels.merge(std::mem::take(&mut other.labels));
        Merge::merge(&mut self.layers, std::mem::take(&mut other.layers));
        self.annotators.merge(std::mem::take(&mut other.annotators));
        self.texts.merge(std::mem::take(&mut other.texts));

        other.erase_removed_annotators(&self.annotators);
        merge_on_present(&mut self.annotations, other.annotations, &self.texts);
        merge_on_present(&mut self.agreed, other.agreed, &self.texts);
        merge_on_present(&mut self.remarks, other.remarks, &self.texts);
        merge_on_present(&mut self.assignments, other.assignments, &self.texts);
        self.withdrawn.extend(other.withdrawn);
    }
}
