use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The messages follow "… could not be downloaded: ", and are shown to users.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("the connection failed ({0}). Check it, and try again")]
    Connection(String),
    #[error("the server is getting too many requests (429). Try again in a few minutes")]
    Throttled,
    #[error("the server refused ({0})")]
    Refused(u16),
    #[error("what arrived is not the published file, and was thrown away")]
    Corrupt,
    #[error("there is too little space for it beside the reserve for your annotations")]
    NoRoom,
    #[error("storage is full or blocked ({0})")]
    Storage(String),
    #[error("it was stopped")]
    Stopped,
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Storage(error.to_string())
    }
}
