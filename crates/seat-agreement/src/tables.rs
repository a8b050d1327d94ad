//! The report as tables, which a page, a terminal and LaTeX all show.

use std::collections::BTreeSet;

use seat_core::Layer;
use seat_formats::sheet::{Cell, Sheet, rounded};
use serde::{Deserialize, Serialize};

use crate::{Figure, LayerReport, Measure, Pair, Report, Undefined, notes};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tables {
    summary: Section,
    beside_published: Section,
    /// Every variant, each label, and each pair. Tables that would be empty are missing.
    pub layers: Vec<(Layer, Section)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub sheets: Vec<Sheet>,
    pub notes: Vec<String>,
}

/// Table 1 of the paper (arXiv 2510.01976), digit for digit.
fn published(layer: Layer) -> &'static str {
    match layer {
        Layer::Sentiment => "κ = 0.17",
        Layer::Emotions => "κ = 0.00365",
        Layer::Arguments => "F1 = 0.2447",
        Layer::Topics => "κ = 0.514",
        Layer::Values => "κ = 0.0144",
    }
}

impl Report {
    pub fn tables(&self) -> Tables {
        let layers = self.layers.iter().map(|one| (one.layer, one.section()));
        Tables {
            summary: self.summary(false),
            beside_published: self.summary(true),
            layers: layers.collect(),
        }
    }

    fn summary(&self, with_published: bool) -> Section {
        let header = [
            "Layer",
            "Texts",
            "Fleiss' κ",
            "Krippendorff's α",
            "Distance",
            "Pairwise F1",
        ];
        let mut summary = Sheet::new(self.method(), header);
        let mut reasons = BTreeSet::new();
        for report in &self.layers {
            let (alpha, distance) = report.fitting_alpha();
            let [kappa, alpha, f1] = [Measure::Kappa, alpha, Measure::f1_for(report.layer)]
                .map(|measure| report.figure(measure).expect("the layer has this measure"));
            reasons.extend([kappa, alpha, f1].into_iter().filter_map(Result::err));
            let row = [
                report.layer.title().into(),
                Cell::figure(report.texts),
                cell(kappa),
                cell(alpha),
                distance.into(),
                cell(f1),
            ];
            let printed = with_published.then(|| Cell::figure(published(report.layer)));
            summary.push(row.into_iter().chain(printed));
        }
        let mut notes: Vec<_> = reasons.into_iter().map(notes::explain).collect();
        if with_published {
            summary.header.push("Published".to_owned());
            notes.push(notes::PUBLISHED.to_owned());
        }
        let sheets = vec![summary];
        Section { sheets, notes }
    }
}

impl Tables {
    /// Table 1. Its caption states the method.
    pub fn summary(&self, with_published: bool) -> &Section {
        if with_published {
            &self.beside_published
        } else {
            &self.summary
        }
    }

    /// Table 1, and then each layer's tables.
    pub fn to_latex(&self, with_published: bool) -> String {
        let layers = self.layers.iter().map(|(_, section)| section);
        let mut tables = Vec::new();
        for Section { sheets, notes } in [self.summary(with_published)].into_iter().chain(layers) {
            let mut sheets = sheets.clone();
            if let Some(first) = sheets.first_mut() {
                first
                    .caption
                    .extend(notes.iter().flat_map(|note| [" ", note]));
            }
            tables.extend(sheets.iter().map(Sheet::to_latex));
        }
        tables.join("\n")
    }
}

impl LayerReport {
    /// The α that gives credit for a near miss, where the layer has one, and its distance.
    fn fitting_alpha(&self) -> (Measure, &'static str) {
        let graded = [
            (Measure::OrdinalAlpha, "ordinal"),
            (Measure::HammingAlpha, "Hamming"),
        ];
        let fits = |figure: Figure| figure != Err(Undefined::NoScale);
        (graded.into_iter())
            .find(|&(measure, _)| self.figure(measure).is_some_and(fits))
            .unwrap_or((Measure::NominalAlpha, "nominal"))
    }

    fn section(&self) -> Section {
        let f1 = Measure::f1_for(self.layer).title();
        let kappa = format!("Cohen's κ, {}", Measure::Kappa.variant(self.layer));
        let mut sheets = vec![
            self.variants(),
            self.by_label(),
            self.matrix(f1, |pair| cell(pair.f1)),
            self.matrix(&kappa, |pair| cell(pair.cohen_kappa)),
        ];
        if self.answers < self.texts * self.annotators.len() {
            sheets.push(self.matrix("Shared texts", |pair| Cell::figure(pair.texts)));
        }
        sheets.retain(|sheet| self.texts > 0 && !sheet.rows.is_empty());
        Section {
            sheets,
            notes: self.notes(),
        }
    }

    fn variants(&self) -> Sheet {
        let caption = format!("{}: every measure.", self.layer.title());
        let mut sheet = Sheet::new(caption, ["Measure", "Variant", "Agreement"]);
        for &(measure, figure) in &self.figures {
            let variant = measure.variant(self.layer);
            sheet.push([measure.title().into(), variant.into(), cell(figure)]);
        }
        sheet
    }

    fn by_label(&self) -> Sheet {
        let caption = format!("{}: each label in use, as yes or no.", self.layer.title());
        let header = ["Label", "Prevalence", "Fleiss' κ", "Krippendorff's α"];
        let mut sheet = Sheet::new(caption, header);
        for label in &self.labels {
            sheet.push([
                label.name.as_str().into(),
                Cell::figure(format!("{:.1}%", 100.0 * label.prevalence)),
                cell(label.kappa),
                cell(label.alpha),
            ]);
        }
        sheet
    }

    fn matrix(&self, title: &str, of: fn(&Pair) -> Cell) -> Sheet {
        let caption = format!("{}: {title}.", self.layer.title());
        let names = self.annotators.iter().map(String::as_str);
        let mut sheet = Sheet::new(caption, ["Annotator"].into_iter().chain(names.clone()));
        for (row, name) in names.enumerate().filter(|_| !self.pairs.is_empty()) {
            let cells = (0..self.annotators.len()).map(|column| {
                let people = [row.min(column), row.max(column)];
                match self.pairs.binary_search_by_key(&people, |pair| pair.people) {
                    Ok(place) => of(&self.pairs[place]),
                    Err(_) if row == column => Cell::default(),
                    Err(_) => cell(Err(Undefined::NoSharedText)),
                }
            });
            sheet.push([name.into()].into_iter().chain(cells));
        }
        sheet
    }
}

fn cell(figure: Figure) -> Cell {
    let estimate = match figure {
        Ok(estimate) => estimate,
        Err(reason) => return Cell::figure(reason.name()),
    };
    let interval = (estimate.interval)
        .map(|range| format!(" [{}, {}]", rounded(range.low, 3), rounded(range.high, 3)));
    Cell::figure(rounded(estimate.value, 3) + &interval.unwrap_or_default())
}
