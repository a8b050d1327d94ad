//! Merging one item into another, so that an item is left even if other copies merge the other way.

use std::collections::BTreeSet;

use super::{Entry, Roster};
use crate::Stamps;

impl<Id: Copy + Ord + From<u64>, T: Clone + Ord> Roster<Id, T> {
    /// The item itself, or the one it was merged into, or nothing if it was simply removed.
    pub fn successor(&self, id: Id) -> Option<Id> {
        let is_present = |&id: &Id| self.get(id).is_some();
        (Some(id).filter(is_present)).or_else(|| self.heirs(id).find(is_present))
    }

    /// The change that merges an item into its heir, if both are present.
    ///
    /// It erases the revisions that this copy knows of the item, and writes the heir anew. A copy
    /// that merges the heir away meanwhile cannot know that revision, so a loop keeps some content.
    pub(crate) fn merging(&self, id: Id, heir: Id) -> Option<Self> {
        let known = self.history(id)?.heads().last()?.id;
        let latest = self.history(heir)?.heads().last()?;
        // Dated as before, so that a real change to the heir in another copy is the later one.
        let stamps = &mut Stamps::new(latest.id.0 ^ known.0.rotate_left(1), latest.time);
        let mut change = self.revising(heir, |_| {}, stamps)?;
        let mut tombstone = self.entries.get(&id)?.clone();
        if let Entry::Present {
            revisions,
            merged_into,
            ..
        } = &mut tombstone
        {
            revisions.erase();
            merged_into.insert(heir);
        }
        change.entries.insert(id, tombstone);
        Some(change)
    }

    pub(super) fn is_tombstone(&self, id: Id, entry: &Entry<Id, T>) -> bool {
        match entry {
            Entry::Present { merged_into, .. } => !merged_into.is_empty() && !self.ends_loop(id),
            Entry::Removed { .. } => true,
        }
    }

    /// Where merges lead nowhere but back, the lowest id that has content stays.
    fn ends_loop(&self, id: Id) -> bool {
        let has_content = |id| self.entries.get(&id).and_then(Entry::item).is_some();
        has_content(id)
            && !self.heirs(id).any(|heir| heir < id && has_content(heir))
            && (self.heirs(id)).all(|heir| self.heirs(heir).any(|next| next == id))
    }

    /// The item and all that its merges lead to, depth first, each once.
    fn heirs(&self, id: Id) -> impl Iterator<Item = Id> {
        let (mut waiting, mut seen) = (vec![id], BTreeSet::new());
        std::iter::from_fn(move || {
            let id = std::iter::from_fn(|| waiting.pop()).find(|&id| seen.insert(id))?;
            match self.entries.get(&id) {
                Some(Entry::Present { merged_into, .. }) => waiting.extend(merged_into),
                Some(Entry::Removed { merged_into }) => waiting.extend(merged_into),
                None => {}
            }
            Some(id)
        })
    }
}
