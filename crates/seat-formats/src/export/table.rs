//! The columns of the long and the wide table.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use seat_core::{Answer, Codebook, LabelId, Layer, name};

use super::{
    Cells, ExportError, names,
    rows::{Row, Rows, Subject, quotes},
};
use crate::label_list;

pub(super) const MAX_CELLS: usize = 200_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A column for each layer.
    Long,
    /// A column for each label.
    Wide,
}

enum Columns<'a> {
    Id,
    Respondent,
    Question,
    Annotator,
    Text,
    Labels(Layer),
    Ticks(Ticks),
    Premises,
    Spans,
    Skipped,
    Conflict,
    Assisted,
    Unsure,
    Note,
    ModelLabelled,
    Metadata { key: &'a str, is_numeric: bool },
}

pub(super) fn write(
    rows: &Rows,
    layout: Layout,
    mut cells: impl Cells,
) -> Result<Vec<u8>, ExportError> {
    let columns = columns(rows, layout);
    let header = Vec::from_iter(columns.iter().flat_map(Columns::titles));
    if header.len().saturating_mul(rows.iter().count()) > MAX_CELLS {
        return Err(ExportError::TooManyCells);
    }
    cells.row(header.iter().map(String::as_str))?;
    for (subject, row) in rows.iter() {
        for columns in &columns {
            columns.write(rows, subject, row, &mut cells);
        }
        cells.end_row()?;
    }
    Ok(cells.finish())
}

/// A column that would be empty throughout is left out, unless scripts or imports count on it.
fn columns<'a>(rows: &Rows<'a>, layout: Layout) -> Vec<Columns<'a>> {
    let any =
        |holds: &dyn Fn(&Subject, &Row) -> bool| rows.iter().any(|(one, row)| holds(one, row));
    let mut columns = vec![Columns::Id];
    columns.extend(any(&|one, _| one.text.respondent.is_some()).then_some(Columns::Respondent));
    columns.extend(any(&|one, _| one.text.question.is_some()).then_some(Columns::Question));
    columns.extend([Columns::Annotator, Columns::Text]);
    let codebook = rows.project.codebook();
    for layer in Layer::ALL {
        if layer == Layer::Arguments {
            columns.push(Columns::Premises);
        } else if layout == Layout::Long || codebook.in_layer(layer).next().is_none() {
            columns.push(Columns::Labels(layer));
        } else if rows.project.uses_layer(layer) || any(&|_, row| row.answer(layer).is_some()) {
            columns.push(Columns::Ticks(Ticks::of(rows, layer)));
        }
    }
    columns.extend([Columns::Spans, Columns::Skipped]);
    let optional = [
        any(&|_, row| row.conflicts().next().is_some()).then_some(Columns::Conflict),
        any(&|_, row| row.assisted().next().is_some()).then_some(Columns::Assisted),
        any(&|_, row| row.remark.unsure).then_some(Columns::Unsure),
        any(&|_, row| !row.remark.note.is_empty()).then_some(Columns::Note),
        any(&|_, row| row.model_labelled).then_some(Columns::ModelLabelled),
    ];
    columns.extend(optional.into_iter().flatten());
    let mut metadata = BTreeMap::<&str, bool>::new();
    for (key, value) in rows.texts.iter().flat_map(|one| &one.text.metadata) {
        *metadata.entry(key).or_insert(true) &= is_plain_number(value);
    }
    columns.extend(
        (metadata.into_iter()).map(|(key, is_numeric)| Columns::Metadata { key, is_numeric }),
    );
    columns
}

/// Whether a spreadsheet gives these very digits back, which it does not for `007` or `1.50`.
fn is_plain_number(value: &str) -> bool {
    let is_exact = |number: f64| number.is_finite() && number.to_string() == value;
    value.len() <= f64::DIGITS as usize && value.parse().is_ok_and(is_exact)
}

impl Columns<'_> {
    fn titles(&self) -> Vec<String> {
        let title = match self {
            Self::Id => names::ID,
            Self::Respondent => names::RESPONDENT,
            Self::Question => names::QUESTION,
            Self::Annotator => names::ANNOTATOR,
            Self::Text => names::TEXT,
            Self::Labels(layer) => layer.key(),
            Self::Ticks(ticks) => return ticks.titles.clone(),
            Self::Premises => Layer::Arguments.key(),
            Self::Spans => names::SPANS,
            Self::Skipped => names::SKIPPED,
            Self::Conflict => names::CONFLICT,
            Self::Assisted => names::ASSISTED,
            Self::Unsure => names::UNSURE,
            Self::Note => names::NOTE,
            Self::ModelLabelled => names::MODEL_LABELLED,
            Self::Metadata { key, .. } => return vec![names::metadata_column(key)],
        };
        vec![title.to_owned()]
    }

    fn write(&self, rows: &Rows, subject: &Subject, row: &Row, cells: &mut impl Cells) {
        let text = subject.text;
        let premises = || {
            row.answer(Layer::Arguments)
                .map(|answer| quotes(answer, text))
        };
        match self {
            Self::Id => cells.text(&subject.id),
            Self::Respondent => cells.text(text.respondent.as_deref().unwrap_or_default()),
            Self::Question => cells.text(text.question.as_deref().unwrap_or_default()),
            Self::Annotator => cells.text(row.annotator.unwrap_or_default()),
            Self::Text => cells.text(&text.content),
            Self::Labels(layer) => {
                let list =
                    (row.answer(*layer)).map(|answer| label_list::write(&rows.names(answer)));
                cells.text(&list.unwrap_or_default());
            }
            Self::Ticks(ticks) => ticks.write(row.answer(ticks.layer), cells),
            Self::Premises => {
                let wordings = premises().map(|all| Vec::from_iter(all.iter().map(|one| one.text)));
                cells.text(
                    &wordings
                        .map(|all| label_list::join(&all))
                        .unwrap_or_default(),
                );
            }
            Self::Spans => {
                let json = premises().and_then(|all| serde_json::to_string(&all).ok());
                cells.text(&json.unwrap_or_default());
            }
            Self::Skipped => cells.text(&listed(row.skipped())),
            Self::Conflict => cells.text(&listed(row.conflicts())),
            Self::Assisted => cells.text(&listed(row.assisted())),
            Self::Unsure => cells.number(flag(row.annotator.map(|_| row.remark.unsure))),
            Self::Note => cells.text(&row.remark.note),
            Self::ModelLabelled => cells.number(flag(row.annotator.map(|_| row.model_labelled))),
            Self::Metadata { key, is_numeric } => {
                let value = text.metadata.get(*key).map_or("", String::as_str);
                match is_numeric {
                    true => cells.number(value),
                    false => cells.text(value),
                }
            }
        }
    }
}

fn listed(layers: impl Iterator<Item = Layer>) -> String {
    Vec::from_iter(layers.map(Layer::key)).join("; ")
}

fn flag(is_so: Option<bool>) -> &'static str {
    is_so.map_or("", |is_so| if is_so { "1" } else { "0" })
}

/// One layer's columns in the wide table: its labels as chosen, and then its categories.
struct Ticks {
    layer: Layer,
    titles: Vec<String>,
    /// The columns that each label makes 1.
    places: HashMap<LabelId, Vec<usize>>,
}

impl Ticks {
    /// A retired label that nobody gave has no column. Labels with one name share theirs.
    fn of(rows: &Rows, layer: Layer) -> Self {
        let codebook: &Codebook = rows.project.codebook();
        let is_given = |id| {
            let mut answers = rows.iter().filter_map(|(_, row)| row.answer(layer));
            answers.any(|answer| answer.labels().contains(&id))
        };
        let mut labels = codebook.outline(layer);
        labels.retain(|&(id, ..)| !codebook.is_retired(id) || is_given(id));
        let mut titles = IndexMap::new();
        let mut places = HashMap::<_, Vec<_>>::new();
        let mut add = |id, title: String| {
            let column = titles.entry(name::fold(&title));
            places.entry(id).or_default().push(column.index());
            column.or_insert(title);
        };
        for &(id, label, _) in &labels {
            add(id, names::label_column(layer, &label.name));
        }
        if labels.iter().any(|&(.., depth)| depth > 0) {
            for &(id, label, _) in &labels {
                let category = codebook.get(codebook.category_of(id)).unwrap_or(label);
                add(id, names::category_column(layer, &category.name));
            }
        }
        Self {
            layer,
            titles: titles.into_values().collect(),
            places,
        }
    }

    fn write(&self, answer: Option<&Answer>, cells: &mut impl Cells) {
        let mut ticks = vec![flag(answer.map(|_| false)); self.titles.len()];
        let given = answer.into_iter().flat_map(Answer::labels);
        for &column in given.filter_map(|label| self.places.get(label)).flatten() {
            ticks[column] = flag(Some(true));
        }
        ticks.into_iter().for_each(|tick| cells.number(tick));
    }
}
