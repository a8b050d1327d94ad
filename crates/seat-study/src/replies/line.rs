//! One line of a file.

use seat_core::study::Record;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Problem;

/// The most of a file's own words that a message repeats.
const MOST_QUOTED: usize = 200;

/// What may be absent may also be null, as it is once R or pandas has saved the table again.
#[derive(Default, Serialize, Deserialize)]
pub struct Line {
    pub setting: String,
    pub annotator: Name,
    pub seed: Option<Whole>,
    pub row: Option<Whole>,
    pub id: Option<Name>,
    pub reply: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_long: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// Rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub examples: Option<Vec<Whole>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record<String>>,
}

impl Line {
    /// Nothing for a blank line.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, Problem> {
        let text = str::from_utf8(bytes).map_err(|_| Problem::NotText)?;
        // After `cat`, a byte-order mark may stand before any line.
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(None);
        }
        // serde would take a list for the fields in their order.
        if !text.starts_with('{') {
            return Err(Problem::NotAReply("it does not begin with `{`".into()));
        }
        serde_json::from_str(text).map(Some).map_err(|error| {
            if error.is_eof() {
                return Problem::CutShort;
            }
            let message = error.to_string();
            let reason = (message.rsplit_once(" at line ")).map_or(&*message, |(reason, _)| reason);
            Problem::NotAReply(format!("{} at column {}", quoted(reason), error.column()))
        })
    }

    pub fn is_too_long(&self) -> bool {
        (self.too_long.as_ref()).is_some_and(|flag| *flag == true || flag.as_f64() == Some(1.0))
    }
}

pub fn quoted(words: &str) -> String {
    words.chars().take(MOST_QUOTED).collect()
}

/// A string, or a number that stands for its digits.
#[derive(Default, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Name(pub String);

impl TryFrom<Value> for Name {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(name) => Ok(Self(name)),
            Value::Number(number) => Ok(Self(number.to_string())),
            _ => Err("`annotator` and `id` must be text"),
        }
    }
}

/// `3`, `3.0` or `"3"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Whole(pub u32);

impl TryFrom<Value> for Whole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        (value.as_f64())
            .or_else(|| value.as_str()?.trim().parse().ok())
            .filter(|&number| f64::from(number as u32) == number)
            .map(|number| Self(number as u32))
            .ok_or("a seed or row must be a whole number from 0 to 4294967295")
    }
}
