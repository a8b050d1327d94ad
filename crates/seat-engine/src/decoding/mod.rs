//! Choosing the tokens of a reply.

mod batch;
mod free_reply;
mod list_grammar;
mod sampling;

pub(crate) use batch::{SAMPLES_AT_ONCE, write_replies};
pub(crate) use free_reply::FreeReply;
pub use free_reply::Stop;
pub use list_grammar::ListGrammar;
pub use sampling::Sampling;

use crate::Result;

/// No reply has more tokens.
pub(crate) const REPLY_TOKENS: usize = 256;

/// A reply as far as it has been written.
pub(crate) trait Reply {
    fn tokens(&self) -> &[u32];

    /// The tokens that may come next, unless all may.
    fn choices(&self) -> Option<Vec<u32>>;

    /// Takes one of the choices. Returns whether the reply goes on.
    fn extend(&mut self, token: u32) -> Result<bool>;
}
