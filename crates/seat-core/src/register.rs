//! A value that several tabs or people may change without talking to each other.

use std::collections::{BTreeMap, BTreeSet, btree_map};

use serde::{Deserialize, Serialize};

use crate::{RevisionId, Stamps, Timestamp};

/// Joins two copies. The result depends on neither the order nor the repetition of merges.
pub trait Merge {
    fn merge(&mut self, other: Self);
}

impl<Key: Ord, Value: Merge> Merge for BTreeMap<Key, Value> {
    fn merge(&mut self, other: Self) {
        for (key, value) in other {
            match self.entry(key) {
                btree_map::Entry::Occupied(mut ours) => ours.get_mut().merge(value),
                btree_map::Entry::Vacant(gap) => drop(gap.insert(value)),
            }
        }
    }
}

/// Ordered by time first, so that the last of a register's heads is the latest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revision<T> {
    pub time: Timestamp,
    pub id: RevisionId,
    pub value: T,
}

/// A multi-value register: the revisions that nothing has replaced, and the ids of all others.
///
/// Ancestry tells a stale copy (its head is among our ancestors) from a concurrent edit (neither
/// knows the other), which clocks cannot. Replaced revisions keep no content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    from = "Unchecked<T>",
    bound(deserialize = "T: Deserialize<'de> + Ord")
)]
pub struct Register<T> {
    heads: Vec<Revision<T>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    ancestors: BTreeSet<RevisionId>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked<T> {
    heads: Vec<Revision<T>>,
    #[serde(default)]
    ancestors: BTreeSet<RevisionId>,
}

impl<T: Ord> From<Unchecked<T>> for Register<T> {
    fn from(Unchecked { heads, ancestors }: Unchecked<T>) -> Self {
        let mut register = Self { heads, ancestors };
        register.drop_replaced_heads();
        // A list that was read has room for four, and a project has many thousands of them.
        register.heads.shrink_to_fit();
        register
    }
}

impl<T> Default for Register<T> {
    fn default() -> Self {
        Self {
            heads: Vec::new(),
            ancestors: BTreeSet::new(),
        }
    }
}

impl<T> Register<T> {
    pub fn new(value: T, stamps: &mut Stamps) -> Self {
        let mut register = Self::default();
        register.write(value, stamps);
        register
    }

    /// Replaces every head, so writing also settles a conflict.
    pub fn write(&mut self, value: T, stamps: &mut Stamps) {
        self.erase();
        self.heads = vec![Revision {
            time: stamps.time(),
            id: stamps.next_id(),
            value,
        }];
    }

    /// Replaces every head with nothing.
    pub(crate) fn erase(&mut self) {
        (self.ancestors).extend(self.heads.drain(..).map(|head| head.id));
    }

    /// Oldest first. There are several after concurrent edits.
    pub fn heads(&self) -> &[Revision<T>] {
        &self.heads
    }

    /// The one value to show where a choice is not worth asking for, as with names.
    pub fn latest(&self) -> Option<&T> {
        self.heads.last().map(|head| &head.value)
    }

    pub fn is_unwritten(&self) -> bool {
        self.heads.is_empty() && self.ancestors.is_empty()
    }
}

impl<T: Ord> Register<T> {
    pub(crate) fn revision_ids(&self) -> impl Iterator<Item = RevisionId> {
        (self.heads.iter().map(|head| head.id)).chain(self.ancestors.iter().copied())
    }

    /// Whether both go back to one revision.
    pub(crate) fn is_related_to(&self, other: &Self) -> bool {
        (self.revision_ids()).any(|ours| other.revision_ids().any(|theirs| ours == theirs))
    }

    /// Whether merging the other in would change nothing.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        let knows = |head| self.heads.contains(head) || self.ancestors.contains(&head.id);
        other.ancestors.is_subset(&self.ancestors) && other.heads.iter().all(knows)
    }

    /// The same revisions, with other values.
    pub(crate) fn map(&self, mut value: impl FnMut(&T) -> Option<T>) -> Option<Self> {
        let heads = self.heads.iter().map(|head| {
            let value = value(&head.value)?;
            Some(Revision { value, ..*head })
        });
        let (heads, ancestors) = (heads.collect::<Option<_>>()?, self.ancestors.clone());
        Some(Unchecked { heads, ancestors }.into())
    }

    fn drop_replaced_heads(&mut self) {
        self.heads.retain(|head| !self.ancestors.contains(&head.id));
        self.heads.sort();
        self.heads.dedup();
    }
}

impl<T: Ord> Merge for Register<T> {
    fn merge(&mut self, other: Self) {
        self.ancestors.extend(other.ancestors);
        self.heads.extend(other.heads);
        self.drop_replaced_heads();
    }
}
