//! A GGUF file's header: its metadata, and where its tensors lie.
//!
//! Values stay in the header's bytes until they are asked for, so no number in a file decides how
//! much is allocated.

use std::collections::HashMap;

use super::encoding::Encoding;
use crate::{Error, Result};

/// Llama 3's vocabulary makes a header of 8 MB.
pub const HEADER_LIMIT: u64 = 32 << 20;
/// Of keys, and of tensors. An 8B model has 292 tensors.
const MOST_ENTRIES: u64 = 10_000;
/// Of tokens or merges. Llama 3 has 280,147 merges.
const LONGEST_LIST: u64 = 1 << 20;

/// The numbers of the kinds of values.
const FLOAT: u32 = 6;
const STRING: u32 = 8;
const LIST: u32 = 9;

pub struct Header {
    bytes: Vec<u8>,
    /// Where each value's kind stands, with the value after it.
    values: HashMap<String, usize>,
    pub tensors: HashMap<String, TensorInfo>,
}

pub struct TensorInfo {
    /// Rows first, as in PyTorch.
    pub shape: Vec<u64>,
    pub encoding: Encoding,
    /// From the start of the file.
    pub offset: u64,
    pub bytes: u64,
}

impl Header {
    /// `bytes` begin a file of `size` bytes.
    pub fn parse(bytes: Vec<u8>, size: u64) -> Result<Self> {
        let mut cursor = Cursor(
            bytes
                .strip_prefix(b"GGUF")
                .ok_or_else(|| damaged("it is not a GGUF file"))?,
        );
        let version = cursor.word()?;
        if !matches!(version, 2 | 3) {
            return Err(Error::Unsupported(format!(
                "it is in version {version} of GGUF"
            )));
        }
        let (tensor_count, value_count) =
            (cursor.count(MOST_ENTRIES)?, cursor.count(MOST_ENTRIES)?);
        let mut values = HashMap::new();
        for _ in 0..value_count {
            values.insert(cursor.string()?.to_owned(), bytes.len() - cursor.0.len());
            let kind = cursor.word()?;
            cursor.skip(kind)?;
        }
        let tensors = (0..tensor_count).map(|_| cursor.tensor());
        let tensors = tensors.collect::<Result<HashMap<_, _>>>();
        let end = (bytes.len() - cursor.0.len()) as u64;
        let mut header = Self {
            bytes,
            values,
            tensors: HashMap::new(),
        };
        // Another architecture is the better reason, whatever its tensors are.
        header.check_architecture()?;
        header.tensors = tensors?;
        header.locate_tensors(end, size)?;
        Ok(header)
    }

    pub fn string(&self, key: &str) -> Result<Option<&str>> {
        self.read(key, |kind, cursor| cursor.string_of(kind))
    }

    /// Also a boolean.
    pub fn whole(&self, key: &str) -> Result<Option<u32>> {
        self.read(key, |kind, cursor| cursor.whole_of(kind))
    }

    pub fn float(&self, key: &str) -> Result<Option<f32>> {
        self.read(key, |kind, cursor| {
            let number = f32::from_bits(cursor.word().ok().filter(|_| kind == FLOAT)?);
            (number.is_finite() && number > 0.0).then_some(number)
        })
    }

    pub fn strings(&self, key: &str) -> Result<Option<Vec<&str>>> {
        self.list(key, |kind, cursor| cursor.string_of(kind))
    }

    pub fn wholes(&self, key: &str) -> Result<Option<Vec<u32>>> {
        self.list(key, |kind, cursor| cursor.whole_of(kind))
    }

    /// For a key that a model cannot do without.
    pub fn need<'a, T>(
        &'a self,
        get: fn(&'a Self, &str) -> Result<Option<T>>,
        key: &str,
    ) -> Result<T> {
        get(self, key)?.ok_or_else(|| damaged(&format!("{key} is missing")))
    }

    fn list<'a, T>(
        &'a self,
        key: &str,
        item: impl Fn(u32, &mut Cursor<'a>) -> Option<T>,
    ) -> Result<Option<Vec<T>>> {
        self.read(key, |kind, cursor| {
            let kind = cursor.word().ok().filter(|_| kind == LIST)?;
            (0..cursor.count(LONGEST_LIST).ok()?)
                .map(|_| item(kind, cursor))
                .collect()
        })
    }

    fn read<'a, T>(
        &'a self,
        key: &str,
        value: impl Fn(u32, &mut Cursor<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(&at) = self.values.get(key) else {
            return Ok(None);
        };
        let cursor = &mut Cursor(&self.bytes[at..]);
        let found = value(cursor.word()?, cursor);
        (found.map(Some)).ok_or_else(|| damaged(&format!("{key} has an impossible value")))
    }

    fn check_architecture(&self) -> Result<()> {
        if self.whole("split.count")? > Some(1) {
            let advice = "it is one of several parts. Join them with llama-gguf-split --merge";
            return Err(Error::Unsupported(advice.into()));
        }
        match self.need(Self::string, "general.architecture")? {
            "llama" => Ok(()),
            other => Err(Error::Unsupported(format!(
                "its architecture is {other:.40}, not llama"
            ))),
        }
    }

    fn locate_tensors(&mut self, header_end: u64, size: u64) -> Result<()> {
        let alignment = self.whole("general.alignment")?.unwrap_or(32).max(1);
        let start = header_end.next_multiple_of(alignment.into());
        // The sum too, since tensors that overlap could stand for any amount of memory.
        let (mut end, mut sum) = (start, start);
        for tensor in self.tensors.values_mut() {
            tensor.offset = tensor.offset.saturating_add(start);
            end = end.max(tensor.offset.saturating_add(tensor.bytes));
            sum = sum.saturating_add(tensor.bytes);
        }
        match end.max(sum) {
            needed if needed <= size => Ok(()),
            needed => Err(damaged(&format!(
                "the file is cut short: it has {size} bytes, and its tensors need {needed}"
            ))),
        }
    }
}

fn damaged(cause: &str) -> Error {
    Error::Damaged(cause.to_owned())
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        let taken = (usize::try_from(length).ok()).and_then(|length| self.0.split_off(..length));
        taken.ok_or_else(|| damaged("the header is cut short, or has an impossible length in it"))
    }

    fn number(&mut self, bytes: u64) -> Result<u64> {
        let digits = self.take(bytes)?.iter().rev();
        Ok(digits.fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn word(&mut self) -> Result<u32> {
        Ok(self.number(4)? as u32)
    }

    fn count(&mut self, most: u64) -> Result<u64> {
        match self.number(8)? {
            count if count <= most => Ok(count),
            count => Err(damaged(&format!(
                "the header has an impossible count, {count}"
            ))),
        }
    }

    fn string(&mut self) -> Result<&'a str> {
        let length = self.number(8)?;
        str::from_utf8(self.take(length)?)
            .map_err(|_| damaged("the header has text that is not UTF-8"))
    }

    fn string_of(&mut self, kind: u32) -> Option<&'a str> {
        self.string().ok().filter(|_| kind == STRING)
    }

    fn whole_of(&mut self, kind: u32) -> Option<u32> {
        let bytes = width(kind).filter(|_| !matches!(kind, FLOAT | 12))?;
        self.number(bytes).ok()?.try_into().ok()
    }

    fn skip(&mut self, kind: u32) -> Result<()> {
        let (kind, count) = match kind {
            LIST => (self.word()?, self.count(LONGEST_LIST)?),
            single => (single, 1),
        };
        match (kind, width(kind)) {
            (_, Some(bytes)) => self.take(count * bytes).map(drop),
            (STRING, _) => (0..count).try_for_each(|_| self.string().map(drop)),
            _ => Err(damaged("the header has an unknown kind of value")),
        }
    }

    fn tensor(&mut self) -> Result<(String, TensorInfo)> {
        let name = format!("{:.100}", self.string()?);
        let impossible = || damaged(&format!("{name} has an impossible shape"));
        let rank = Some(self.word()?).filter(|rank| (1..=4).contains(rank));
        let sides = (0..rank.ok_or_else(impossible)?).map(|_| self.number(8));
        let mut shape = sides.collect::<Result<Vec<u64>>>()?;
        let encoding = Encoding::from_number(self.word()?)
            .map_err(|other| Error::Unsupported(format!("{name} is stored as {other}")))?;
        let (weights, size) = encoding.piece();
        let row = (shape[0] / weights as u64).checked_mul(size as u64);
        let bytes = (row.filter(|_| shape[0].is_multiple_of(weights as u64))).and_then(|row| {
            shape[1..]
                .iter()
                .try_fold(row, |bytes, &side| bytes.checked_mul(side))
        });
        shape.reverse();
        let info = TensorInfo {
            shape,
            encoding,
            bytes: bytes.ok_or_else(impossible)?,
            offset: self.number(8)?,
        };
        Ok((name, info))
    }
}

/// The bytes of a number or a boolean.
fn width(kind: u32) -> Option<u64> {
    match kind {
        0 | 1 | 7 => Some(1),
        2 | 3 => Some(2),
        4..=FLOAT => Some(4),
        10..=12 => Some(8),
        _ => None,
    }
}
