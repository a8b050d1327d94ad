//! The labels that replies name, and those that are scored.

use std::collections::HashMap;

use seat_core::{Codebook, LabelId, Layer, Level};

use crate::{
    Named, Rules,
    rules::{Ballot, Item},
};

#[derive(Clone)]
pub struct Vocabulary {
    pub ballot: Ballot,
    /// What the prompts offered, each with the scored label that it falls under.
    offered: Vec<(String, Option<usize>)>,
    /// At the level that is scored.
    pub ids: Vec<LabelId>,
    /// Of those, and then of all else that was predicted.
    names: Vec<String>,
    indexes: HashMap<String, usize>,
    off_list: HashMap<String, usize>,
}

impl Vocabulary {
    pub fn new(codebook: &Codebook, rules: Rules, asked: Level, scored: Level) -> Self {
        let at = |level| -> (Vec<LabelId>, Vec<String>) {
            let labels = codebook.offered(Layer::Values, level).into_iter();
            labels.map(|(id, label)| (id, label.name.clone())).unzip()
        };
        let ((offered_ids, offered), (ids, names)) = (at(asked), at(scored));
        let falls_under =
            |id| (codebook.lineage(id)).find_map(|above| ids.iter().position(|&one| one == above));
        Self {
            ballot: Ballot::new(rules, &offered),
            offered: (offered
                .into_iter()
                .zip(offered_ids.into_iter().map(falls_under)))
            .collect(),
            indexes: names.iter().cloned().zip(0..).collect(),
            off_list: HashMap::new(),
            ids,
            names,
        }
    }

    /// Of a label at the level that is scored.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.indexes.get(name).copied()
    }

    /// What an item with enough votes is scored as.
    pub fn predict(&mut self, item: Item) -> Option<usize> {
        match item {
            Item::Label(label) => self.offered[label].1,
            Item::OffList(name) => Some(
                *(self.off_list.entry(name.into_owned())).or_insert_with_key(|name| {
                    self.names.push(name.clone());
                    self.names.len() - 1
                }),
            ),
        }
    }

    pub fn scored(&self, index: usize) -> Named {
        Named {
            name: self.names[index].clone(),
            is_off_list: index >= self.ids.len(),
        }
    }

    pub fn named(&self, item: &Item) -> Named {
        let (name, is_off_list) = match item {
            Item::Label(label) => (self.offered[*label].0.clone(), false),
            Item::OffList(name) => (name.to_string(), true),
        };
        Named { name, is_off_list }
    }
}
