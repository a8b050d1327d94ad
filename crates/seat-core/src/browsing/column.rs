//! The groups that a question or a column of metadata makes of the texts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::{Project, Text, name};

/// A column with more values than this, such as a time, does not group texts.
pub const MOST_GROUPS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    Question,
    Metadata(String),
}

impl Column {
    /// Those that group the project's texts, each with its values.
    pub fn all(project: &Project) -> Vec<(Self, Vec<String>)> {
        let mut names = BTreeSet::new();
        for (_, text) in project.texts().iter() {
            names.extend(text.metadata.keys());
        }
        let metadata = names.into_iter().cloned().map(Self::Metadata);
        ([Self::Question].into_iter().chain(metadata))
            .filter_map(|column| Some((column.groups(project)?.values, column)))
            .filter(|(values, _)| values.iter().any(|value| !value.is_empty()))
            .map(|(values, column)| (column, values))
            .collect()
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Question => "Question",
            Self::Metadata(name) => name,
        }
    }

    pub fn value_title(value: &str) -> &str {
        if value.is_empty() { "(empty)" } else { value }
    }

    /// There are none if there would be more than [`MOST_GROUPS`].
    pub fn groups(&self, project: &Project) -> Option<Groups> {
        let (mut values, mut of_text) = (Vec::new(), Vec::new());
        let (mut by_spelling, mut by_meaning) = (HashMap::new(), BTreeMap::new());
        for (_, text) in project.texts().iter() {
            let value = self.value_of(text);
            of_text.push(*by_spelling.entry(value).or_insert_with(|| {
                *by_meaning.entry(name::fold(value)).or_insert_with(|| {
                    values.push(name::tidy(value));
                    values.len() - 1
                })
            }));
            if values.len() > MOST_GROUPS {
                return None;
            }
        }
        let number = |value: &str| value.replace(',', ".").parse().unwrap_or(f64::INFINITY);
        let mut order = Vec::from_iter(by_meaning);
        order.sort_by(|(a, _), (b, _)| {
            (a.is_empty().cmp(&b.is_empty())).then(f64::total_cmp(&number(a), &number(b)))
        });
        let mut places = vec![0; order.len()];
        for (place, &(_, group)) in order.iter().enumerate() {
            places[group] = place;
        }
        Some(Groups {
            values: Vec::from_iter(order.iter().map(|&(_, group)| values[group].clone())),
            of_text: of_text.into_iter().map(|group| places[group]).collect(),
        })
    }

    pub(super) fn value_of<'a>(&self, text: &'a Text) -> &'a str {
        let value = match self {
            Self::Question => text.question.as_ref(),
            Self::Metadata(name) => text.metadata.get(name),
        };
        value.map_or("", String::as_str)
    }
}

/// Values that differ only in letter case or spacing are one, under their first spelling.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// Numbers in their order, then words, and last the empty value.
    pub values: Vec<String>,
    /// For each of the project's texts, the place of its value.
    pub of_text: Vec<usize>,
}
