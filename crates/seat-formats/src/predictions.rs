//! Predictions as CSV, with a row for each text and person.

use std::collections::HashMap;

use indexmap::IndexSet;
use seat_core::{AnnotatorId, LabelId, Layer, Project, Text, TextId};
use seat_learn::{Guesses, Query};

use crate::{
    export::{Cells, Csv},
    label_list,
};

pub(crate) const METHOD: &str = "method";
pub(crate) const LENS_COLUMNS: [&str; 2] = ["used_llama", "learned_from"];
pub(crate) const PROBABILITY_PREFIX: &str = "p_";

/// Not the layer's own name, under which a reader would take them for the person's labels.
pub(crate) fn predicted_column(layer: Layer) -> String {
    format!("predicted_{layer}")
}

/// What a text is called outside the project: its id in its source, or else its number from 1.
/// Empty if the text is not in the project.
pub fn outward_id(project: &Project, text: TextId) -> String {
    let texts = project.texts();
    (texts.get(text).and_then(|text| text.source_id.clone()))
        .or_else(|| Some((texts.index_of(text)? + 1).to_string()))
        .unwrap_or_default()
}

/// Lens's predictions, with a probability for each label. Texts and people that have left the
/// project get no row.
pub fn write_predictions<'a>(
    project: &Project,
    method: &str,
    predictions: impl IntoIterator<Item = (Query, &'a Guesses)>,
) -> Vec<u8> {
    let predictions: Vec<_> = predictions.into_iter().collect();
    let name = |id: &LabelId| Some(project.codebook().get(*id)?.name.as_str());
    let layers: IndexSet<_> = predictions.iter().map(|(query, _)| query.layer).collect();
    let labels: IndexSet<_> = (predictions.iter())
        .flat_map(|(_, guesses)| &guesses.labels)
        .filter_map(|id| Some((id, name(id)?)))
        .collect();
    let columns = (LENS_COLUMNS.map(str::to_owned).into_iter())
        .chain(layers.iter().copied().map(predicted_column))
        .chain((labels.iter()).map(|(_, name)| format!("{PROBABILITY_PREFIX}{name}")));
    let mut sheet = Sheet::new(project, method, columns);
    for (query, guesses) in &predictions {
        let places: HashMap<_, usize> = guesses.labels.iter().zip(0..).collect();
        for (text, guess) in &guesses.texts {
            let basis = [guess.used_llama.to_string(), guess.learned_from.to_string()];
            let chosen = (layers.iter()).map(|&layer| {
                (layer == query.layer).then(|| {
                    label_list::join(&Vec::from_iter(guess.chosen.iter().filter_map(name)))
                })
            });
            let probabilities = labels.iter().map(|(label, _)| {
                let probability = guess.probabilities.get(*places.get(label)?)?;
                Some(format!("{probability:.4}"))
            });
            let cells = chosen.chain(probabilities).map(Option::unwrap_or_default);
            sheet.add_row(query.annotator, *text, basis.into_iter().chain(cells));
        }
    }
    sheet.into_bytes()
}

/// Predictions that are only the names of labels, as the paper's method gives them.
pub fn write_predicted_names<'a>(
    project: &Project,
    method: &str,
    layer: Layer,
    predictions: impl IntoIterator<Item = (AnnotatorId, TextId, &'a [String])>,
) -> Vec<u8> {
    let mut sheet = Sheet::new(project, method, [predicted_column(layer)]);
    for (annotator, text, names) in predictions {
        sheet.add_row(
            annotator,
            text,
            [label_list::join(&Vec::from_iter(
                names.iter().map(String::as_str),
            ))],
        );
    }
    sheet.into_bytes()
}

type Origin = (&'static str, fn(&Text) -> Option<&str>);

/// Starts each row with the columns that say which text, person and method it is about.
struct Sheet<'a> {
    project: &'a Project,
    method: &'a str,
    origins: Vec<Origin>,
    csv: Csv,
}

impl<'a> Sheet<'a> {
    fn new(
        project: &'a Project,
        method: &'a str,
        columns: impl IntoIterator<Item = String>,
    ) -> Self {
        let mut origins: Vec<Origin> = vec![
            ("respondent", |text| text.respondent.as_deref()),
            ("question", |text| text.question.as_deref()),
        ];
        origins.retain(|(_, of)| project.texts().iter().any(|(_, text)| of(text).is_some()));
        let header: Vec<_> = (["id"].into_iter())
            .chain(origins.iter().map(|&(name, _)| name))
            .chain(["annotator", "text", METHOD])
            .collect();
        let mut sheet = Self {
            project,
            method,
            origins,
            csv: Csv::new(),
        };
        sheet.write(&header, columns);
        sheet
    }

    fn add_row(
        &mut self,
        annotator: AnnotatorId,
        id: TextId,
        cells: impl IntoIterator<Item = String>,
    ) {
        let project = self.project;
        let Some((annotator, text)) =
            (project.annotators().get(annotator)).zip(project.texts().get(id))
        else {
            return;
        };
        let id = outward_id(project, id);
        let subject: Vec<_> = ([id.as_str()].into_iter())
            .chain((self.origins.iter()).map(|(_, of)| of(text).unwrap_or_default()))
            .chain([&annotator.name, &text.content, self.method])
            .collect();
        self.write(&subject, cells);
    }

    fn write(&mut self, subject: &[&str], rest: impl IntoIterator<Item = String>) {
        let rest: Vec<_> = rest.into_iter().collect();
        let cells = (subject.iter().copied()).chain(rest.iter().map(String::as_str));
        self.csv.row(cells).expect("CSV has no limits");
    }

    fn into_bytes(self) -> Vec<u8> {
        self.csv.finish()
    }
}
