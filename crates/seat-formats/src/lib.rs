//! Files to projects and back.
