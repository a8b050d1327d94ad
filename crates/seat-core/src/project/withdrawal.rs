//! Removing a respondent for good.
//!
//! A text's tombstone keeps out old project files. An import would give the same text a new id,
//! so a withdrawal also leaves marks: hashes that recognise the respondent, and hold no content.

use xxhash_rust::xxh64::xxh64;

use crate::{Merge, Project, Records, Roster, Text, TextId, WithdrawalMark, name};

/// An id that more people have than this is no respondent's.
const MOST_NAMESAKES: usize = 20;

impl Project {
    /// One text of each respondent who has exactly this id, as their own or as a text's.
    pub fn find_respondents(&self, id: &str) -> Vec<TextId> {
        let is_it = |own: &String| own.trim() == id.trim();
        let (mut found, mut covered) = (Vec::new(), Vec::new());
        for (text_id, text) in self.texts().iter() {
            let has_id = text.respondent.iter().chain(&text.source_id).any(is_it);
            if has_id && !covered.contains(&text_id) && found.len() < MOST_NAMESAKES {
                found.push(text_id);
                covered.extend(self.texts_of_respondent(text_id));
            }
        }
        found
    }

    pub fn has_withdrawals(&self) -> bool {
        !self.records.withdrawn.is_empty()
    }

    /// The text and all others by its respondent, in the project's order. Without a respondent,
    /// those are the answers to other questions under the same id.
    pub fn texts_of_respondent(&self, id: TextId) -> Vec<TextId> {
        let Some(text) = self.texts().get(id) else {
            return Vec::new();
        };
        let is_theirs = |other: &Text| match (&text.respondent, &text.source_id) {
            (Some(_), _) => other.respondent == text.respondent,
            (None, Some(_)) => {
                (other.respondent.is_none() && other.source_id == text.source_id)
                    && other.question != text.question
            }
            (None, None) => false,
        };
        (self.texts().iter())
            .filter(|&(other_id, other)| other_id == id || is_theirs(other))
            .map(|(id, _)| id)
            .collect()
    }

    /// Erases [`Project::texts_of_respondent`], with everything said about them.
    pub fn withdraw_respondent(&mut self, id: TextId) -> Records {
        let ids = self.texts_of_respondent(id);
        let texts = ids.iter().filter_map(|&id| self.texts().get(id));
        let withdrawn = texts.flat_map(|text| self.marks_of(text)).collect();
        self.apply(Records {
            withdrawn,
            ..tombstones(&ids)
        })
    }

    /// Whether an import must leave this text out. Ask only about texts that are new to the
    /// project: one without any id is known by its words, which others may have written too.
    pub fn is_withdrawn(&self, text: &Text) -> bool {
        let marks = &self.records.withdrawn;
        !marks.is_empty() && self.marks_of(text).any(|mark| marks.contains(&mark))
    }

    /// Erases the texts of withdrawn respondents that another copy imported under ids of its own.
    pub fn uphold_withdrawals(&mut self) -> Records {
        let marks = &self.records.withdrawn;
        let is_marked = |mark| marks.contains(&mark);
        let returned: Vec<_> = (self.texts().iter())
            .filter(|&(id, _)| !marks.is_empty() && !self.texts().is_abridged(id))
            .filter(|(_, text)| self.mark_of_origin(text).is_some_and(is_marked))
            .map(|(id, _)| id)
            .collect();
        self.apply(tombstones(&returned))
    }

    fn marks_of(&self, text: &Text) -> impl Iterator<Item = WithdrawalMark> + use<> {
        let origin = self.mark_of_origin(text);
        let words =
            (text.source_id.is_some() || origin.is_none()).then(|| self.mark_of_words(text));
        origin.into_iter().chain(words)
    }

    fn mark_of_origin(&self, text: &Text) -> Option<WithdrawalMark> {
        match (&text.respondent, &text.source_id) {
            (Some(respondent), _) => Some(self.mark(&["respondent", respondent.trim()])),
            (None, Some(_)) => Some(self.mark_of_words(text)),
            (None, None) => None,
        }
    }

    /// With the id, since another survey may use the same ids for other people.
    fn mark_of_words(&self, text: &Text) -> WithdrawalMark {
        let id = text.source_id.as_deref().unwrap_or_default();
        self.mark(&["text", id.trim(), &name::tidy(&text.content)])
    }

    /// Stored marks depend on this, so it must never change.
    fn mark(&self, parts: &[&str]) -> WithdrawalMark {
        WithdrawalMark(xxh64(parts.join("\0").as_bytes(), self.id.0))
    }
}

fn tombstones(ids: &[TextId]) -> Records {
    let mut change = Records::default();
    for &id in ids {
        change.texts.merge(Roster::removing(id, None));
    }
    change
}
