//! The paper's method.
