//! The words that go with the figures.

use std::collections::BTreeSet;

use seat_core::{Level, scoring::FEWEST_TEXTS_TO_JUDGE};
use seat_formats::wording::count_of;

use crate::{LayerReport, Report, Undefined, sums::RESAMPLES};

pub const PUBLISHED: &str = "“Published” is Table 1 of “Taking a SEAT” as printed. It does not \
    follow exactly from the authors' public data under any variant tried, and the paper does not \
    say how it compares label sets or spans.";

impl Report {
    /// The variants in Table 1, and what counts.
    pub(crate) fn method(&self) -> String {
        let level = match self.level {
            Level::Categories => "Labels are compared by category, where they have one.",
            Level::Fine => "Labels are compared at the fine level.",
        };
        let assisted = if self.counts_assisted {
            "count"
        } else {
            "are left out"
        };
        let mut method = format!(
            "Agreement on the texts with two or more answers, with 95% intervals from {RESAMPLES} \
             bootstrap resamples of the texts. Fleiss' κ takes each label set as one category, and \
             weighs texts alike however many people answered them. F1 is the mean over pairs of \
             annotators: text F1 for labels, and word overlap pooled over texts for arguments, \
             where κ and α count each word as in or out of a premise. {level} Answers given with a \
             suggestion on screen {assisted}."
        );
        if !self.model_labelled.is_empty() {
            let count = self.model_labelled.len();
            method += &format!(" The answers of {count} of the annotators are model-labelled.");
        }
        method
    }
}

impl LayerReport {
    /// What was compared and what was not, and why a figure or an interval is missing.
    pub(crate) fn notes(&self) -> Vec<String> {
        let out = self.left_out;
        let counts = [
            (out.not_seen, "not seen"),
            (out.skipped, "skipped"),
            (out.conflicts, "in conflict"),
            (out.assisted, "given with a suggestion on screen"),
            (out.too_coarse, "with a category but no fine label"),
            (out.paraphrased, "with a paraphrased premise"),
            (out.unpaired, "alone on a text"),
        ];
        let counts: Vec<_> = (counts.iter().filter(|(count, _)| *count > 0))
            .map(|(count, why)| format!("{count} {why}"))
            .collect();
        let mut notes = Vec::new();
        if self.texts > 0 {
            let texts = count_of(self.texts, "text");
            notes.push(format!("{} answers on {texts}.", self.answers));
        }
        if !counts.is_empty() {
            notes.push(format!("Answers left out: {}.", counts.join(", ")));
        }

        let of_labels = self.labels.iter().flat_map(|one| [one.kappa, one.alpha]);
        let figures = (self.figures.iter().map(|&(_, figure)| figure)).chain(of_labels);
        if (figures.clone().flatten()).any(|estimate| estimate.interval.is_none()) {
            notes.push(if self.texts < FEWEST_TEXTS_TO_JUDGE {
                format!("Intervals take {FEWEST_TEXTS_TO_JUDGE} shared texts.")
            } else {
                "A figure without an interval, such as a rare label's, rests on too few texts."
                    .to_owned()
            });
        }
        let of_pairs = self.pairs.iter().flat_map(|one| [one.f1, one.cohen_kappa]);
        let reasons = figures.chain(of_pairs).filter_map(Result::err);
        notes.extend(BTreeSet::from_iter(reasons).into_iter().map(explain));
        notes
    }
}

pub fn explain(reason: Undefined) -> String {
    format!("“{}”: {}", reason.name(), reason.explanation())
}
