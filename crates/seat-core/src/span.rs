//! Stretches of a text. Every conversion between ways of counting characters is here.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

/// Unicode code-point offsets, end exclusive, as Python and R index strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From offsets in UTF-16 units, which is what the DOM counts.
    ///
    /// An offset inside a surrogate pair takes in the whole character. A range that is empty or
    /// runs past the text gives nothing.
    pub fn from_utf16(text: &str, units: Range<usize>) -> Option<Self> {
        let mut start = None;
        let mut units_so_far = 0;
        for (index, character) in text.chars().enumerate() {
            units_so_far += character.len_utf16();
            if start.is_none() && units_so_far > units.start {
                start = Some(index);
            }
            if units_so_far >= units.end {
                return (!units.is_empty()).then_some(Self {
                    start: start?,
                    end: index + 1,
                });
            }
        }
        None
    }

    /// The first place where `quote` stands in `text`, letter for letter.
    pub fn find(text: &str, quote: &str) -> Option<Self> {
        let start = text[..text.find(quote)?].chars().count();
        (!quote.is_empty()).then(|| Self {
            start,
            end: start + quote.chars().count(),
        })
    }

    /// The characters covered, unless the span is empty or runs past the text.
    pub fn quote(self, text: &str) -> Option<&str> {
        self.to_bytes(text).map(|bytes| &text[bytes])
    }

    /// Without white space at its ends, where a mark would be invisible.
    pub fn trimmed(self, text: &str) -> Option<Self> {
        let quote = self.quote(text)?;
        let start = self.start + quote.chars().take_while(|c| c.is_whitespace()).count();
        let end = start + quote.trim().chars().count();
        (start < end).then_some(Self { start, end })
    }

    /// The text's words, numbers and emoji: the steps in which a keyboard selects.
    pub fn words(text: &str) -> Vec<Self> {
        let mut end = 0;
        (text.split_word_bounds())
            .filter_map(|piece| {
                let start = end;
                end += piece.chars().count();
                let is_filler = |c: char| c.is_whitespace() || c.is_ascii_punctuation();
                (!piece.chars().all(is_filler)).then_some(Self { start, end })
            })
            .collect()
    }

    /// With the rest of each of these [`words`](Self::words) that it holds a part of.
    pub fn widened_to(self, words: &[Self]) -> Self {
        (words.iter())
            .filter(|word| word.start < self.end && self.start < word.end)
            .fold(self, |span, &word| span.joined(word))
    }

    /// Cuts a whole text at the ends of these spans, so that overlapping ones can be drawn.
    pub fn cut(text: &str, spans: impl IntoIterator<Item = Self>) -> Vec<(Self, &str)> {
        let bytes: Vec<usize> = byte_offsets(text).collect();
        let length = bytes.len() - 1;
        let mut cuts = vec![0, length];
        cuts.extend(spans.into_iter().flat_map(|span| [span.start, span.end]));
        cuts.retain(|&cut| cut <= length);
        cuts.sort_unstable();
        cuts.dedup();
        (cuts.windows(2))
            .map(|pair| Self {
                start: pair[0],
                end: pair[1],
            })
            .map(|piece| (piece, &text[bytes[piece.start]..bytes[piece.end]]))
            .collect()
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The shortest span that contains both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    fn to_bytes(self, text: &str) -> Option<Range<usize>> {
        let steps_between = self.end.checked_sub(self.start)?.checked_sub(1)?;
        let mut offsets = byte_offsets(text);
        Some(offsets.nth(self.start)?..offsets.nth(steps_between)?)
    }
}

fn byte_offsets(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices()
        .map(|(offset, _)| offset)
        .chain([text.len()])
}
