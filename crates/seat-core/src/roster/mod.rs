//! An ordered, mergeable collection: a project's texts, annotators or labels.

mod succession;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::OnceLock,
};

use serde::{Deserialize, Serialize};

use crate::{Merge, Register, Stamps, name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[serde(bound(deserialize = "Id: Deserialize<'de> + Ord, T: Deserialize<'de> + Ord"))]
enum Entry<Id, T> {
    Present {
        position: u32,
        revisions: Register<T>,
        /// Parts of the item were kept from whoever has this copy, so any whole copy beats it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        abridged: bool,
        /// With any, this is the tombstone of a merge. See [`Roster::merging`].
        #[serde(default = "BTreeSet::new", skip_serializing_if = "BTreeSet::is_empty")]
        merged_into: BTreeSet<Id>,
    },
    /// A tombstone. It beats every revision, so that an old file brings nothing back.
    Removed {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        merged_into: Option<Id>,
    },
}

impl<Id, T> Entry<Id, T> {
    fn item(&self) -> Option<&T> {
        match self {
            Self::Present { revisions, .. } => revisions.latest(),
            Self::Removed { .. } => None,
        }
    }
}

impl<Id: Copy + Ord, T: Ord> Merge for Entry<Id, T> {
    fn merge(&mut self, other: Self) {
        match (self, other) {
            (
                Self::Present {
                    position,
                    revisions,
                    abridged,
                    merged_into,
                },
                Self::Present {
                    position: their_position,
                    revisions: their_revisions,
                    abridged: theirs_is_abridged,
                    merged_into: their_heirs,
                },
            ) => {
                merged_into.extend(their_heirs);
                *position = their_position.min(*position);
                match (*abridged, theirs_is_abridged) {
                    (false, true) => {}
                    (true, false) => (*revisions, *abridged) = (their_revisions, false),
                    _ => revisions.merge(their_revisions),
                }
            }
            (
                Self::Removed { merged_into },
                Self::Removed {
                    merged_into: theirs,
                },
            ) => {
                *merged_into = theirs.max(*merged_into);
            }
            (Self::Removed { .. }, Self::Present { .. }) => {}
            (present, removed) => *present = removed,
        }
    }
}

/// Items by id, in the order in which they were added. Lookups take logarithmic time.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
#[serde(bound(deserialize = "Id: Deserialize<'de> + Ord, T: Deserialize<'de> + Ord"))]
pub struct Roster<Id, T> {
    entries: BTreeMap<Id, Entry<Id, T>>,
    /// Sorted on first use, so that a project loaded in many pieces is sorted once.
    #[serde(skip)]
    order: OnceLock<Vec<(u32, Id)>>,
}

impl<Id, T> Default for Roster<Id, T> {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            order: OnceLock::new(),
        }
    }
}

impl<Id: PartialEq, T: PartialEq> PartialEq for Roster<Id, T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<Id: Copy + Ord + From<u64>, T: Clone + Ord> Roster<Id, T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        let entry = self.entries.get(&id)?;
        entry.item().filter(|_| !self.is_tombstone(id, entry))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &T)> {
        self.order()
            .iter()
            .filter_map(|&(_, id)| Some((id, self.get(id)?)))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + Clone {
        self.order().iter().map(|&(_, id)| id)
    }

    pub fn len(&self) -> usize {
        self.order().len()
    }

    pub fn is_empty(&self) -> bool {
        self.order().is_empty()
    }

    pub fn id_at(&self, index: usize) -> Option<Id> {
        self.order().get(index).map(|&(_, id)| id)
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        match self.entries.get(&id)? {
            Entry::Present { position, .. } => self.order().binary_search(&(*position, id)).ok(),
            Entry::Removed { .. } => None,
        }
    }

    pub fn is_removed(&self, id: Id) -> bool {
        (self.entries.get(&id)).is_some_and(|entry| self.is_tombstone(id, entry))
    }

    pub fn removed_ids(&self) -> impl Iterator<Item = Id> {
        (self.entries.iter()).filter_map(|(&id, entry)| self.is_tombstone(id, entry).then_some(id))
    }

    pub(crate) fn is_abridged(&self, id: Id) -> bool {
        matches!(
            self.entries.get(&id),
            Some(Entry::Present { abridged: true, .. })
        )
    }

    pub(crate) fn history(&self, id: Id) -> Option<&Register<T>> {
        match self.entries.get(&id)? {
            Entry::Present { revisions, .. } => Some(revisions),
            Entry::Removed { .. } => None,
        }
    }

    pub(crate) fn only(&self, keep: impl Fn(Id) -> bool) -> Self {
        let kept = self.entries.iter().filter(|(id, _)| keep(**id));
        Self::from_entries(kept.map(|(&id, entry)| (id, entry.clone())))
    }

    pub(crate) fn within(&self, ids: RangeInclusive<Id>) -> Self {
        Self::from_entries((self.entries.range(ids)).map(|(&id, entry)| (id, entry.clone())))
    }

    /// In ascending order, tombstones included.
    pub(crate) fn entry_ids(&self) -> impl Iterator<Item = Id> {
        self.entries.keys().copied()
    }

    /// The entries that the other lacks, or has otherwise.
    pub(crate) fn unlike(&self, other: &Self) -> Self {
        self.only(|id| self.entries.get(&id) != other.entries.get(&id))
    }

    /// Every tombstone, and what `abridge` leaves of the items that it keeps.
    pub(crate) fn abridged(&self, abridge: impl Fn(Id, &T) -> Option<T>) -> Self {
        Self::from_entries(self.entries.iter().filter_map(|(&id, entry)| {
            let entry = match entry {
                Entry::Present {
                    position,
                    revisions,
                    merged_into,
                    ..
                } => Entry::Present {
                    position: *position,
                    revisions: revisions.map(|item| abridge(id, item))?,
                    abridged: true,
                    merged_into: merged_into.clone(),
                },
                tombstone => tombstone.clone(),
            };
            Some((id, entry))
        }))
    }

    /// One item, under another id.
    pub(crate) fn moved(mut self, from: Id, to: Id) -> Self {
        Self::from_entries(self.entries.remove(&from).map(|entry| (to, entry)))
    }

    pub(crate) fn has_no_entries(&self) -> bool {
        self.entries.is_empty()
    }

    /// An unused id that depends only on the name, so that two copies of a project which both
    /// add `Coder`, or `coder`, have added one person.
    pub(crate) fn id_for_name(&self, name: &str) -> Id {
        let mut number = name::fingerprint(name);
        while self.entries.contains_key(&Id::from(number)) {
            number = number.wrapping_add(1);
        }
        Id::from(number)
    }

    /// The change that adds these items after the present ones.
    pub(crate) fn adding(&self, items: Vec<(Id, T)>, stamps: &mut Stamps) -> Self {
        let mut position = self.order().last().map_or(0, |&(position, _)| position);
        Self::from_entries(items.into_iter().map(|(id, item)| {
            position = position.saturating_add(1);
            (
                id,
                Entry::Present {
                    position,
                    revisions: Register::new(item, stamps),
                    abridged: false,
                    merged_into: BTreeSet::new(),
                },
            )
        }))
    }

    /// The change that revises an item, if it is present.
    pub(crate) fn revising(
        &self,
        id: Id,
        revise: impl FnOnce(&mut T),
        stamps: &mut Stamps,
    ) -> Option<Self> {
        let mut item = self.get(id)?.clone();
        revise(&mut item);
        let mut entry = self.entries.get(&id)?.clone();
        if let Entry::Present { revisions, .. } = &mut entry {
            revisions.write(item, stamps);
        }
        Some(Self::from_entries([(id, entry)]))
    }

    /// The change that leaves only a tombstone of an item.
    pub(crate) fn removing(id: Id, merged_into: Option<Id>) -> Self {
        Self::from_entries([(id, Entry::Removed { merged_into })])
    }

    /// A roster for each entry, tombstones included.
    pub(crate) fn into_singles(self) -> impl Iterator<Item = (Id, Self)> {
        self.entries
            .into_iter()
            .map(|(id, entry)| (id, Self::from_entries([(id, entry)])))
    }

    fn from_entries(entries: impl IntoIterator<Item = (Id, Entry<Id, T>)>) -> Self {
        Self {
            entries: entries.into_iter().collect(),
            order: OnceLock::new(),
        }
    }

    fn order(&self) -> &[(u32, Id)] {
        self.order.get_or_init(|| {
            let mut order: Vec<_> = (self.entries.iter())
                .filter_map(|(&id, entry)| match entry {
                    Entry::Present { position, .. } if !self.is_tombstone(id, entry) => {
                        entry.item().map(|_| (*position, id))
                    }
                    _ => None,
                })
                .collect();
            order.sort_unstable();
            order
        })
    }
}

impl<Id: Copy + Ord, T: Ord> Merge for Roster<Id, T> {
    fn merge(&mut self, other: Self) {
        if !other.entries.is_empty() {
            Merge::merge(&mut self.entries, other.entries);
            self.order = OnceLock::new();
        }
    }
}
