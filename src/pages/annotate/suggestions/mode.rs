//! When Lens's guess comes into view.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Off,
    /// When the person has answered and asks for it. Until they first do, no model is loaded.
    #[default]
    RevealOnRequest,
    /// When the person has answered and goes on.
    RevealAlways,
    /// Before the person has answered.
    PreFill,
}

impl Mode {
    pub const ALL: [Self; 4] = [
        Self::Off,
        Self::RevealOnRequest,
        Self::RevealAlways,
        Self::PreFill,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Off => "Off",
            Self::RevealOnRequest => "Guess, then reveal",
            Self::RevealAlways => "Guess, always reveal",
            Self::PreFill => "Pre-fill",
        }
    }
}
