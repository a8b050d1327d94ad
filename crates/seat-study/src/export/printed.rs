//! Table 3 as the paper prints it.

use seat_core::{Level, Project, PromptHash, method::Setting};

use crate::Report;

pub const PRINTED_CREDIT: &str = "Table 3 of “Taking a SEAT” (Dobrinoiu, Marcu, Homayounirad, \
    Siebert and Liscio, arXiv 2510.01976), for Llama-3.1-8B on the paper's data";

/// Tab-separated, in the paper's layout.
const TABLE: &str = include_str!("../../data/printed-table3.tsv");
const ANNOTATORS: [&str; 5] = [
    "Annotator_1",
    "Annotator_2",
    "Annotator_3",
    "Annotator_4",
    "Annotator_5",
];
/// Of the paper's 50 texts, joined by line breaks.
const TEXTS_HASH: PromptHash = PromptHash(0xe832_41ac_9905_01d0);

/// Which of the paper's annotators each of a report's is.
pub struct Printed(Vec<Option<usize>>);

impl Printed {
    /// Anyone may be called `Annotator_1`, so the texts must be the paper's too. Nothing was
    /// printed for the fine values.
    pub fn new(report: &Report, project: &Project) -> Option<Self> {
        let texts = Vec::from_iter(project.texts().iter().map(|(_, text)| &*text.content));
        let are_the_papers = PromptHash::of(&texts.join("\n")) == TEXTS_HASH;
        let place = |name: &str| ANNOTATORS.iter().position(|&one| one == name);
        let people = report.annotators.iter();
        (report.level == Level::Categories).then(|| {
            Self(Vec::from_iter(people.map(|person| {
                place(&person.name).filter(|_| are_the_papers)
            })))
        })
    }

    /// For the report's annotator in this place. One who is alone stands for its mean.
    pub fn of_annotator(&self, setting: Setting, place: usize) -> Option<f64> {
        match self.0[..] {
            [_] => self.mean(setting),
            _ => printed(setting, self.0[place]?),
        }
    }

    /// Over the report's annotators if they are all the paper's, and otherwise over its five.
    pub fn mean(&self, setting: Setting) -> Option<f64> {
        let own: Option<Vec<usize>> = self.0.iter().copied().collect();
        let people = own.unwrap_or_else(|| (0..ANNOTATORS.len()).collect());
        let sum: Option<f64> = people.iter().map(|&one| printed(setting, one)).sum();
        Some(sum? / people.len() as f64)
    }
}

fn printed(setting: Setting, annotator: usize) -> Option<f64> {
    let rows = TABLE.lines().skip(1);
    let mut cells = rows.flat_map(|row| row.split('\t').skip(2));
    // Each annotator's cells end with the baseline, which is the first of our settings.
    let count = Setting::ALL.len();
    let place = Setting::ALL.iter().position(|&one| one == setting)?;
    (cells
        .nth(annotator * count + (place + count - 1) % count)?
        .parse())
    .ok()
}
