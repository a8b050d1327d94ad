//! Tasks as Label Studio imports them.

use indexmap::IndexMap;
use seat_core::{Layer, Text};
use serde::Serialize;

use super::{
    names,
    rows::{Extras, Quote, Row, Rows, Subject, quotes},
};

#[derive(Serialize)]
struct Task<'a> {
    data: IndexMap<String, &'a str>,
    annotations: Vec<Annotation<'a>>,
}

#[derive(Serialize)]
struct Annotation<'a> {
    /// Not `completed_by`: Label Studio refuses a file that names anyone without an account there.
    annotator: &'a str,
    was_cancelled: bool,
    ground_truth: bool,
    result: Vec<Region<'a>>,
    #[serde(flatten)]
    extras: Extras<'a>,
}

#[derive(Serialize)]
struct Region<'a> {
    /// Regions that share an id, or have none, are taken for one.
    id: String,
    from_name: &'static str,
    to_name: &'static str,
    #[serde(flatten)]
    value: Value<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
enum Value<'a> {
    Choices {
        choices: Vec<&'a str>,
    },
    Labels {
        #[serde(flatten)]
        quote: Quote<'a>,
        labels: [&'static str; 1],
    },
    TextArea {
        text: Vec<&'a str>,
    },
}

pub(super) fn write(rows: &Rows) -> Vec<u8> {
    let mut bytes = b"[".to_vec();
    for (index, subject) in rows.texts.iter().enumerate() {
        bytes.extend(if index == 0 { "\n" } else { ",\n" }.bytes());
        serde_json::to_writer(&mut bytes, &task(rows, subject)).expect("every key is a string");
    }
    bytes.extend(b"\n]\n");
    bytes
}

fn task<'a>(rows: &Rows<'a>, subject: &'a Subject) -> Task<'a> {
    let text = subject.text;
    let origin = [
        (names::ID, Some(&subject.id)),
        (names::RESPONDENT, text.respondent.as_ref()),
        (names::QUESTION, text.question.as_ref()),
        (names::TEXT, Some(&text.content)),
    ];
    let metadata =
        (text.metadata.iter()).map(|(key, value)| (names::metadata_column(key), &**value));
    let annotation = |row: &'a Row| {
        let result = regions(rows, row, text);
        Some(Annotation {
            annotator: row.annotator?,
            was_cancelled: result.is_empty() && row.skipped().next().is_some(),
            ground_truth: row.annotator == Some(names::AGREED),
            result,
            extras: row.extras(),
        })
    };
    Task {
        data: (origin.into_iter())
            .filter_map(|(name, value)| Some((name.to_owned(), value?.as_str())))
            .chain(metadata)
            .collect(),
        annotations: subject.rows.iter().filter_map(annotation).collect(),
    }
}

/// An empty list says that none applies.
fn regions<'a>(rows: &Rows<'a>, row: &'a Row, text: &'a Text) -> Vec<Region<'a>> {
    let mut values = Vec::new();
    for layer in Layer::ALL {
        let Some(answer) = row.answer(layer) else {
            continue;
        };
        if layer != Layer::Arguments {
            let choices = rows.names(answer);
            values.push((layer.key(), Value::Choices { choices }));
            continue;
        }
        let (spans, summaries): (Vec<_>, Vec<_>) =
            (quotes(answer, text).into_iter()).partition(|quote| quote.start.is_some());
        if spans.is_empty() || !summaries.is_empty() {
            let text = summaries.iter().map(|summary| summary.text).collect();
            values.push((names::SUMMARIES, Value::TextArea { text }));
        }
        let labels = ["premise"];
        values.extend(
            (spans.into_iter()).map(|quote| (layer.key(), Value::Labels { quote, labels })),
        );
    }
    let region = |(number, (from_name, value))| Region {
        id: format!("r{number}"),
        from_name,
        to_name: names::TEXT,
        value,
    };
    (1..).zip(values).map(region).collect()
}
