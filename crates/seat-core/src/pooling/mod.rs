//! Taking in a pile of copies of a project, with an account of what each would change.
//!
//! This is merging, after the copies' annotators have been matched with the project's. The
//! project's answers are never copied: only what the pile adds is built.

mod account;
mod people;
mod work;

use std::cmp::Reverse;

pub use account::{Changes, CopyAccount, Counts, Difference, Namesake};
pub use people::Decisions;

use crate::{Flaw, Merge, Project, Records, name};

/// What pooling would do.
#[derive(Debug)]
pub struct Pooling {
    /// To be merged into the project. It is empty if the project has everything already.
    pub change: Records,
    /// In the order in which the copies were given.
    pub copies: Vec<CopyAccount>,
    pub namesakes: Vec<Namesake>,
    pub changes: Changes,
}

/// The result depends on neither the order of the copies nor how often one is given. They must
/// have the project's id, and have passed [`Project::check`].
pub fn pool(here: &Project, copies: Vec<Project>, decisions: &Decisions) -> Result<Pooling, Flaw> {
    let mut copies = Vec::from_iter(copies.into_iter().map(Project::into_records).enumerate());
    // A coder's newer file comes before their older one, which then adds nothing.
    copies.sort_by_cached_key(|(_, copy)| Reverse(work::weight(copy)));

    let before = Records {
        texts: here.texts().clone(),
        ..here.records().header()
    };
    let mut frame = before.clone();
    let namesakes = people::match_up(&mut frame.annotators, &mut copies, decisions);
    for (_, copy) in &mut copies {
        check_same_words(&frame, copy)?;
        let texts = std::mem::take(&mut copy.texts);
        frame.merge(Records {
            texts,
            ..copy.header()
        });
    }
    let mut frame = Project::from_records(here.id(), frame);
    frame.uphold_withdrawals();
    frame.merge(joining_of_namesake_labels(here, &frame));
    frame.check()?;

    let mut intake = work::Intake::new(here, &frame);
    let mut accounts =
        Vec::from_iter((copies.into_iter()).map(|(index, copy)| (index, intake.take(copy))));
    accounts.sort_by_key(|&(index, _)| index);
    let (mut change, conflicts) = intake.finish();
    let changes = Changes::between(here, &frame, conflicts);
    let after = frame.into_records();
    if after != before {
        change.merge(Records {
            texts: after.texts.unlike(&before.texts),
            annotators: after.annotators.unlike(&before.annotators),
            withdrawn: &after.withdrawn - &before.withdrawn,
            ..after.settings()
        });
    }
    Ok(Pooling {
        change,
        copies: accounts.into_iter().map(|(_, account)| account).collect(),
        namesakes,
        changes,
    })
}

/// Sorts first the copy that the others are best pooled into: the fullest that is no coder's share.
pub fn precedence(copy: &Project) -> impl Ord + use<> {
    (copy.is_share(), Reverse(work::weight(copy.records())))
}

/// A copy's spans were checked against its own texts.
fn check_same_words(frame: &Records, copy: &Records) -> Result<(), Flaw> {
    for (id, text) in copy.texts.iter() {
        if (frame.texts.get(id)).is_some_and(|ours| ours.content != text.content) {
            return Err(Flaw::OtherWords(id));
        }
    }
    Ok(())
}

/// A coder with an older codebook may add a label under the name that another has since been given.
fn joining_of_namesake_labels(here: &Project, frame: &Project) -> Records {
    let mut labels = Vec::from_iter(frame.codebook().iter().map(|(id, label)| {
        let is_new = here.codebook().get(id).is_none();
        ((label.layer, name::fold(&label.name)), is_new, id)
    }));
    // Stable, so that the first in the codebook stays.
    labels.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    let mut change = Records::default();
    for namesakes in labels.chunk_by(|a, b| a.0 == b.0) {
        for &(_, _, id) in namesakes[1..].iter().filter(|(_, is_new, _)| *is_new) {
            let joining = frame.codebook().merging(id, namesakes[0].2);
            change.labels.merge(joining.unwrap_or_default());
        }
    }
    change
}
