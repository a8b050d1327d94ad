//! Identifiers, and the stamps from which new ones are drawn.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("an id must be 16 hexadecimal digits")]
pub struct InvalidId;

fn parse_id(digits: &str) -> Result<u64, InvalidId> {
    if digits.len() != 16 || digits.starts_with('+') {
        return Err(InvalidId);
    }
    u64::from_str_radix(digits, 16).map_err(|_| InvalidId)
}

/// As `Display` writes it. A large project has millions, and formatting takes several times as long.
fn serialize_id<S: Serializer>(id: u64, serializer: S) -> Result<S::Ok, S::Error> {
    let mut digits = [0; 16];
    for (place, digit) in digits.iter_mut().enumerate() {
        *digit = b"0123456789abcdef"[(id >> (60 - 4 * place)) as usize % 16];
    }
    serializer.serialize_str(str::from_utf8(&digits).expect("digits are ASCII"))
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = u64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an id of 16 hexadecimal digits")
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<u64, E> {
        parse_id(digits).map_err(E::custom)
    }
}

// Ids are written as strings because JavaScript and R round 64-bit numbers.
macro_rules! define_ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u64);

        impl From<u64> for $name {
            fn from(number: u64) -> Self {
                Self(number)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                write!(formatter, "{:016x}", self.0)
            }
        }

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(digits: &str) -> Result<Self, InvalidId> {
                parse_id(digits).map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_id(self.0, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(IdVisitor).map(Self)
            }
        }
    )*};
}

define_ids!(
    /// A study's randomness follows from it and the seed. So a prompt has the same replies in any
    /// order, shard or project, and one that comes twice needs running once.
    PromptHash,
    /// Shared by every copy of a project, which is how a file finds the project to merge into.
    ProjectId,
    /// Internal. The id that a text had in its source is [`Text::source_id`](crate::Text).
    TextId,
    /// Survives a rename.
    AnnotatorId,
    /// Survives a rename.
    LabelId,
    /// A hash of what a model is asked to read.
    PassageId,
    /// A hash by which an import recognises a withdrawn respondent.
    WithdrawalMark,
    RevisionId
);

/// Milliseconds since 1970, UTC. Never used to decide between answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u64);

/// The time of an edit and the ids it needs, from the caller's clock and random seed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stamps {
    state: u64,
    time: Timestamp,
}

impl Stamps {
    pub fn new(seed: u64, time: Timestamp) -> Self {
        Self { state: seed, time }
    }

    pub fn time(&self) -> Timestamp {
        self.time
    }

    /// SplitMix64, which repeats no number within its period.
    pub fn next_id<Id: From<u64>>(&mut self) -> Id {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Id::from(bits ^ (bits >> 31))
    }
}
