//! Finds which of a file's texts a project already has.

use std::collections::{HashMap, HashSet, VecDeque};

use seat_core::{Project, Text, TextId};

use crate::{
    Note, ReadError,
    draft::{Draft, same_words},
};

/// The project's text for each of the draft's.
///
/// Texts join on their ids, or on their words where either has no id. Repeated words pair off in
/// order. A reused id is refused if the text is labelled, since the labels may be meant for either.
pub(crate) fn find_texts(
    project: &Project,
    draft: &Draft,
) -> Result<(Vec<Option<TextId>>, Vec<Note>), ReadError> {
    let mut by_id = HashMap::<&str, Vec<_>>::new();
    // By the words, and by whether there is an id.
    let mut by_words = HashMap::<(&str, bool), VecDeque<_>>::new();
    for (id, text) in project.texts().iter() {
        if let Some(source_id) = &text.source_id {
            by_id.entry(source_id).or_default().push((id, text));
        }
        let words = (text.content.trim(), text.source_id.is_some());
        by_words.entry(words).or_default().push_back((id, text));
    }
    let labelled = draft.rows.iter().filter(|row| row.is_labelled());
    let labelled: HashSet<_> = labelled.map(|row| row.text).collect();
    let (mut reused_ids, mut reworded) = (0, Vec::new());
    let mut found = Vec::new();
    for (index, &(place, ref text)) in draft.texts.iter().enumerate() {
        let namesakes = text.source_id.as_deref().and_then(|id| by_id.get(id));
        let namesakes: Vec<_> = (namesakes.into_iter().flatten())
            .filter(|(_, other)| may_be_one(&text.question, &other.question))
            .collect();
        let mut take_by_words = |has_id| {
            let queue = by_words.get_mut(&(text.content.trim(), has_id))?;
            let at = (queue.iter()).position(|(_, other)| may_share_origin(text, other))?;
            queue.remove(at).map(|(id, _)| id)
        };
        let same = (namesakes.iter()).find(|(_, other)| same_words(&text.content, &other.content));
        let (is_labelled, lacks_words) = (labelled.contains(&index), text.content.is_empty());
        found.push(match (&text.source_id, same, &namesakes[..]) {
            (_, Some((id, _)), _) => Some(*id),
            (None, ..) => take_by_words(true).or_else(|| take_by_words(false)),
            (_, _, [(id, _)]) if lacks_words => Some(*id),
            (Some(id), ..) if lacks_words && is_labelled => {
                let id = id.clone();
                return Err(ReadError::UnknownId { place, id });
            }
            (_, _, []) => take_by_words(false),
            (Some(source_id), _, [(id, other)])
                if is_by_one_respondent(text, other)
                    || (!labelled.is_empty() && is_reworded(text, other)) =>
            {
                reworded.push(source_id.clone());
                Some(*id)
            }
            (Some(id), ..) if is_labelled => {
                let id = id.clone();
                return Err(ReadError::TwoTexts { place, id });
            }
            _ => {
                reused_ids += 1;
                None
            }
        });
    }
    let notes = [
        (reused_ids > 0).then_some(Note::ReusedIds(reused_ids)),
        (!reworded.is_empty()).then_some(Note::Reworded(reworded)),
    ];
    Ok((found, notes.into_iter().flatten().collect()))
}

/// Respondents who are numbered as their texts are may be another survey's.
fn is_by_one_respondent(one: &Text, other: &Text) -> bool {
    let is_numbered = |name: &String| name.parse::<u16>().is_ok();
    one.respondent == other.respondent && one.respondent.as_ref().is_some_and(|r| !is_numbered(r))
}

/// Two thirds of the shorter one's words, and at least four, are in the other.
fn is_reworded(one: &Text, other: &Text) -> bool {
    let [ours, theirs] =
        [one, other].map(|text| HashSet::<_>::from_iter(text.content.split_whitespace()));
    let shared = ours.intersection(&theirs).count();
    may_share_origin(one, other) && shared >= 4 && 3 * shared >= 2 * ours.len().min(theirs.len())
}

fn may_share_origin(one: &Text, other: &Text) -> bool {
    may_be_one(&one.respondent, &other.respondent) && may_be_one(&one.question, &other.question)
}

fn may_be_one(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_none() || other.is_none() || one == other
}
