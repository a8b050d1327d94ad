//! Replies that can only be a list of distinct labels: ` []`, or ` ["One", "Another"]`.
//!
//! A reply is a chain of pieces, such as ` ["One",` and ` "Another"]`. Each begins with a space,
//! where byte-level tokenizers split anyway, so the chain has the tokens that the model would expect.

use super::{REPLY_TOKENS, Reply};
use crate::{Error, Result};

pub struct ListGrammar {
    pieces: Vec<Piece>,
    /// The tokens of the longest piece.
    longest: usize,
}

struct Piece {
    tokens: Vec<u32>,
    label: Option<usize>,
    opens: bool,
    closes: bool,
}

impl ListGrammar {
    pub fn new(labels: &[String], tokenize: impl Fn(&str) -> Result<Vec<u32>>) -> Result<Self> {
        let empty = Piece {
            tokens: tokenize(" []")?,
            label: None,
            opens: true,
            closes: true,
        };
        let mut pieces = vec![empty];
        for (index, label) in labels.iter().enumerate() {
            let quoted = serde_json::Value::from(label.as_str());
            for (opens, closes) in [(true, true), (true, false), (false, true), (false, false)] {
                let (before, after) =
                    (if opens { "[" } else { "" }, if closes { "]" } else { "," });
                let tokens = tokenize(&format!(" {before}{quoted}{after}"))?;
                if tokens.len() > REPLY_TOKENS / 2 {
                    return Err(Error::LabelTooLong(label.clone()));
                }
                pieces.push(Piece {
                    tokens,
                    label: Some(index),
                    opens,
                    closes,
                });
            }
        }
        let longest = pieces
            .iter()
            .map(|piece| piece.tokens.len())
            .fold(0, usize::max);
        Ok(Self { pieces, longest })
    }

    pub(crate) fn start(&self) -> ListReply<'_> {
        let mut reply = ListReply {
            grammar: self,
            tokens: Vec::new(),
            labels: Vec::new(),
            candidates: Vec::new(),
            piece_start: 0,
        };
        reply.begin_piece();
        reply
    }
}

pub(crate) struct ListReply<'a> {
    grammar: &'a ListGrammar,
    tokens: Vec<u32>,
    pub labels: Vec<usize>,
    /// The pieces that agree with the tokens from `piece_start` on. None once the list is closed.
    candidates: Vec<&'a Piece>,
    piece_start: usize,
}

impl Reply for ListReply<'_> {
    fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    fn choices(&self) -> Option<Vec<u32>> {
        Some(self.allowed())
    }

    fn extend(&mut self, token: u32) -> Result<bool> {
        self.push(token);
        Ok(!self.is_closed())
    }
}

impl ListReply<'_> {
    fn is_closed(&self) -> bool {
        self.candidates.is_empty()
    }

    /// The tokens that may come next, in ascending order.
    fn allowed(&self) -> Vec<u32> {
        let depth = self.tokens.len() - self.piece_start;
        let mut allowed: Vec<u32> = self
            .candidates
            .iter()
            .map(|piece| piece.tokens[depth])
            .collect();
        allowed.sort_unstable();
        allowed.dedup();
        allowed
    }

    /// Adds an allowed token, and then all that follow without a choice: those need no logits.
    fn push(&mut self, token: u32) {
        self.push_one(token);
        while let [only] = self.allowed()[..] {
            self.push_one(only);
        }
    }

    fn push_one(&mut self, token: u32) {
        let depth = self.tokens.len() - self.piece_start;
        self.tokens.push(token);
        self.candidates.retain(|piece| piece.tokens[depth] == token);
        if let Some(&whole) = self
            .candidates
            .iter()
            .find(|piece| piece.tokens.len() == depth + 1)
        {
            self.labels.extend(whole.label);
            self.candidates.clear();
            if !whole.closes {
                self.begin_piece();
            }
        }
    }

    fn begin_piece(&mut self) {
        let ListGrammar { pieces, longest } = self.grammar;
        self.piece_start = self.tokens.len();
        let room_for_two = self.tokens.len() + 2 * longest <= REPLY_TOKENS;
        // There are four pieces for each label, and the empty list.
        let may_go_on = room_for_two && self.labels.len() + 1 < pieces.len() / 4;
        let usable = pieces.iter().filter(|piece| {
            piece.opens == self.tokens.is_empty()
                && (piece.closes || may_go_on)
                && piece
                    .label
                    .is_none_or(|label| !self.labels.contains(&label))
        });
        self.candidates = usable.collect();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::seeded;

    fn characters(text: &str) -> Result<Vec<u32>> {
        Ok(text.chars().map(u32::from).collect())
    }

    fn written(reply: &ListReply) -> String {
        reply
            .tokens
            .iter()
            .filter_map(|&token| char::from_u32(token))
            .collect()
    }

    #[test]
    fn runs_ahead_to_the_next_choice() {
        let grammar = ListGrammar::new(&["Face".into(), "Faith".into()], characters).unwrap();
        let mut reply = grammar.start();
        for (choice, so_far) in [
            (' ', " ["),
            ('"', " [\"Fa"),
            ('i', " [\"Faith\""),
            (',', " [\"Faith\", \"Face\"]"),
        ] {
            reply.push(choice.into());
            assert_eq!(written(&reply), so_far);
        }
        assert!(reply.is_closed());
        assert_eq!(reply.labels, [1, 0]);
    }

    #[test]
    fn refuses_a_label_that_could_not_be_written() {
        let result = ListGrammar::new(&["x".repeat(200)], characters);
        assert!(matches!(result, Err(Error::LabelTooLong(_))));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_path_is_a_json_list_of_distinct_labels(
            labels in prop::collection::btree_set("[ab\",\\]\n é🚀]{0,40}", 0..16),
            choices in prop::collection::vec(any::<Index>(), 256),
            ramble: bool,
        ) {
            let labels = Vec::from_iter(labels);
            let grammar = ListGrammar::new(&labels, characters).unwrap();
            let mut reply = grammar.start();
            for choice in choices {
                if !reply.is_closed() {
                    let allowed = reply.allowed();
                    // A comma sorts before a bracket, so the first token keeps the list open.
                    reply.push(if ramble { allowed[0] } else { *choice.get(&allowed) });
                }
            }
            prop_assert!(reply.is_closed() && reply.tokens.len() <= REPLY_TOKENS);
            let parsed: Vec<String> = serde_json::from_str(&written(&reply)).unwrap();
            prop_assert!(parsed.iter().eq(reply.labels.iter().map(|&label| &labels[label])));
            prop_assert_eq!(std::collections::BTreeSet::from_iter(&parsed).len(), parsed.len());
        }
    }
}
