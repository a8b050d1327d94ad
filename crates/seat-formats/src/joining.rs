//! Finds which of a file's texts a project already has.

use std::collections::{HashMap, HashSet, VecDeque};

use seat_core::{Project, Text, TextId};

use crate::{
    ReadError,
    draft::{Draft, same_words},
};

/// The project's text for each of the draft's, and how many have the id of some other text.
///
/// Texts join on their ids, or on their words where either has no id. Repeated words pair off in
/// order. A reused id is refused if the text is labelled, since the labels may be meant for either.
pub(crate) fn find_texts(
    project: &Project,
    draft: &Draft,
) -> Result<(Vec<Option<TextId>>, usize), ReadError> {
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
    let labelled: HashSet<_> = (draft.answers.iter())
        .filter(|answers| !answers.layers.is_empty())
        .map(|answers| answers.text)
        .collect();
    let mut reused_ids = 0;
    let mut found = Vec::new();
    for (index, (place, text)) in draft.texts.iter().enumerate() {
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
        found.push(match (&text.source_id, same) {
            (_, Some((id, _))) => Some(*id),
            (None, _) => take_by_words(true).or_else(|| take_by_words(false)),
            _ if namesakes.is_empty() => take_by_words(false),
            (Some(id), _) if labelled.contains(&index) => {
                let (place, id) = (*place, id.clone());
                return Err(ReadError::TwoTexts { place, id });
            }
            _ => {
                reused_ids += 1;
                None
            }
        });
    }
    Ok((found, reused_ids))
}

fn may_share_origin(one: &Text, other: &Text) -> bool {
    may_be_one(&one.respondent, &other.respondent) && may_be_one(&one.question, &other.question)
}

fn may_be_one(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_none() || other.is_none() || one == other
}
