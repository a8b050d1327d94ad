//! The JSON in which the paper's authors published their annotations.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};
use seat_core::{
    Annotator, AnnotatorId, Answer, CellKey, EditError, Label, LabelId, Layer, MAX_TEXT_LENGTH,
    Premise, Project, Stamps, Text, TextId, name,
};
use serde::Deserialize;
use serde_json::Value;

use crate::{Import, Note, ReadError};

/// Each annotator's cell, in the file's order. A missing or null cell was not labelled.
type Cells = Option<IndexMap<String, Option<String>>>;

#[derive(Deserialize)]
#[serde(expecting = "an entry with a `sentence`")]
struct Entry {
    sentence: String,
    sentiment: Cells,
    #[serde(alias = "emotions")]
    emotion: Cells,
    #[serde(alias = "arguments")]
    argument: Cells,
    #[serde(alias = "topics")]
    topic: Cells,
    values: Cells,
    #[serde(flatten)]
    other_fields: BTreeMap<String, Value>,
}

impl Entry {
    fn text(&self) -> Text {
        let mut metadata: BTreeMap<_, _> = (self.other_fields.iter())
            .filter(|(_, value)| !value.is_null())
            .map(|(field, value)| {
                (
                    field.clone(),
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned),
                )
            })
            .collect();
        Text {
            content: self.sentence.clone(),
            source_id: metadata.remove("id"),
            respondent: metadata.remove("respondent"),
            question: metadata.remove("question"),
            metadata,
        }
    }

    fn cells(&self) -> impl Iterator<Item = (Layer, &str, &str)> {
        let layers = [
            &self.sentiment,
            &self.emotion,
            &self.argument,
            &self.topic,
            &self.values,
        ];
        Layer::ALL
            .into_iter()
            .zip(layers)
            .flat_map(|(layer, cells)| {
                (cells.iter().flatten()).filter_map(move |(annotator, cell)| {
                    Some((layer, &**annotator, cell.as_deref()?))
                })
            })
    }
}

pub(crate) fn read(name: &str, content: &str, stamps: &mut Stamps) -> Result<Import, ReadError> {
    let entries: Vec<Entry> = serde_json::from_str(content)
        .map_err(|error| ReadError::from_json(&error, "a list of texts like the study's"))?;
    if entries.is_empty() {
        return Err(ReadError::NoTexts);
    }
    let is_too_long = |entry: &Entry| entry.sentence.chars().count() > MAX_TEXT_LENGTH;
    if let Some(index) = entries.iter().position(is_too_long) {
        return Err(ReadError::InEntry {
            entry: index + 1,
            source: EditError::TextTooLong,
        });
    }
    let mut project = Project::new(name, stamps)?;
    let (texts, _) = project.add_texts(entries.iter().map(Entry::text).collect(), stamps)?;
    let mut reader = Reader {
        project,
        stamps,
        annotators: HashMap::new(),
        labels: HashMap::new(),
        new_labels: BTreeMap::new(),
        layers_with_known_labels: BTreeSet::new(),
        summaries: 0,
        notes: Vec::new(),
    };
    for (index, (entry, text)) in entries.iter().zip(texts).enumerate() {
        reader.read_entry(index + 1, entry, text)?;
    }
    reader.finish()
}

struct Reader<'a> {
    project: Project,
    stamps: &'a mut Stamps,
    /// By their spelling in the file, as are `labels`.
    annotators: HashMap<String, AnnotatorId>,
    labels: HashMap<(Layer, String), LabelId>,
    new_labels: BTreeMap<Layer, IndexMap<LabelId, String>>,
    layers_with_known_labels: BTreeSet<Layer>,
    summaries: usize,
    notes: Vec<Note>,
}

impl Reader<'_> {
    fn read_entry(&mut self, number: usize, entry: &Entry, text: TextId) -> Result<(), ReadError> {
        let locate = |source| ReadError::InEntry {
            entry: number,
            source,
        };
        if entry.sentence.trim().is_empty() {
            return Err(ReadError::BlankEntry { entry: number });
        }
        for (layer, name, cell) in entry.cells() {
            let key = CellKey {
                text,
                annotator: self.annotator(name).map_err(locate)?,
                layer,
            };
            let answer = match layer {
                Layer::Arguments => self.premises(cell, &entry.sentence),
                _ => self.labels(cell, layer).map_err(locate)?,
            };
            let earlier = self.project.answer(key).filter(Answer::is_labelled);
            if earlier.is_some_and(|earlier| !earlier.agrees_with(&answer)) {
                return Err(ReadError::TwoAnswers {
                    entry: number,
                    annotator: name.into(),
                    layer,
                });
            }
            self.project
                .annotate(key, answer, self.stamps)
                .map_err(locate)?;
        }
        Ok(())
    }

    fn annotator(&mut self, spelling: &str) -> Result<AnnotatorId, EditError> {
        if let Some(&id) = self.annotators.get(spelling) {
            return Ok(id);
        }
        let id = match self
            .project
            .add_annotator(Annotator::new(spelling), self.stamps)
        {
            Ok((id, _)) => id,
            Err(EditError::NameTaken(kept)) => {
                self.notes.push(Note::SameAnnotator {
                    spelling: spelling.to_owned(),
                    kept,
                });
                self.project
                    .find_annotator(spelling)
                    .ok_or(EditError::Missing)?
            }
            Err(error) => return Err(error),
        };
        self.annotators.insert(spelling.to_owned(), id);
        Ok(id)
    }

    /// Labels are joined by commas.
    fn labels(&mut self, cell: &str, layer: Layer) -> Result<Answer, EditError> {
        let labels = (cell.split(',').filter(|item| !means_none(item)))
            .map(|item| self.label(layer, item.trim()))
            .collect::<Result<IndexSet<_>, _>>()?;
        Ok(if labels.is_empty() {
            Answer::NoneApplies
        } else {
            Answer::Labels(labels.into_iter().collect())
        })
    }

    fn label(&mut self, layer: Layer, spelling: &str) -> Result<LabelId, EditError> {
        let key = (layer, spelling.to_owned());
        if let Some(&id) = self.labels.get(&key) {
            return Ok(id);
        }
        let new_labels = self.new_labels.entry(layer).or_default();
        let id = match self.project.codebook().find(layer, spelling) {
            Some(id) => id,
            None => {
                let (id, _) = self
                    .project
                    .add_label(Label::new(layer, spelling), self.stamps)?;
                new_labels.insert(id, name::tidy(spelling));
                id
            }
        };
        if !new_labels.contains_key(&id) {
            self.layers_with_known_labels.insert(layer);
        }
        self.labels.insert(key, id);
        Ok(id)
    }

    /// Premises read `(first) AND (second)`, and may have brackets of their own.
    fn premises(&mut self, cell: &str, text: &str) -> Answer {
        let cell = cell.trim();
        let inner = cell
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        let premises: Vec<_> = (inner.unwrap_or(cell).split(") AND ("))
            .filter(|wording| !means_none(wording))
            .map(|wording| Premise::from_wording(text, wording.trim()))
            .collect();
        self.summaries += premises
            .iter()
            .filter(|premise| premise.span().is_none())
            .count();
        if premises.is_empty() {
            Answer::NoneApplies
        } else {
            Answer::Premises(premises)
        }
    }

    fn finish(self) -> Result<Import, ReadError> {
        let Self {
            mut project,
            mut notes,
            ..
        } = self;
        for (layer, new_labels) in self.new_labels {
            let names: Vec<_> = new_labels.values().cloned().collect();
            if !self.layers_with_known_labels.contains(&layer) {
                let unused: Vec<_> = (project.codebook().in_layer(layer).map(|(id, _)| id))
                    .filter(|id| !new_labels.contains_key(id))
                    .collect();
                for label in unused {
                    project.remove_label(label, None)?;
                }
                notes.push(Note::OwnLabelSet { layer, names });
            } else if !names.is_empty() {
                notes.push(Note::NewLabels { layer, names });
            }
        }
        if self.summaries > 0 {
            notes.push(Note::Summaries(self.summaries));
        }
        let fields: BTreeSet<_> = project
            .texts()
            .iter()
            .flat_map(|(_, text)| text.metadata.keys())
            .collect();
        if !fields.is_empty() {
            notes.push(Note::Metadata(fields.into_iter().cloned().collect()));
        }
        Ok(Import { project, notes })
    }
}

/// Unlike in a spreadsheet, an empty cell here means that none applies.
fn means_none(item: &str) -> bool {
    item.trim().is_empty() || item.trim().eq_ignore_ascii_case("none")
}
