//! Table 3 in the paper's layout, for the page and for LaTeX.

use seat_core::{AnnotatorId, method::Setting};
use seat_formats::sheet::{self, Sheet};
use serde::{Deserialize, Serialize};

use super::{contrasts::evidence, printed::Printed, wording::wrap};
use crate::{
    Cell, FEWEST_TEXTS, Method, Report, Row, SIGNIFICANCE, Standing, TEST_NAME, shots_name,
    shown_name,
};

/// What a printed page holds: the paper's columns with both controls, and its five annotators
/// with their mean.
const MOST_COLUMNS: usize = 7;
const MOST_BLOCKS: usize = 6;
const NAME_LETTERS: usize = 18;
pub const INCOMPLETE_MARK: &str = "†";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// What the prompt shows. There is at least one.
    pub columns: Vec<String>,
    /// One for each annotator, and then one for the mean of several.
    pub blocks: Vec<Block>,
    /// What bold, underlining and the dagger mean.
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    /// Absent for the mean.
    pub annotator: Option<AnnotatorId>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    /// One for each column, or one for all of them.
    pub entries: Vec<Option<Entry>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub method: Method,
    pub cell: Cell,
    /// The paper's text F1.
    pub printed: Option<f64>,
    /// [`Cell::against_best`], in words.
    pub against_best: Option<String>,
}

impl Table {
    pub(super) fn new(report: &Report, printed: Option<&Printed>) -> Self {
        let in_grid = |setting: &Setting| *setting != Setting::ZERO_SHOT;
        let is_present = |setting: &Setting| report.row(*setting).is_some();
        let mut settings = Vec::from_iter(Setting::every().filter(in_grid).filter(is_present));
        // Figure 1 has a group for each, in the paper's order.
        let mut columns = report.figures.by_information.groups.clone();
        settings.sort_by_key(|setting| setting.neighbours());

        let mut layout: Vec<(String, Vec<Option<&Row>>)> = Vec::new();
        for line in settings.chunk_by(|a, b| a.neighbours() == b.neighbours()) {
            let row =
                |name: &String| report.row(*line.iter().find(|&&one| shown_name(one) == *name)?);
            layout.push((shots_name(line[0]), columns.iter().map(row).collect()));
        }
        for row in &report.rows {
            let name = match row.method {
                Method::Setting(setting) if in_grid(&setting) => continue,
                Method::Setting(setting) => shots_name(setting),
                Method::Baseline(baseline) => baseline.title().to_owned(),
            };
            layout.push((name, vec![Some(row)]));
        }
        if columns.is_empty() {
            columns.push("Score".to_owned());
        }

        let people = &report.annotators;
        let places = (0..people.len()).map(Some);
        let block = |place: Option<usize>| Block {
            name: place.map_or("Mean", |place| &people[place].name).to_owned(),
            annotator: place.map(|place| people[place].id),
            lines: Vec::from_iter(layout.iter().map(|(name, rows)| Line {
                name: name.clone(),
                entries: (rows.iter().map(|&row| Some(entry(row?, place, printed)))).collect(),
            })),
        };
        Self {
            columns,
            blocks: (places.chain((people.len() > 1).then_some(None)).map(block)).collect(),
            key: key(report),
        }
    }

    /// One table, or as many as it takes for each to fit on a page.
    pub(super) fn to_latex(&self, report: &Report) -> String {
        let model = (report.record.as_ref()).map(|record| format!(" of {}", record.model.name));
        let mut caption = format!(
            "Text F1{} for each annotator, under the {} scoring rules, with {} of {} votes. {}",
            model.unwrap_or_default(),
            report.rules.name(),
            report.votes_needed,
            report.seeds.len(),
            self.key,
        );
        if report.is_stale {
            caption.push_str(" The annotations have changed since the run.");
        }
        let mut tables = Vec::new();
        for first in (0..self.columns.len()).step_by(MOST_COLUMNS) {
            for blocks in self.blocks.chunks(MOST_BLOCKS) {
                tables.push(self.sheet(&caption, blocks, first).to_latex());
                "Text F1, continued.".clone_into(&mut caption);
            }
        }
        tables.join("\n")
    }

    fn sheet(&self, caption: &str, blocks: &[Block], first_column: usize) -> Sheet {
        let columns = self.columns.iter().skip(first_column).take(MOST_COLUMNS);
        let header = ["Annotator", "Method"].into_iter();
        let mut sheet = Sheet::new(caption, header.chain(columns.map(String::as_str)));
        for block in blocks {
            sheet.rule();
            let mut name = wrap(&block.name, NAME_LETTERS, block.lines.len()).into_iter();
            for line in &block.lines {
                let name = name.next().unwrap_or_default();
                let figures = match &line.entries[..] {
                    [only] => vec![figure(only).spanning()],
                    entries => (entries.iter().skip(first_column).take(MOST_COLUMNS))
                        .map(figure)
                        .collect(),
                };
                sheet.push(
                    [name.into(), (&line.name).into()]
                        .into_iter()
                        .chain(figures),
                );
            }
        }
        sheet
    }
}

fn entry(row: &Row, place: Option<usize>, printed: Option<&Printed>) -> Entry {
    let printed = (printed.zip(row.method.setting())).and_then(|(printed, setting)| match place {
        Some(place) => printed.of_annotator(setting, place),
        None => printed.mean(setting),
    });
    let cell = place.map_or(&row.mean, |place| &row.annotators[place]);
    Entry {
        method: row.method,
        cell: cell.clone(),
        printed,
        against_best: (cell.against_best.is_some()).then(|| evidence(cell.against_best)),
    }
}

impl Entry {
    /// What follows its figure. The test is of text F1 alone.
    pub fn marks(&self, is_text_f1: bool) -> String {
        let marks = [
            (is_text_f1 && self.cell.standing == Standing::Better, "*"),
            (!self.cell.counts.is_complete(), INCOMPLETE_MARK),
        ];
        (marks.iter().filter(|(applies, _)| *applies))
            .map(|(_, mark)| *mark)
            .collect()
    }
}

fn figure(entry: &Option<Entry>) -> sheet::Cell {
    let Some(entry @ Entry { cell, .. }) = entry else {
        return sheet::Cell::default();
    };
    let score = (cell.scores).map_or("–".to_owned(), |f1| format!("{:.3}", f1.text.value));
    sheet::Cell::figure(score + &entry.marks(true))
        .bold(cell.standing == Standing::Best)
        .underlined(cell.standing == Standing::Tied)
}

fn key(report: &Report) -> String {
    let any = |has: fn(&Cell) -> bool| report.rows.iter().flat_map(Row::cells).any(has);
    let mut key = format!(
        "Bold: the best setting. Underlined: not significantly different from it, by a {TEST_NAME} \
         (α = {SIGNIFICANCE})."
    );
    if any(|cell| cell.standing == Standing::Better) {
        key.push_str(" *: significantly better than it.");
    }
    if any(|cell| cell.standing == Standing::Untested && cell.scores.is_some()) {
        key +=
            &format!(" A cell that shares fewer than {FEWEST_TEXTS} texts with it is not tested.");
    }
    if any(|cell| !cell.counts.is_complete()) {
        key += &format!(
            " {INCOMPLETE_MARK}: some texts lack replies, and are left out. Such a cell is the best only if none is complete."
        );
    }
    key
}
