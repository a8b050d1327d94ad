//! From replies to a prediction: reading each one's list, and the vote.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
};

use crate::Rules;

/// The rules, with the labels that the prompts offered.
#[derive(Clone)]
pub struct Ballot {
    rules: Rules,
    labels: HashMap<String, usize>,
}

/// Labels sort in the codebook's order, before all else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item<'a> {
    Label(usize),
    OffList(Cow<'a, str>),
}

/// Absent for a reply with no closed list.
pub type List<'a> = Option<Vec<Item<'a>>>;

impl Ballot {
    pub fn new(rules: Rules, labels: &[String]) -> Self {
        Self {
            rules,
            labels: labels.iter().cloned().zip(0..).collect(),
        }
    }

    /// The reply's first list.
    pub fn read<'a>(&self, reply: &'a str) -> List<'a> {
        let list = &reply[reply.find('[')?..];
        let inside = &list[1..list.find(']')?];
        if self.rules == Rules::Default
            && let Some(items) = self.read_json(list)
        {
            return Some(items);
        }
        Some(pieces(inside).map(|name| self.item(name.into())).collect())
    }

    /// The votes for whatever can be predicted.
    pub fn votes<'a>(&self, lists: &[List<'a>]) -> BTreeMap<Item<'a>, usize> {
        let mut votes = BTreeMap::new();
        for list in lists.iter().flatten() {
            let mut cast = Vec::from_iter(list);
            if self.rules == Rules::Default {
                cast.retain(|item| matches!(item, Item::Label(_)));
                cast.sort_unstable();
                cast.dedup();
            }
            for item in cast {
                *votes.entry(item.clone()).or_default() += 1;
            }
        }
        votes
    }

    /// A string that is a label is taken whole, whatever commas, brackets or quotes it holds.
    fn read_json<'a>(&self, list: &str) -> List<'a> {
        let mut values = serde_json::Deserializer::from_str(list).into_iter::<Vec<String>>();
        let mut items = Vec::new();
        for string in values.next()?.ok()? {
            match self.labels.get(string.trim()) {
                Some(&label) => items.push(Item::Label(label)),
                None => items.extend(pieces(&string).map(|name| self.item(name.to_owned().into()))),
            }
        }
        Some(items)
    }

    fn item<'a>(&self, name: Cow<'a, str>) -> Item<'a> {
        (self.labels.get(&*name)).map_or(Item::OffList(name), |&label| Item::Label(label))
    }
}

fn pieces(list: &str) -> impl Iterator<Item = &str> {
    let is_wrapping = |character: char| character.is_whitespace() || "\"'".contains(character);
    (list
        .split(',')
        .map(move |piece| piece.trim_matches(is_wrapping)))
    .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"))
}
