//! Choosing the tokens of a reply.

mod list_grammar;
mod sampling;

pub use list_grammar::ListGrammar;
pub(crate) use list_grammar::ListReply;
pub use sampling::Sampling;
