//! Label Studio's exports. Its full JSON is made a table like its CSV: a row for each annotation,
//! with a column for each field of the task and each control.

use indexmap::IndexMap;
use seat_core::Layer;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Map, Value, json};

use super::{
    Table,
    json::{self, Fields, Objects},
    names::{key, role_of},
};
use crate::{
    Note, ReadError, Reason, Role,
    export::names::{ASSISTED, MODEL_LABELLED, NOTE, SKIPPED, SUMMARIES, UNSURE},
};

const KIND: &str = "Label Studio export";
/// The columns that its CSV and JSON-MIN add to the task's.
const BOOKKEEPING: [&str; 4] = ["annotationid", "leadtime", "createdat", "updatedat"];

#[derive(Deserialize)]
#[serde(expecting = "a task with `data`")]
struct Task {
    #[serde(default)]
    id: Value,
    data: Fields,
    #[serde(default, alias = "completions")]
    annotations: Vec<Annotation>,
    #[serde(default)]
    predictions: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Annotation {
    #[serde(default)]
    completed_by: Value,
    #[serde(default)]
    was_cancelled: bool,
    #[serde(default)]
    updated_at: Option<String>,
    #[serde(default)]
    result: Vec<Region>,
    /// This and what follows are in our own exports only.
    annotator: Option<String>,
    /// Early versions of Label Studio have a flag of this name.
    skipped: Option<Value>,
    suggestion_shown: Option<Vec<Layer>>,
    unsure: Option<bool>,
    note: Option<String>,
    model_labelled: Option<bool>,
}

impl Annotation {
    fn add_details(&self, fields: &mut Fields) {
        let details = [
            (SKIPPED, json!(self.skipped)),
            (ASSISTED, json!(self.suggestion_shown)),
            (UNSURE, json!(self.unsure)),
            (NOTE, json!(self.note)),
            (MODEL_LABELLED, json!(self.model_labelled)),
        ];
        let given = details.into_iter().filter(|(_, value)| !value.is_null());
        fields.extend(given.map(|(name, value)| (name.to_owned(), value)));
    }
}

/// A relation has no control.
#[derive(Deserialize)]
struct Region {
    from_name: Option<String>,
    #[serde(default)]
    value: Map<String, Value>,
}

pub(super) fn read(content: &str) -> Result<Table, ReadError> {
    let mut objects = Objects::new(KIND);
    let mut has_predictions = false;
    json::each_entry(content, "a Label Studio export", |place, task: Task| {
        has_predictions |= !task.predictions.is_empty();
        let data = task_fields(task.id, task.data);
        let mut latest = IndexMap::<String, Annotation>::new();
        for annotation in task.annotations {
            let rank = |one: &Annotation| (!one.was_cancelled, one.updated_at.clone());
            let name = (annotation.annotator.clone())
                .unwrap_or_else(|| annotator(&annotation.completed_by));
            if let Some(earlier) = latest.get(&name) {
                objects.table.tally.leave_out(place, Reason::Replaced);
                if rank(earlier) > rank(&annotation) {
                    continue;
                }
            }
            latest.insert(name, annotation);
        }
        if latest.is_empty() {
            return objects.push(place, data);
        }
        for (name, annotation) in latest {
            let mut fields = data.clone();
            if !name.is_empty() {
                fields.insert("annotator".to_owned(), name.into());
            }
            if annotation.annotator.is_some() {
                objects.table.is_exported = true;
                annotation.add_details(&mut fields);
            }
            add_controls(annotation, &mut fields, &mut objects);
            objects.push(place, fields)?;
        }
        Ok(())
    })?;
    (objects.table.notes).extend(has_predictions.then_some(Note::PredictionsLeftOut));
    Ok(objects.table)
}

/// An id among the data is the user's own, and goes before the task's.
fn task_fields(id: Value, data: Fields) -> Fields {
    let has_id = data.keys().any(|name| role_of(name) == Some(Role::Id));
    let id = (!has_id).then(|| ("id".to_owned(), id));
    let data = data.into_iter().map(|(name, value)| match role_of(&name) {
        Some(Role::Layer(_) | Role::Annotator) => (format!("data.{name}"), value),
        _ => (name, value),
    });
    id.into_iter().chain(data).collect()
}

/// A number in most exports, and an object in snapshots.
fn annotator(completed_by: &Value) -> String {
    let Value::Object(user) = completed_by else {
        return json::cell(completed_by.clone());
    };
    let field = |name| user.get(name).cloned().map(json::cell).unwrap_or_default();
    let name = format!("{} {}", field("first_name"), field("last_name"));
    let names = [name.trim().to_owned(), field("email"), field("id")];
    (names.into_iter().find(|name| !name.is_empty())).unwrap_or_default()
}

fn add_controls(annotation: Annotation, fields: &mut Fields, objects: &mut Objects) {
    if annotation.was_cancelled && annotation.annotator.is_none() {
        return fields.extend(Layer::ALL.map(|layer| (layer.to_string(), SKIPPED.into())));
    }
    let mut controls = IndexMap::<String, Vec<Value>>::new();
    for Region { from_name, value } in annotation.result {
        let Some(control) = from_name else { continue };
        let has_labels = ["choices", "labels", "taxonomy"].map(|kind| value.contains_key(kind));
        let summaries = (control == SUMMARIES).then_some(Role::Layer(Layer::Arguments));
        let (name, role) = match role_of(&control).or(summaries) {
            Some(role @ Role::Layer(layer)) => (layer.to_string(), role),
            role => (
                match role.is_some() || fields.contains_key(&control) {
                    true => format!("control.{control}"),
                    false => control,
                },
                [Role::LeftOut, Role::AnyLayer][usize::from(has_labels.contains(&true))],
            ),
        };
        let column = objects.column(&name);
        objects.table.hints.insert(column, role);
        controls.entry(name).or_default().push(value.into());
    }
    fields.extend((controls.into_iter()).map(|(name, regions)| (name, regions.into())));
}

/// Recognises its CSV, TSV and JSON-MIN, where a control is known by a list in one of its cells.
pub(super) fn recognise(table: &mut Table) {
    let keys = Vec::from_iter(table.header.iter().map(|name| key(name)));
    if !(BOOKKEEPING[..2].iter()).all(|name| keys.iter().any(|key| key == name)) {
        return;
    }
    table.kind = KIND;
    for (column, key) in keys.iter().enumerate() {
        let is_list = |cell: &str| {
            cell.starts_with(['{', '['])
                && [r#""choices""#, r#""labels""#, r#""taxonomy""#]
                    .iter()
                    .any(|kind| cell.contains(kind))
        };
        if BOOKKEEPING.contains(&key.as_str()) {
            table.hints.insert(column, Role::LeftOut);
        } else if role_of(key).is_none() && table.values(column).any(is_list) {
            table.hints.insert(column, Role::AnyLayer);
        }
    }
}
