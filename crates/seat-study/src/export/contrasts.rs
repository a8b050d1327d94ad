//! What the controls show, in words.

use seat_core::{
    method::{Dimensions, Setting},
    scoring::Interval,
};
use seat_formats::wording::{count_of, signed};
use serde::{Deserialize, Serialize};

use crate::{Contrast, Difference, Report, SIGNIFICANCE};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub question: String,
    /// For the mean over annotators.
    pub answer: String,
    pub evidence: String,
    /// Each annotator's name, answer and evidence, where there are several.
    pub annotators: Vec<Vec<String>>,
}

pub(super) fn comparisons(report: &Report) -> Vec<Comparison> {
    let comparison = |contrast: &Contrast| {
        let people = report.annotators.iter().zip(&contrast.annotators);
        let people = people.filter(|_| report.annotators.len() > 1);
        let is_copied = |setting| {
            (report.row(setting)).is_some_and(|row| report.looks_copied(&row.mean.counts))
        };
        let compared = contrast.annotators.iter().flatten().count();
        let caveats = [
            (!contrast.is_complete).then(|| {
                let everyone = count_of(report.annotators.len(), "annotator");
                format!(" Replies are missing, and this covers {compared} of {everyone}.")
            }),
            (is_copied(contrast.setting) || is_copied(contrast.against)).then(|| {
                " The model names most labels here, so this mainly compares lengths of lists."
                    .to_owned()
            }),
        ];
        let so_far = if contrast.is_complete { "" } else { ", so far" };
        Comparison {
            question: question(contrast.setting, contrast.against),
            answer: format!("{}{so_far}", answer(contrast.mean)),
            evidence: format!(
                "{} against {}: {}.{}",
                contrast.setting,
                contrast.against,
                evidence(contrast.mean),
                String::from_iter(caveats.into_iter().flatten())
            ),
            annotators: Vec::from_iter(people.map(|(person, &own)| {
                vec![person.name.clone(), answer(own).to_owned(), evidence(own)]
            })),
        }
    };
    report.contrasts.iter().map(comparison).collect()
}

/// A contrast is between `FS-k-all`, its two controls and zero-shot.
fn question(setting: Setting, against: Setting) -> String {
    let shown = (setting.dimensions(), setting.shows_example_values());
    let question = match (shown, against.dimensions()) {
        ((Dimensions::None, _), _) => "Do the examples' value labels help on their own",
        ((_, false), _) => "Do the four dimensions help without value labels",
        _ if against == Setting::ZERO_SHOT => "Do the dimensions and value labels help together",
        (_, Dimensions::None) => "Do the four dimensions add anything to the value labels",
        _ => "Do the value labels add anything to the four dimensions",
    };
    format!(
        "{question}, with {}?",
        count_of(setting.neighbours(), "example")
    )
}

fn answer(difference: Option<Difference>) -> &'static str {
    let tested = difference.and_then(|one| Some((one.p?, one.estimate.value)));
    match tested {
        None => "Too few texts to tell",
        Some((p, _)) if p > SIGNIFICANCE => "No clear difference",
        Some((_, gain)) if gain > 0.0 => "Yes",
        Some(_) => "No: the score falls",
    }
}

pub(super) fn evidence(difference: Option<Difference>) -> String {
    let Some(Difference { estimate, texts, p }) = difference else {
        return "no text is scored in both".to_owned();
    };
    let (gain, texts) = (signed(estimate.value, 3), count_of(texts, "text"));
    let mut evidence = format!("{gain} text F1 on {texts}");
    if let Some(Interval { low, high }) = estimate.interval {
        evidence += &format!(", 95% interval {} to {}", signed(low, 3), signed(high, 3));
    }
    match p {
        Some(p) if p < 0.001 => evidence + ", corrected p < 0.001",
        Some(p) => format!("{evidence}, corrected p = {p:.3}"),
        None => evidence,
    }
}
