//! Every figure of a report, for programs to read.

use seat_formats::sheet::{Cell, Sheet};
use serde_json::{Map, Value, json};

use crate::{Estimate, Figure, LayerReport, Measure, Report};

const COHEN_KAPPA: &str = "cohen_kappa";
const PREVALENCE: &str = "prevalence";
const LABEL_VARIANT: &str = "the label as yes or no";

impl Report {
    pub fn to_json(&self) -> Value {
        let layer = |report: &LayerReport| {
            let mut fields = report.to_json();
            fields["level"] = json!(self.level);
            fields["counts_assisted"] = json!(self.counts_assisted);
            fields["model_labelled"] = json!(self.model_labelled);
            (report.layer.key().to_owned(), fields)
        };
        Value::Object(self.layers.iter().map(layer).collect())
    }

    /// A row for each figure.
    pub fn to_csv(&self) -> String {
        let header = "layer level label annotator other_annotator measure variant texts value \
            low high undefined";
        let mut sheet = Sheet::new("", header.split(' '));
        let level = json!(self.level);
        for report in &self.layers {
            let layer = report.layer;
            let mut push = |about: [&str; 3], measure: [&str; 2], texts: usize, figure: Figure| {
                let place = [layer.key(), level.as_str().unwrap_or_default()];
                let words = place.into_iter().chain(about).chain(measure);
                let interval = figure.ok().and_then(|estimate| estimate.interval);
                let numbers = [
                    figure.ok().map(|estimate| estimate.value),
                    interval.map(|interval| interval.low),
                    interval.map(|interval| interval.high),
                ]
                .map(|number| number.map_or_else(Cell::default, |one| Cell::number(one, 6)));
                sheet.push(
                    (words.map(Cell::from).chain([Cell::figure(texts)]))
                        .chain(numbers)
                        .chain(figure.err().map(|reason| reason.name().into())),
                );
            };
            for &(measure, figure) in &report.figures {
                let measure = [measure.key(), measure.variant(layer)];
                push([""; 3], measure, report.texts, figure);
            }
            for label in &report.labels {
                for (key, figure) in [
                    (PREVALENCE, Ok(Estimate::bare(label.prevalence))),
                    (Measure::Kappa.key(), label.kappa),
                    (Measure::NominalAlpha.key(), label.alpha),
                ] {
                    let about = [&label.name, "", ""];
                    push(about, [key, LABEL_VARIANT], report.texts, figure);
                }
            }
            for pair in &report.pairs {
                let [first, second] = pair.people.map(|place| &*report.annotators[place]);
                let (about, f1) = (["", first, second], Measure::f1_for(layer));
                push(about, [f1.key(), f1.variant(layer)], pair.texts, pair.f1);
                let kappa = [COHEN_KAPPA, Measure::Kappa.variant(layer)];
                push(about, kappa, pair.texts, pair.cohen_kappa);
            }
        }
        sheet.to_csv()
    }
}

impl LayerReport {
    fn to_json(&self) -> Value {
        let labels = self.labels.iter().map(|label| {
            let figures = [
                (Measure::Kappa.key(), label.kappa),
                (Measure::NominalAlpha.key(), label.alpha),
            ];
            let fields = json!({"name": label.name, PREVALENCE: label.prevalence});
            with_figures(fields, figures)
        });
        let pairs = self.pairs.iter().map(|pair| {
            let figures = [
                (Measure::f1_for(self.layer).key(), pair.f1),
                (COHEN_KAPPA, pair.cohen_kappa),
            ];
            let names = pair.people.map(|place| &self.annotators[place]);
            with_figures(json!({"annotators": names, "texts": pair.texts}), figures)
        });
        let variants = (self.figures.iter())
            .map(|(measure, _)| (measure.key().to_owned(), json!(measure.variant(self.layer))));
        let fields = json!({
            "annotators": self.annotators,
            "texts": self.texts,
            "answers": self.answers,
            "left_out": self.left_out,
            "variants": Map::from_iter(variants),
            "labels": Vec::from_iter(labels),
            "pairs": Vec::from_iter(pairs),
        });
        let figures = self.figures.iter();
        with_figures(fields, figures.map(|&(one, figure)| (one.key(), figure)))
    }
}

fn with_figures(
    mut fields: Value,
    figures: impl IntoIterator<Item = (&'static str, Figure)>,
) -> Value {
    for (key, figure) in figures {
        fields[key] = json!(figure.ok().map(|estimate| estimate.value));
        match figure.map(|estimate| estimate.interval) {
            Ok(Some(interval)) => fields[format!("{key}_interval")] = json!(interval),
            Ok(None) => {}
            Err(reason) => fields[format!("{key}_reason")] = json!(reason.explanation()),
        }
    }
    fields
}
