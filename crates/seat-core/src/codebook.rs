//! The five layers, and the labels that a project offers in them.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use crate::{LabelId, Roster, Stamps, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Sentiment,
    Emotions,
    /// Holds premises, not labels.
    Arguments,
    Topics,
    Values,
}

impl Layer {
    pub const ALL: [Self; 5] = [
        Self::Sentiment,
        Self::Emotions,
        Self::Arguments,
        Self::Topics,
        Self::Values,
    ];

    /// As written in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Sentiment => "sentiment",
            Self::Emotions => "emotions",
            Self::Arguments => "arguments",
            Self::Topics => "topics",
            Self::Values => "values",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Sentiment => "Sentiment",
            Self::Emotions => "Emotions",
            Self::Arguments => "Arguments",
            Self::Topics => "Topics",
            Self::Values => "Values",
        }
    }

    pub fn takes_one_label(self) -> bool {
        self == Self::Sentiment
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The labels without a parent, such as the 20 value categories.
    #[default]
    Categories,
    /// The labels without members, such as the 54 values.
    Fine,
}

impl fmt::Display for Layer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.key())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub layer: Layer,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub definition: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<LabelId>,
    /// No longer offered or predicted. The answers that hold it keep it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retired: bool,
    /// Orders a layer's labels. Those without one follow, in the order in which they were added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
}

impl Label {
    pub fn new(layer: Layer, name: &str) -> Self {
        Self {
            layer,
            name: name.to_owned(),
            definition: String::new(),
            parent: None,
            retired: false,
            rank: None,
        }
    }

    /// How well the label fits a folded query: 0 is best.
    fn fit(&self, query: &str) -> Option<u8> {
        let (name, definition) = (name::fold(&self.name), self.definition.to_lowercase());
        let starts_word_in = |text: &str, typed: &str| {
            text.split(|c: char| !c.is_alphanumeric())
                .any(|word| word.starts_with(typed))
        };
        let all = |fits: &dyn Fn(&str) -> bool| query.split(' ').all(fits);
        let tiers = [
            name == query,
            all(&|typed| starts_word_in(&name, typed)),
            all(&|typed| name.contains(typed)),
            all(&|typed| name.contains(typed) || starts_word_in(&definition, typed)),
        ];
        (0..)
            .zip(tiers)
            .find_map(|(rank, fits)| fits.then_some(rank))
    }
}

pub type Codebook = Roster<LabelId, Label>;

impl Codebook {
    /// The paper's 5 sentiments, 27 emotions, and 54 values under 20 categories, which stand in
    /// the order of the Schwartz circle. Topics are each project's own.
    pub fn paper(stamps: &mut Stamps) -> Self {
        Self::paper_in(&|_| true, stamps)
    }

    pub(crate) fn paper_in(has_labels: &dyn Fn(Layer) -> bool, stamps: &mut Stamps) -> Self {
        let mut labels: Vec<(LabelId, Label)> = Vec::new();
        let (mut layer, mut category) = (Layer::Sentiment, None);
        let empty = Self::default();
        for line in include_str!("../data/codebook.txt").lines() {
            if let Some(&next) = Layer::ALL.iter().find(|layer| line == format!("[{layer}]")) {
                layer = next;
            } else if let Some((name, definition)) =
                line.split_once(" = ").filter(|_| has_labels(layer))
            {
                let parent = category.filter(|_| name.starts_with(' '));
                let label = Label {
                    definition: definition.into(),
                    parent,
                    ..Label::new(layer, &name::tidy(name))
                };
                let id = empty.id_for_label(&label);
                category = parent.or(Some(id));
                labels.push((id, label));
            }
        }
        empty.adding(labels, stamps)
    }

    /// A layer's labels at every level.
    pub fn in_layer(&self, layer: Layer) -> impl Iterator<Item = (LabelId, &Label)> {
        let mut labels = Vec::from_iter(self.iter().filter(|(_, label)| label.layer == layer));
        labels.sort_by_key(|&(_, label)| label.rank.unwrap_or(u32::MAX));
        labels.into_iter()
    }

    /// A layer's labels without a parent: for the paper's values, the 20 categories.
    pub fn categories(&self, layer: Layer) -> impl Iterator<Item = (LabelId, &Label)> {
        self.in_layer(layer)
            .filter(|&(id, _)| self.parent_of(id).is_none())
    }

    /// A layer's labels without members: for the paper's values, the 54.
    pub fn leaves(&self, layer: Layer) -> impl Iterator<Item = (LabelId, &Label)> {
        let parents: BTreeSet<_> = self.ids().filter_map(|id| self.parent_of(id)).collect();
        self.in_layer(layer)
            .filter(move |(id, _)| !parents.contains(id))
    }

    pub fn at_level(&self, layer: Layer, level: Level) -> Vec<(LabelId, &Label)> {
        match level {
            Level::Categories => self.categories(layer).collect(),
            Level::Fine => self.leaves(layer).collect(),
        }
    }

    /// As [`Codebook::at_level`], as if the retired labels were gone. These are what is predicted.
    pub fn offered(&self, layer: Layer, level: Level) -> Vec<(LabelId, &Label)> {
        let mut labels = Vec::from_iter(self.in_layer(layer));
        labels.retain(|&(id, _)| !self.is_retired(id));
        let parents: BTreeSet<_> =
            (labels.iter().filter_map(|&(id, _)| self.parent_of(id))).collect();
        labels.retain(|&(id, _)| match level {
            Level::Categories => self.parent_of(id).is_none(),
            Level::Fine => !parents.contains(&id),
        });
        labels
    }

    /// A retired label takes those under it along.
    pub fn is_retired(&self, id: LabelId) -> bool {
        (self.lineage(id)).any(|id| self.get(id).is_some_and(|label| label.retired))
    }

    /// A layer's labels with their depths, each followed by those under it.
    pub fn outline(&self, layer: Layer) -> Vec<(LabelId, &Label, usize)> {
        let mut labels = Vec::from_iter(self.in_layer(layer).map(|(id, label)| {
            let mut path = Vec::from_iter(self.lineage(id).map(|above| self.order_of(above)));
            path.reverse();
            (path, id, label)
        }));
        labels.sort();
        Vec::from_iter((labels.into_iter()).map(|(path, id, label)| (id, label, path.len() - 1)))
    }

    /// The labels at any depth under a category.
    pub fn members(&self, category: LabelId) -> impl Iterator<Item = (LabelId, &Label)> {
        let is_member = |&(id, _): &_| id != category && self.category_of(id) == category;
        let mut members = Vec::from_iter(self.iter().filter(is_member));
        members.sort_by_key(|&(id, _)| self.order_of(id));
        members.into_iter()
    }

    /// The label's topmost ancestor, or the label itself if it has no parent.
    pub fn category_of(&self, id: LabelId) -> LabelId {
        self.lineage(id).last().unwrap_or(id)
    }

    /// The label with this name, whatever its letter case.
    pub fn find(&self, layer: Layer, name: &str) -> Option<LabelId> {
        let folded = name::fold(name);
        self.in_layer(layer)
            .find(|(_, label)| name::fold(&label.name) == folded)
            .map(|(id, _)| id)
    }

    /// The labels whose names, or else definitions, have every word typed. The best comes first.
    pub fn search(&self, layer: Layer, query: &str) -> Vec<LabelId> {
        let query = name::fold(query);
        let mut ranked: Vec<_> = (self.in_layer(layer))
            .filter_map(|(id, label)| Some((label.fit(&query)?, id)))
            .collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, id)| id).collect()
    }

    /// The label, its parent and so on.
    ///
    /// Two copies can each put one of a pair under the other. The lowest id in such a loop counts
    /// as having no parent.
    pub fn lineage(&self, id: LabelId) -> impl Iterator<Item = LabelId> {
        let upwards = |id| std::iter::successors(Some(id), |&id| self.written_parent(id));
        let top_of_loop = upwards(id).skip(self.len()).take(self.len()).min();
        std::iter::successors(Some(id), move |&id| {
            self.written_parent(id).filter(|_| Some(id) != top_of_loop)
        })
    }

    pub fn parent_of(&self, id: LabelId) -> Option<LabelId> {
        self.lineage(id).nth(1)
    }

    /// Sorts labels as [`Codebook::in_layer`] gives them.
    pub(crate) fn order_of(&self, id: LabelId) -> (u32, Option<usize>) {
        let rank = self.get(id).and_then(|label| label.rank);
        (rank.unwrap_or(u32::MAX), self.index_of(id))
    }

    pub(crate) fn id_for_label(&self, label: &Label) -> LabelId {
        self.id_for_name(&format!("{} {}", label.layer, label.name))
    }

    fn written_parent(&self, id: LabelId) -> Option<LabelId> {
        self.successor(self.get(id)?.parent?)
            .filter(|&parent| parent != id)
    }
}
