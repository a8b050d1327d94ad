pub type Result<T> = std::result::Result<T, Error>;

/// The messages are shown to users.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no model named “{0}”.")]
    UnknownModel(String),
    #[error(
        "{title} is not on this site, and not yet in this browser. Download it on the Models page."
    )]
    Missing { title: String },
    #[error(
        "{title} is a file on your disk that is no longer open. Open it again on the Models page."
    )]
    Closed { title: String },
    #[error("{title} {reason}")]
    TooLarge { title: String, reason: String },
    #[error("{title} could not be downloaded: {cause}.")]
    Download { title: String, cause: String },
    #[error("{copy} is damaged: {file} is not the published file.")]
    Corrupt { copy: String, file: String },
    #[error("A trial does not belong to its study.")]
    Unplanned,
    #[error(transparent)]
    Engine(#[from] seat_engine::Error),
}
