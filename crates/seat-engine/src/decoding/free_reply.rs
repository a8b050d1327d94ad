//! Replies that may hold any token.

use super::{REPLY_TOKENS, Reply};
use crate::{Result, Tokenizer};

/// When a free reply ends. None goes past 256 tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// At the first `]` after a `[`, or where the model ends its turn.
    AtClosedList,
    /// After this many tokens and no sooner, for benchmarks.
    After(usize),
}

pub(crate) struct FreeReply<'a> {
    tokenizer: &'a Tokenizer,
    end_tokens: &'a [u32],
    stop: Stop,
    tokens: Vec<u32>,
    pub text: String,
}

impl<'a> FreeReply<'a> {
    pub fn new(tokenizer: &'a Tokenizer, end_tokens: &'a [u32], stop: Stop) -> Self {
        Self {
            tokenizer,
            end_tokens,
            stop,
            tokens: Vec::new(),
            text: String::new(),
        }
    }
}

impl Reply for FreeReply<'_> {
    fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    fn choices(&self) -> Option<Vec<u32>> {
        None
    }

    fn extend(&mut self, token: u32) -> Result<bool> {
        if self.stop == Stop::AtClosedList && self.end_tokens.contains(&token) {
            return Ok(false);
        }
        self.tokens.push(token);
        // A character may span tokens, so they are decoded together.
        self.text = self.tokenizer.decode(&self.tokens)?;
        let has_ended = match self.stop {
            Stop::AtClosedList => {
                (self.text.split_once('[')).is_some_and(|(_, list)| list.contains(']'))
            }
            Stop::After(tokens) => self.tokens.len() >= tokens,
        };
        Ok(!has_ended && self.tokens.len() < REPLY_TOKENS)
    }
}
