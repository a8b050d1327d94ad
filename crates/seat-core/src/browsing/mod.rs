//! Narrowing a project's texts down, by where they come from and by the work done on them.

mod column;
mod filter;

pub use column::{Column, Groups, MOST_GROUPS};
pub use filter::{Flag, Sight, Stage, TextFilter};
