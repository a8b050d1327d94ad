//! Codebooks, projects, annotations, prompts and metrics.
//!
//! This crate knows no browser, GPU, clock or file system.

pub mod method;
