//! The browser's IndexedDB. Every key and every value is a string, and values are JSON.
//!
//! | Store         | Key             | Value                                             |
//! |---------------|-----------------|---------------------------------------------------|
//! | `projects`    | project         | name, codebook, annotators and the count of texts |
//! | `chunks`      | project / chunk | a share of the texts, with their annotations      |
//! | `predictions` | project / key   | derived data, which can be lost without harm      |
//!
//! Each project's [`readings`] have a database of their own, and all studies' [`runs`] share one.

mod database;
pub mod predictions;
pub mod projects;
pub mod readings;
pub mod rescue;
pub mod runs;
pub mod suggested;

use indexed_db_futures::error::{Error, OpenDbError};

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum StorageError {
    #[error("The browser's storage refused. It may be full, blocked or private. ({0})")]
    Refused(String),
    #[error("The copy stored in this browser is damaged, and was left as it is. ({0})")]
    Damaged(String),
    #[error("The data in this browser is from a newer SEAT Lens, and was left as it is.")]
    Newer,
    #[error("The project is no longer in this browser's storage.")]
    Gone,
}

impl From<Error> for StorageError {
    fn from(error: Error) -> Self {
        Self::Refused(match error {
            Error::DomException(exception) => exception.message(),
            other => other.to_string(),
        })
    }
}

impl From<OpenDbError> for StorageError {
    fn from(error: OpenDbError) -> Self {
        match error {
            OpenDbError::Base(error) => error.into(),
            // The library reports every refusal to open as a wrong version number.
            _ => Self::Refused("It cannot be opened.".to_owned()),
        }
    }
}

impl From<serde_json::Error> for StorageError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
