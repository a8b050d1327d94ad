//! Which annotator of a copy is which of the project's.
//!
//! An annotator's id derives from their name, so two people who typed `Anna` and `anna` in two
//! copies have one id. What tells them apart is that their revisions have nothing in common.

use std::collections::BTreeMap;

use super::Namesake;
use crate::{
    Annotator, AnnotatorId, MAX_NAME_LENGTH, Merge, Records, Register, RevisionId, Roster, Stamps,
    name,
};

type People = Roster<AnnotatorId, Annotator>;

/// Whether each [`Namesake`] is the same person. One that is missing is taken to be.
pub type Decisions = BTreeMap<RevisionId, bool>;

/// Adds the copies' annotators to `people`, and moves the copies' work to the ids they have there.
pub(super) fn match_up(
    people: &mut People,
    copies: &mut [(usize, Records)],
    decisions: &Decisions,
) -> Vec<Namesake> {
    for (_, copy) in &*copies {
        people.merge(copy.annotators.only(|id| copy.annotators.is_removed(id)));
    }
    let mut namesakes = Vec::new();
    for (index, copy) in copies {
        let theirs = std::mem::take(&mut copy.annotators);
        let mut moves = BTreeMap::new();
        for (id, person) in theirs.iter() {
            let Some((history, latest)) = theirs
                .history(id)
                .and_then(|history| Some((history, history.heads().last()?)))
            else {
                continue;
            };
            let mut entry = theirs.only(|other| other == id);
            let mut target = id;
            if let Some(known) = known_as(people, id, history) {
                target = known;
            } else if let Some((rival, ours)) = rival_of(people, id, person) {
                let is_same = decisions.get(&latest.id).copied();
                let apart_as = free_name(people, &person.name);
                namesakes.push(Namesake {
                    key: latest.id,
                    copy: *index,
                    theirs: person.name.clone(),
                    ours: ours.name.clone(),
                    apart_as: apart_as.clone(),
                    is_same,
                });
                target = rival;
                if is_same == Some(false) {
                    // Stamped from their revision, so that pooling again gives the same one.
                    let stamps = &mut Stamps::new(latest.id.0, latest.time);
                    target = people.id_for_name(&apart_as);
                    let renamed = entry.revising(id, |person| person.name = apart_as, stamps);
                    people.merge(renamed.unwrap_or_default().moved(id, target));
                } else if rival != id {
                    people.merge(Roster::removing(id, Some(rival)));
                }
            }
            if target != id {
                moves.insert(id, target);
                entry = Roster::default();
            }
            people.merge(entry);
        }
        copy.move_people(|id| moves.get(&id).copied().unwrap_or(id));
    }
    namesakes
}

/// Who they are, if an earlier pooling or a common history says so.
fn known_as(
    people: &People,
    id: AnnotatorId,
    history: &Register<Annotator>,
) -> Option<AnnotatorId> {
    let is_related = |&other: &AnnotatorId| {
        (people.history(other)).is_some_and(|ours| ours.is_related_to(history))
    };
    (std::iter::once(id).chain(people.ids()))
        .find(is_related)
        .or_else(|| {
            people
                .is_removed(id)
                .then(|| people.successor(id).unwrap_or(id))
        })
}

fn rival_of<'a>(
    people: &'a People,
    id: AnnotatorId,
    person: &Annotator,
) -> Option<(AnnotatorId, &'a Annotator)> {
    let with_id = people.get(id).map(|ours| (id, ours));
    with_id.or_else(|| holder_of(people, &person.name))
}

fn holder_of<'a>(people: &'a People, name: &str) -> Option<(AnnotatorId, &'a Annotator)> {
    let folded = name::fold(name);
    (people.iter()).find(|(_, person)| name::fold(&person.name) == folded)
}

fn free_name(people: &People, name: &str) -> String {
    let stem: String = name.chars().take(MAX_NAME_LENGTH - 10).collect();
    (2..)
        .map(|number| format!("{stem} ({number})"))
        .find(|name| holder_of(people, name).is_none())
        .unwrap_or(stem)
}
