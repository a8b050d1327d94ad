//! The paper's four figures, with their captions and numbers.

use seat_formats::wording::count_of;
use serde::{Deserialize, Serialize};

use super::{
    chart::{Chart, Group, Unit},
    table::INCOMPLETE_MARK,
};
use crate::{Bar, FEWEST_TEXTS, Figure, Report};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// As in the paper, from 1.
    pub number: usize,
    pub title: String,
    pub caption: String,
    /// All text in it is escaped.
    pub svg: String,
    /// The same as a table, whose rows start with their headings.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub(super) struct Subject<'a> {
    pub number: usize,
    pub figure: &'a Figure,
    title: &'static str,
    explanation: &'static str,
    groups: &'static str,
    unit: Unit,
}

/// Those that the report's settings can give.
pub(super) fn subjects(report: &Report) -> impl Iterator<Item = Subject<'_>> {
    let figures = &report.figures;
    let subjects = [
        Subject {
            number: 1,
            figure: &figures.by_information,
            title: "Text F1 by what the prompt shows",
            explanation: "The mean over annotators.",
            groups: "The prompt shows",
            unit: Unit::Score,
        },
        Subject {
            number: 2,
            figure: &figures.annotators_by_information,
            title: "Each annotator's text F1, by what the prompt shows",
            explanation: "Each point is the mean over the numbers of examples that were run.",
            groups: "Annotator",
            unit: Unit::Score,
        },
        Subject {
            number: 3,
            figure: &figures.annotators_by_shots,
            title: "Each annotator's text F1, by number of examples",
            explanation: "Each point is the mean over the paper's settings that were run, \
                          without controls.",
            groups: "Annotator",
            unit: Unit::Score,
        },
        Subject {
            number: 4,
            figure: &figures.change,
            title: "How much the predictions change from zero-shot",
            explanation: "The labels added or dropped, as a share of those that zero-shot \
                          predicts: the mean over texts and annotators, which can pass 100%.",
            groups: "The prompt shows",
            unit: Unit::Percent,
        },
    ];
    (subjects.into_iter()).filter(|subject| subject.bars().next().is_some())
}

impl Subject<'_> {
    pub fn draw(&self) -> Drawing {
        let chart = self.chart();
        let has_reference = chart.groups.iter().any(|group| group.reference.is_some());
        let mut columns = vec![self.groups.to_owned()];
        columns.extend(chart.series.iter().cloned());
        columns.extend(has_reference.then(|| chart.reference.clone()));
        let row = |group: &Group| {
            let points = (group.points.iter()).chain(has_reference.then_some(&group.reference));
            let figures = points.map(|point| point.map(|point| self.unit.write_estimate(point)));
            let figures = figures.map(Option::unwrap_or_default);
            [group.name.clone()].into_iter().chain(figures).collect()
        };
        Drawing {
            number: self.number,
            title: self.title.to_owned(),
            svg: chart.to_svg(),
            columns,
            rows: chart.groups.iter().map(row).collect(),
            caption: chart.description,
        }
    }

    fn bars(&self) -> impl Iterator<Item = &Bar> {
        self.figure.bars.iter().flatten().flatten()
    }

    fn chart(&self) -> Chart {
        let group = |(place, name): (usize, &String)| {
            let bars = &self.figure.bars[place];
            let is_complete = bars.iter().flatten().all(|bar| bar.is_complete);
            Group {
                name: format!("{name}{}", if is_complete { "" } else { INCOMPLETE_MARK }),
                points: (bars.iter().map(|bar| Some(bar.as_ref()?.estimate))).collect(),
                reference: self.figure.zero_shot.get(place).copied().flatten(),
            }
        };
        let y_title = match self.unit {
            Unit::Score => "Text F1",
            Unit::Percent => "Change from zero-shot",
        };
        Chart {
            title: self.title.to_owned(),
            description: self.caption(),
            y_title: y_title.to_owned(),
            unit: self.unit,
            series: self.figure.series.clone(),
            groups: self.figure.groups.iter().enumerate().map(group).collect(),
            reference: "Zero-shot".to_owned(),
        }
    }

    fn caption(&self) -> String {
        let has_interval = |bar: &Bar| bar.estimate.interval.is_some();
        let left_out = self.bars().map(|bar| bar.left_out).max().unwrap_or(0);
        let sentences = [
            (true, self.explanation.to_owned()),
            (
                self.bars().any(has_interval),
                "Whiskers are 95% bootstrap intervals over texts.".to_owned(),
            ),
            (
                !self.bars().all(has_interval),
                format!("A point from fewer than {FEWEST_TEXTS} texts has no interval."),
            ),
            (
                self.figure.zero_shot.iter().any(Option::is_some),
                "The dashed line is zero-shot.".to_owned(),
            ),
            (
                left_out > 0,
                format!(
                    "A point leaves out up to {} of a text and an annotator for which zero-shot \
                     predicts nothing.",
                    count_of(left_out, "pair")
                ),
            ),
            (
                !self.bars().all(|bar| bar.is_complete),
                format!("{INCOMPLETE_MARK}: some texts lack replies, and are left out."),
            ),
        ];
        let sentences = sentences.into_iter().filter(|(applies, _)| *applies);
        Vec::from_iter(sentences.map(|(_, sentence)| sentence)).join(" ")
    }
}
