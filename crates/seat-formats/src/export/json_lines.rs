//! A line for each text and annotator.

use std::collections::BTreeMap;

use seat_core::Layer;
use serde::Serialize;

use super::rows::{Extras, Quote, Rows, quotes};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    respondent: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<&'a str>,
    text: &'a str,
    annotator: Option<&'a str>,
    sentiment: Option<Vec<&'a str>>,
    emotions: Option<Vec<&'a str>>,
    arguments: Option<Vec<Quote<'a>>>,
    topics: Option<Vec<&'a str>>,
    values: Option<Vec<&'a str>>,
    #[serde(flatten)]
    extras: Extras<'a>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    metadata: &'a BTreeMap<String, String>,
}

pub(super) fn write(rows: &Rows) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (subject, row) in rows.iter() {
        let text = subject.text;
        let names = |layer| row.answer(layer).map(|answer| rows.names(answer));
        let line = Line {
            id: &subject.id,
            respondent: text.respondent.as_deref(),
            question: text.question.as_deref(),
            text: &text.content,
            annotator: row.annotator,
            sentiment: names(Layer::Sentiment),
            emotions: names(Layer::Emotions),
            arguments: (row.answer(Layer::Arguments)).map(|answer| quotes(answer, text)),
            topics: names(Layer::Topics),
            values: names(Layer::Values),
            extras: row.extras(),
            metadata: &text.metadata,
        };
        serde_json::to_writer(&mut bytes, &line).expect("every key is a string");
        bytes.push(b'\n');
    }
    bytes
}
