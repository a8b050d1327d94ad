//! What the models make of a text. A reading depends on no person and no label, so it is made
//! once and serves everyone.

use std::{rc::Rc, sync::LazyLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use half::f16;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh64::xxh64;

use crate::{PassageId, name};

/// Opens Llama's prompt, and shows it the form of an answer. It is read once for all texts, and
/// needs no chat template.
pub const PREAMBLE: &str = "\
Text: \"My father kept this farm, and so will I.\"
This text appeals to the value of tradition.
The writer feels proud.

Text: \"Why should they get more than we do?\"
This text appeals to the value of fairness.
The writer feels angry.

Text: \"The crossing is dangerous for children.\"
This text appeals to the value of safety.
The writer feels worried.

";

/// What follows the text in Llama's prompt, in this order. A reading is Llama's state at the end
/// of each: the first is about values and topics, the second about sentiment and emotions.
pub const STEMS: [&str; 2] = [
    "This text appeals to the value of",
    " ...\nThe writer feels",
];

/// Llama reads a text up to this many tokens, as the English MiniLM does.
pub const TOKEN_LIMIT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reader {
    /// Whichever the project has chosen.
    MiniLm,
    /// Whichever language model is chosen.
    Llama,
}

impl Reader {
    /// The quicker comes first.
    pub const ALL: [Self; 2] = [Self::MiniLm, Self::Llama];
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Text(String),
    /// Words that describe a label. Llama's reading is the direction in which its state makes
    /// these words likelier, which costs no pass through the model.
    Label(String),
}

impl Passage {
    pub fn words(&self) -> &str {
        let (Self::Text(words) | Self::Label(words)) = self;
        words
    }

    /// A text stands between the [`PREAMBLE`] and the [`STEMS`], on one line.
    pub fn for_llama(&self) -> String {
        match self {
            Self::Text(text) => format!("Text: \"{}\"\n", name::tidy(text)),
            Self::Label(words) => format!(" {words}"),
        }
    }

    /// Covers the prompt too, so that a cache never serves readings of another one.
    pub fn id(&self) -> PassageId {
        static RECIPE: LazyLock<u64> = LazyLock::new(|| {
            xxh64(
                format!("{PREAMBLE}{STEMS:?}").as_bytes(),
                TOKEN_LIMIT as u64,
            )
        });
        PassageId(xxh64(self.for_llama().as_bytes(), *RECIPE))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub passage: PassageId,
    pub vector: Vector,
}

/// Numbers at half precision, which is as fine as Lens needs. They are written as base64.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector(Vec<f16>);

impl Vector {
    pub fn new(numbers: &[f32]) -> Self {
        let largest = f16::MAX.to_f32();
        let round = |number: &f32| f16::from_f32(number.clamp(-largest, largest));
        Self(numbers.iter().map(round).collect())
    }

    pub fn to_f32(&self) -> Rc<[f32]> {
        self.0.iter().map(|number| number.to_f32()).collect()
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes: Vec<u8> = self.0.iter().flat_map(|half| half.to_le_bytes()).collect();
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for Vector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        let bytes = bytes.map_err(de::Error::custom)?;
        let (pairs, rest) = bytes.as_chunks();
        let numbers: Vec<f16> = pairs.iter().copied().map(f16::from_le_bytes).collect();
        if rest.is_empty() && numbers.iter().all(|number| number.is_finite()) {
            Ok(Self(numbers))
        } else {
            Err(de::Error::custom("a reading holds finite numbers"))
        }
    }
}
