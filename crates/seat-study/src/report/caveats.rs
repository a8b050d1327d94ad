//! What a reader must know before trusting the scores.

use seat_core::method::SAMPLES;

use super::{Counts, Report, Rules};

pub const STALE: &str = "The run is stale: the annotations are not those that it saw. Its replies \
                         are scored against the present ones.";

impl Report {
    /// Sentences on what makes the scores other than those of the whole study.
    pub fn warnings(&self) -> Vec<String> {
        let counts = &self.counts;
        let mut warnings = Vec::from_iter(self.is_stale.then(|| STALE.to_owned()));
        if !counts.is_complete() {
            let settings = self
                .rows
                .iter()
                .filter(|row| row.method.setting().is_some());
            let cells = settings.flat_map(|row| &row.annotators);
            warnings.push(format!(
                "Replies missing: {}. A text that lacks any is left out of its cell. Predictions \
                 left out: {} of {}. Incomplete cells: {} of {}.",
                counts.missing_replies,
                counts.missing_texts,
                counts.missing_texts + counts.scored,
                (cells.clone().filter(|cell| !cell.counts.is_complete())).count(),
                cells.count(),
            ));
        }
        if !self.absent_annotators.is_empty() {
            let names = self.absent_annotators.join(", ");
            warnings.push(format!("There are no replies for {names}."));
        }
        if self.record.is_none() && self.seeds.len() != SAMPLES {
            warnings.push(format!(
                "The replies do not say how they were run. Seeds found: {}, where the paper has \
                 {SAMPLES}. Votes needed: {}.",
                self.seeds.len(),
                self.votes_needed
            ));
        }
        if let Some(names) = self.settings_where(|of| 2 * of.off_list > of.mentions) {
            warnings.push(format!(
                "Most of what the replies name is not a label at this level, in {names}. Check the \
                 level, the codebook, letter case and a few replies."
            ));
        }
        if let Some(names) = self.settings_where(|of| 2 * of.unclosed > of.replies) {
            warnings.push(format!(
                "Most replies hold no closed list in {names}, so the score there says little about \
                 the setting. Small models need constrained decoding."
            ));
        }
        if let Some(names) = self.settings_where(|of| self.looks_copied(of)) {
            warnings.push(format!(
                "The model names most of the labels for a text in {names}, far more than the \
                 annotators do. It probably copies their list, which earns a score without reading \
                 the text."
            ));
        }
        warnings
    }

    /// Whether a cell predicts most labels, and over twice as many as people give.
    pub(crate) fn looks_copied(&self, counts: &Counts) -> bool {
        2 * counts.predicted > self.labels * counts.scored && counts.predicted > 2 * counts.given
    }

    fn settings_where(&self, applies: impl Fn(&Counts) -> bool) -> Option<String> {
        let rows = self.rows.iter().filter(|row| applies(&row.mean.counts));
        let names = Vec::from_iter(rows.filter_map(|row| Some(row.method.setting()?.to_string())));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// Sentences on what was left out or could not be read, in the ordinary course of things.
    pub fn remarks(&self) -> Vec<String> {
        let Counts {
            replies, mentions, ..
        } = self.counts;
        let fate = match self.rules {
            Rules::Default => "are dropped",
            Rules::Published => "are false positives if they get enough votes",
        };
        let off_list = format!("Listed items that are no label, and {fate}");
        let remarks = [
            (
                "Replies with no closed list, which cast no vote",
                self.counts.unclosed,
                format!(" of {replies}"),
            ),
            (&off_list, self.counts.off_list, format!(" of {mentions}")),
            (
                "Texts left out of a cell as too long for the model",
                self.counts.too_long,
                String::new(),
            ),
            (
                "Texts left out of a cell, since a suggestion was on screen",
                self.counts.assisted,
                String::new(),
            ),
            (
                "Texts left out of a cell, since the person gave them no values at this level",
                self.counts.unlabelled,
                String::new(),
            ),
        ];
        (remarks.iter().filter(|(_, count, _)| *count > 0))
            .map(|(what, count, of)| format!("{what}: {count}{of}."))
            .collect()
    }
}
