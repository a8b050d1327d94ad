//! The data of the paper's four figures.

use std::ops::Range;

use seat_core::{method::Setting, scoring::Outcome};

use super::{Scored, sheet::Sheet};
use crate::{
    Bar, Figure, Figures, shots_name, shown_name,
    statistics::{Resamples, Sampled},
};

/// A setting's number for one person.
struct Part {
    sampled: Option<Sampled>,
    is_complete: bool,
    left_out: usize,
}

/// Settings, each with a part for every annotator.
type Measured = Vec<(Setting, Vec<Part>)>;

impl Scored {
    pub(super) fn figures(&self, resamples: &Resamples) -> Figures {
        let mut scores: Measured = (self.settings())
            .map(|(setting, sheets)| {
                let parts = sheets.iter().map(|sheet| text_f1(sheet, resamples));
                (setting, parts.collect())
            })
            .collect();
        let zero_shot =
            Vec::from_iter(scores.extract_if(.., |(one, _)| *one == Setting::ZERO_SHOT));
        let changes: Measured = (self
            .settings()
            .filter(|(one, _)| *one != Setting::ZERO_SHOT))
        .filter_map(|(setting, sheets)| {
            let pairs = sheets.iter().zip(self.sheets(Setting::ZERO_SHOT.into())?);
            let parts = pairs.map(|(sheet, zero_shot)| change(sheet, zero_shot, resamples));
            Some((setting, parts.collect()))
        })
        .collect();
        let line = |people| bar(&zero_shot, |_| true, people).map(|bar| bar.estimate);

        let everyone = 0..self.annotators.len();
        let by_information = |measured: &Measured, line: Option<_>| {
            let (groups, series) = (informations(measured), shots(measured));
            let bars = |group: &String| {
                let of = |series: &String| {
                    let fits = |one| shown_name(one) == *group && shots_name(one) == *series;
                    bar(measured, fits, everyone.clone())
                };
                series.iter().map(of).collect()
            };
            Figure {
                bars: groups.iter().map(bars).collect(),
                zero_shot: vec![line; groups.len()],
                groups,
                series,
            }
        };
        let by_annotator =
            |measured: &Measured, series: Vec<String>, name: fn(Setting) -> String| {
                let people =
                    || (everyone.clone().filter(|_| !series.is_empty())).map(|one| one..one + 1);
                let bars = |person: Range<usize>| {
                    let of =
                        |series: &String| bar(measured, |one| name(one) == *series, person.clone());
                    series.iter().map(of).collect()
                };
                Figure {
                    groups: (people().map(|one| self.annotators[one.start].name.clone())).collect(),
                    bars: people().map(bars).collect(),
                    zero_shot: people().map(line).collect(),
                    series: series.clone(),
                }
            };
        Figures {
            by_information: by_information(&scores, line(everyone.clone())),
            annotators_by_information: by_annotator(&scores, informations(&scores), shown_name),
            annotators_by_shots: {
                scores.retain(|(setting, _)| Setting::ALL.contains(setting));
                by_annotator(&scores, shots(&scores), shots_name)
            },
            change: by_information(&changes, None),
        }
    }
}

fn text_f1(sheet: &Sheet, resamples: &Resamples) -> Part {
    let each = (sheet.rows.iter().copied()).zip(sheet.outcomes.iter().map(Outcome::f1));
    Part {
        sampled: resamples.mean(&Vec::from_iter(each)),
        is_complete: sheet.counts.is_complete(),
        left_out: 0,
    }
}

/// |A △ B| / |A|, which is undefined where zero-shot's A is empty.
fn change(sheet: &Sheet, zero_shot: &Sheet, resamples: &Resamples) -> Part {
    let (mut changes, mut left_out) = (Vec::new(), 0);
    for (row, before, after) in zero_shot.shared(sheet) {
        let changed = before.predicted.symmetric_difference(&after.predicted);
        match before.predicted.len() {
            0 => left_out += 1,
            size => changes.push((row, changed.count() as f64 / size as f64)),
        }
    }
    Part {
        sampled: resamples.mean(&changes),
        is_complete: sheet.counts.is_complete() && zero_shot.counts.is_complete(),
        left_out,
    }
}

/// The mean over some people and the settings that fit.
fn bar(measured: &Measured, fits: impl Fn(Setting) -> bool, people: Range<usize>) -> Option<Bar> {
    let chosen = || measured.iter().filter(|(setting, _)| fits(*setting));
    let parts = || chosen().flat_map(|(_, parts)| &parts[people.clone()]);
    Some(Bar {
        estimate: Sampled::mean(parts().filter_map(|part| part.sampled.as_ref()))?.estimate(),
        settings: chosen().map(|(setting, _)| *setting).collect(),
        is_complete: parts().all(|part| part.is_complete),
        left_out: parts().map(|part| part.left_out).sum(),
    })
}

fn informations(measured: &Measured) -> Vec<String> {
    names(measured, shown_name)
}

fn shots(measured: &Measured) -> Vec<String> {
    names(measured, shots_name)
}

/// Those that the settings have, in the paper's order.
fn names(measured: &Measured, name: fn(Setting) -> String) -> Vec<String> {
    let mut present = Vec::from_iter(measured.iter().map(|(setting, _)| name(*setting)));
    present.sort_by_cached_key(|one| Setting::every().position(|setting| name(setting) == *one));
    present.dedup();
    present
}
