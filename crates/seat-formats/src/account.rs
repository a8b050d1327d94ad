//! How a file was read, and what became of each of its rows.

use std::{collections::BTreeMap, fmt};

use seat_core::Layer;
use serde::{Deserialize, Serialize};

use crate::{Place, Role, wording::count_of};

/// For one file, or one sheet of a workbook.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub name: String,
    /// Such as "Qualtrics export".
    pub kind: String,
    /// The sheet's name and whether it is read, if its workbook has several.
    pub sheet: Option<(String, bool)>,
    pub columns: Vec<Column>,
    /// Whom the labels go to unless another is chosen, if no column names an annotator.
    pub annotator: Option<String>,
    /// Nothing if the import was refused first.
    pub rows: Option<Tally>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// The wording of a survey's question.
    pub question: Option<String>,
    pub guess: Role,
    pub role: Role,
    pub is_identifying: bool,
    /// The starts of its first different cells.
    pub samples: Vec<String>,
}

/// A label that the codebook did not have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnknownLabel {
    pub layer: Layer,
    pub name: String,
    pub uses: usize,
    /// A label with nearly this name.
    pub nearest: Option<String>,
}

/// Why a row gave the project nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    AboveHeader,
    Header,
    Blank,
    NoText,
    Repeat,
    AlreadyThere,
    Replaced,
    Withdrawn,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::AboveHeader => "above the header",
            Self::Header => "a repeat of the header",
            Self::Blank => "blank",
            Self::NoText => "without a text",
            Self::Repeat => "adding nothing to an earlier row",
            Self::AlreadyThere => "already in the project or an earlier file",
            Self::Replaced => "replaced by the same person's later annotation",
            Self::Withdrawn => "by a respondent who has withdrawn",
        })
    }
}

/// Every row but the header is either taken or left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// A row has several texts, which are counted one by one.
    pub counts_answers: bool,
    pub taken: usize,
    pub left_out: BTreeMap<Reason, Places>,
}

impl Tally {
    pub(crate) fn leave_out(&mut self, place: Place, reason: Reason) {
        let places = self.left_out.entry(reason).or_insert(Places {
            count: 0,
            first: place,
            runs: Vec::new(),
        });
        places.count += 1;
        let (_, number) = place.parts();
        match places.runs.last_mut() {
            Some((_, last)) if (*last..=*last + 1).contains(&number) => *last = number,
            _ => places.runs.push((number, number)),
        }
    }

    pub fn count_left_out(&self) -> usize {
        self.left_out.values().map(|places| places.count).sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let noun = if self.counts_answers { "answer" } else { "row" };
        let taken = count_of(self.taken, noun);
        match self.count_left_out() {
            0 => write!(formatter, "{taken} taken, none left out"),
            count => write!(formatter, "{taken} taken, {count} left out"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Places {
    pub count: usize,
    first: Place,
    /// Each has its first and its last number.
    runs: Vec<(usize, usize)>,
}

impl Places {
    /// Such as "Line 2–9, 14", which stops short after `most` of these runs.
    pub fn listed(&self, most: usize) -> String {
        let mut runs =
            Vec::from_iter(
                self.runs
                    .iter()
                    .take(most)
                    .map(|(first, last)| match first == last {
                        true => first.to_string(),
                        false => format!("{first}–{last}"),
                    }),
            );
        runs.extend((self.runs.len() > most).then(|| "…".to_owned()));
        format!("{} {}", self.first.parts().0, runs.join(", "))
    }
}
