//! The building blocks of both models, as typed wrappers around the kernels.

mod attention;
mod matrix;
mod norm;

pub use attention::{KvCache, Pass};
pub use matrix::{Matrix, MatrixBuilder};
pub use norm::Norm;

#[cfg(test)]
mod tests;
