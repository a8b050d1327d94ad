//! Finding texts by what is typed.

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

use crate::{AnnotatorId, Project, Text, TextId};

/// Each text's words and ids in their plain form, in the project's order. Made by the first search.
pub(super) type Index = Vec<(TextId, String)>;

impl Project {
    /// The texts that have every word typed in their content, their ids or the notes of
    /// `reads_notes_of`, whatever the letter case and accents. They come in the project's order.
    pub fn search(&self, query: &str, reads_notes_of: impl Fn(AnnotatorId) -> bool) -> Vec<TextId> {
        let query = plain([query]);
        let words = Vec::from_iter(query.split_whitespace());
        if words.is_empty() {
            return self.texts().ids().collect();
        }
        let index = self.search_index.get_or_init(|| {
            Vec::from_iter(self.texts().iter().map(|(id, text)| (id, searchable(text))))
        });
        let has_words = |&&(id, ref own): &&(TextId, String)| {
            let mut lacking = words.iter().filter(|&&word| !own.contains(word)).peekable();
            lacking.peek().is_none() || {
                let remarks = self.records.remarks.get(&id).into_iter().flatten();
                let notes = plain(
                    (remarks.filter(|&(&person, _)| reads_notes_of(person)))
                        .flat_map(|(_, remark)| remark.heads())
                        .map(|head| head.value.note.as_str()),
                );
                lacking.all(|word| notes.contains(word))
            }
        };
        index.iter().filter(has_words).map(|&(id, _)| id).collect()
    }
}

fn searchable(text: &Text) -> String {
    let ids = [&text.source_id, &text.respondent].into_iter().flatten();
    plain(ids.chain([&text.content]).map(String::as_str))
}

/// A line for each part, in lower case and without accents.
fn plain<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut plain = String::new();
    for mut rest in parts {
        plain.reserve(rest.len() + 1);
        // Most of most texts is ASCII, which is copied in runs.
        while let Some(end) = rest.bytes().position(|byte| !byte.is_ascii()) {
            plain.push_str(&rest[..end]);
            let mut others = rest[end..].chars();
            decompose_canonical(others.next().unwrap_or_default(), |part| {
                part.to_lowercase().for_each(|one| push(&mut plain, one));
            });
            rest = others.as_str();
        }
        plain.push_str(rest);
        plain.push('\n');
    }
    plain.make_ascii_lowercase();
    plain
}

fn push(plain: &mut String, letter: char) {
    match letter {
        // Unicode takes none of these apart, but people type them as their plain letters.
        'ß' => plain.push_str("ss"),
        'ĳ' => plain.push_str("ij"),
        'ς' => plain.push('σ'),
        'ı' => plain.push('i'),
        'ø' => plain.push('o'),
        'ł' => plain.push('l'),
        '‘' | '’' => plain.push('\''),
        _ if canonical_combining_class(letter) == 0 => plain.push(letter),
        _ => {}
    }
}
