pub type Result<T> = std::result::Result<T, Error>;

/// The messages are shown to users.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("WebGPU is not available here ({0}).")]
    NoGpu(String),
    #[error("The graphics card gave wrong answers in a check of the engine.")]
    WrongAnswers,
    #[error("The graphics card stopped working ({0}).")]
    DeviceLost(String),
    #[error("The model's files are damaged: {0}.")]
    Damaged(String),
    #[error("The model's files could not be read: {0}.")]
    Unreadable(String),
    #[error("This model is not supported: {0}.")]
    Unsupported(String),
    #[error("The model's arithmetic overflowed, so its answer was thrown away.")]
    NotFinite,
    #[error("The prompt has {tokens} tokens, and the model reads from 1 to {limit}.")]
    PromptLength { tokens: usize, limit: usize },
    #[error("The label “{0}” is too long for the model to write.")]
    LabelTooLong(String),
    #[error("The text could not be split into tokens: {0}.")]
    Tokenizing(String),
    #[error("This model's chat template cannot be used: {0}.")]
    ChatTemplate(String),
    #[error("Cancelled.")]
    Cancelled,
}
