//! Any part of a project: one edit, one stored chunk, or all of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    AnnotatorId, Cell, CellKey, Codebook, EmbedderChoice, Layer, Merge, Register, Roster, TextId,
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

type CellsOfText = BTreeMap<AnnotatorId, BTreeMap<Layer, Cell>>;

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
    #[serde(skip_serializing_if = "Roster::has_no_entries")]
    pub(crate) annotators: Roster<AnnotatorId, Annotator>,
    #[serde(skip_serializing_if = "Roster::has_no_entries")]
    pub(crate) texts: Roster<TextId, Text>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) annotations: BTreeMap<TextId, CellsOfText>,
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
        self.annotations
            .get(&key.text)?
            .get(&key.annotator)?
            .get(&key.layer)
    }

    /// Every cell that was ever written, in no useful order.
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

    /// Splits into what belongs to no text, and groups of texts with their annotations.
    pub fn split<Group: Ord>(
        mut self,
        group_of: impl Fn(TextId) -> Group,
    ) -> (Self, BTreeMap<Group, Self>) {
        let mut groups = BTreeMap::<Group, Self>::new();
        for (id, text) in std::mem::take(&mut self.texts).into_singles() {
            groups.entry(group_of(id)).or_default().texts.merge(text);
        }
        for (id, cells) in std::mem::take(&mut self.annotations) {
            groups
                .entry(group_of(id))
                .or_default()
                .annotations
                .insert(id, cells);
        }
        (self, groups)
    }

    /// Erases the annotations of everyone who has a tombstone in `annotators`.
    pub fn erase_removed_annotators(&mut self, annotators: &Roster<AnnotatorId, Annotator>) {
        if annotators.removed_ids().next().is_some() {
            self.annotations.retain(|_, cells| {
                cells.retain(|&annotator, _| !annotators.is_removed(annotator));
                !cells.is_empty()
            });
        }
    }

    pub(crate) fn has_only_annotations(&self) -> bool {
        self.labels.has_no_entries()
            && self.annotators.has_no_entries()
            && self.texts.has_no_entries()
    }

    pub(crate) fn of_cell(key: CellKey, cell: Cell) -> Self {
        let cells = [(key.annotator, [(key.layer, cell)].into())].into();
        Self {
            annotations: [(key.text, cells)].into(),
            ..Self::default()
        }
    }
}

impl Merge for Records {
    /// Takes time in proportion to `other`, unless that removes an annotator.
    fn merge(&mut self, mut other: Self) {
        self.erase_removed_annotators(&other.annotators);
        for text in other.texts.removed_ids() {
            self.annotations.remove(&text);
        }
        self.details.merge(std::mem::take(&mut other.details));
        self.embedder.merge(std::mem::take(&mut other.embedder));
        self.labels.merge(std::mem::take(&mut other.labels));
        self.annotators.merge(std::mem::take(&mut other.annotators));
        self.texts.merge(std::mem::take(&mut other.texts));

        other.erase_removed_annotators(&self.annotators);
        other
            .annotations
            .retain(|&text, _| !self.texts.is_removed(text));
        Merge::merge(&mut self.annotations, other.annotations);
    }
}
