//! A study's results as they are read and published: on the page, and as files.

mod chart;
mod contrasts;
mod figures;
mod methods;
mod printed;
mod table;
mod tidy;
mod wording;

pub use contrasts::Comparison;
pub use figures::Drawing;
pub use printed::PRINTED_CREDIT;
use seat_core::{Project, method::Setting, study::Trial};
use serde::{Deserialize, Serialize};
pub use table::{Block, Entry, Line, Table};

use self::printed::Printed;
use crate::{Report, Rules, Scored, write_replies};

/// All that the page shows of a report, laid out and worded, so that it needs no logic of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub rules: Rules,
    pub seeds: usize,
    pub votes_needed: usize,
    pub warnings: Vec<String>,
    pub remarks: Vec<String>,
    pub table: Table,
    pub comparisons: Vec<Comparison>,
    /// Without one, no comparison tells the dimensions from the value labels.
    pub has_controls: bool,
    pub drawings: Vec<Drawing>,
    pub methods: String,
    pub exports: Vec<Export>,
}

impl Presentation {
    pub fn new(report: &Report, project: &Project) -> Self {
        Self {
            rules: report.rules,
            seeds: report.seeds.len(),
            votes_needed: report.votes_needed,
            warnings: report.warnings(),
            remarks: report.remarks(),
            table: Table::new(report, Printed::new(report, project).as_ref()),
            comparisons: contrasts::comparisons(report),
            has_controls: (report.contrasts.iter()).any(|one| one.against != Setting::ZERO_SHOT),
            drawings: figures::subjects(report).map(|one| one.draw()).collect(),
            methods: methods::paragraph(report, project),
            exports: Export::offered_by(report),
        }
    }
}

/// One file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Export {
    Table,
    /// By its number in the paper.
    Figure(usize),
    Methods,
    Scores,
    Contrasts,
    FigureNumbers,
    Labels,
    Predictions,
    Replies,
}

impl Export {
    /// Those that would not be empty.
    pub fn offered_by(report: &Report) -> Vec<Self> {
        let figures = Vec::from_iter(figures::subjects(report).map(|one| Self::Figure(one.number)));
        let mut exports = [&[Self::Table], &figures[..], &[Self::Methods, Self::Scores]].concat();
        exports.extend((!report.contrasts.is_empty()).then_some(Self::Contrasts));
        exports.extend((!figures.is_empty()).then_some(Self::FigureNumbers));
        exports.extend([Self::Labels, Self::Predictions, Self::Replies]);
        exports
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Table => "table-3.tex",
            Self::Figure(number) => return format!("figure-{number}.svg"),
            Self::Methods => "methods.txt",
            Self::Scores => "scores.csv",
            Self::Contrasts => "contrasts.csv",
            Self::FigureNumbers => "figures.csv",
            Self::Labels => "labels.csv",
            Self::Predictions => "predictions.csv",
            Self::Replies => "replies.jsonl",
        }
        .to_owned()
    }
}

/// A report, with all that it was made from.
pub struct Results<'a> {
    pub project: &'a Project,
    pub trials: &'a [Trial],
    pub scored: &'a Scored,
    pub report: &'a Report,
}

impl Results<'_> {
    /// Empty for a figure that the report cannot give.
    pub fn file(&self, export: Export) -> Vec<u8> {
        let (project, report) = (self.project, self.report);
        match export {
            Export::Table => Table::new(report, None).to_latex(report),
            Export::Figure(number) => (figures::subjects(report).find(|one| one.number == number))
                .map_or_else(String::new, |one| one.draw().svg),
            Export::Methods => methods::paragraph(report, project) + "\n",
            Export::Scores => tidy::scores(report).to_csv(),
            Export::Contrasts => tidy::contrasts(report).to_csv(),
            Export::FigureNumbers => tidy::figures(report).to_csv(),
            Export::Labels => tidy::labels(self).to_csv(),
            Export::Predictions => tidy::predictions(self).to_csv(),
            Export::Replies => return write_replies(project, self.trials, report.record.as_ref()),
        }
        .into_bytes()
    }
}
