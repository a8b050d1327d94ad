pub type Result<T> = std::result::Result<T, Error>;

/// The messages are shown to users.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no model named “{0}”.")]
    UnknownModel(String),
    #[error(
        "{title} is not on this site. Whoever runs the site can add it with “./dev models {name}”."
    )]
    Missing { title: String, name: String },
    #[error("{title} could not be downloaded ({cause}). Check the connection and try again.")]
    Download { title: String, cause: String },
    #[error("{copy} is damaged: {file} is not the published file.")]
    Corrupt { copy: String, file: String },
    #[error("A trial does not belong to its study.")]
    Unplanned,
    #[error(transparent)]
    Engine(#[from] seat_engine::Error),
}
