//! What pooling would change, in numbers and names.

use serde::{Deserialize, Serialize};

use crate::{Project, Records, RevisionId, Roster};

/// One person's answers in one copy, each counted once, and their new or changed remarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub new: usize,
    /// They revise an answer that the project has.
    pub changed: usize,
    /// They differ from an answer that was given elsewhere. Both are kept.
    pub conflicts: usize,
    /// The project or another copy has them too.
    pub known: usize,
    /// The project or another copy has a later revision.
    pub outdated: usize,
    pub remarks: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CopyAccount {
    pub people: Vec<(String, Counts)>,
    pub agreed: Option<Counts>,
    /// New or changed ones.
    pub assignments: usize,
    /// Answers about texts, or by people, that have been removed.
    pub left_out: usize,
    /// It has labels that have since been revised, merged or removed.
    pub has_older_codebook: bool,
    /// New answers that hold a label which is gone, and was merged into no other.
    pub with_removed_labels: usize,
}

impl CopyAccount {
    pub(super) fn of(copy: &Records, pooled: &Project) -> Self {
        let mut labels = copy.labels.iter();
        Self {
            has_older_codebook: labels.any(|(id, label)| pooled.codebook().get(id) != Some(label)),
            ..Self::default()
        }
    }
}

/// An annotator whom a copy added by itself, under a name that is also someone's elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Namesake {
    /// Names the question in [`Decisions`](super::Decisions).
    pub key: RevisionId,
    /// The copy's place in the pile.
    pub copy: usize,
    pub theirs: String,
    pub ours: String,
    /// Their name if they are someone else.
    pub apart_as: String,
    pub is_same: Option<bool>,
}

/// What changes apart from the work on texts. The lists hold names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub name: Option<String>,
    pub texts: Difference,
    pub annotators: Difference,
    pub labels: Difference,
    pub switches_layers: bool,
    pub switches_embedder: bool,
    pub conflicts: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pub added: Vec<String>,
    pub revised: Vec<String>,
    pub removed: Vec<String>,
}

impl Changes {
    pub(super) fn between(here: &Project, pooled: &Project, conflicts: usize) -> Self {
        Self {
            name: (here.name() != pooled.name()).then(|| pooled.name().to_owned()),
            texts: Difference::between(here.texts(), pooled.texts(), |text| {
                text.source_id.as_deref().unwrap_or_default()
            }),
            annotators: Difference::between(here.annotators(), pooled.annotators(), |one| {
                &one.name
            }),
            labels: Difference::between(here.codebook(), pooled.codebook(), |label| &label.name),
            switches_layers: !here.layers().eq(pooled.layers()),
            switches_embedder: here.embedder() != pooled.embedder(),
            conflicts,
        }
    }
}

impl Difference {
    fn between<Id: Copy + Ord + From<u64>, T: Clone + Ord>(
        before: &Roster<Id, T>,
        after: &Roster<Id, T>,
        name: fn(&T) -> &str,
    ) -> Self {
        let mut difference = Self::default();
        for (id, item) in after.iter() {
            match before.get(id) {
                None => difference.added.push(name(item).to_owned()),
                Some(old) if old != item => difference.revised.push(name(item).to_owned()),
                Some(_) => {}
            }
        }
        let removed = before.iter().filter(|&(id, _)| after.is_removed(id));
        difference.removed = removed.map(|(_, item)| name(item).to_owned()).collect();
        difference
    }
}
