//! Gathers a table's rows into texts and answers.

use std::collections::{BTreeSet, HashMap};

use seat_core::{Layer, Text, name};

use super::{Cell, Row, Table, columns::Columns};
use crate::{
    Note, Place, ReadError,
    draft::{Draft, DraftAnswers, Item, same_words},
    formula,
};

impl Table {
    /// Labels in a table with no column of annotators go to one named after the file.
    pub fn into_draft(mut self, file_name: &str) -> Result<Draft, ReadError> {
        let mut notes = std::mem::take(&mut self.notes);
        let columns = Columns::of(&self, &mut notes)?;
        if columns.has_predictions {
            self.restore_formulas();
        }
        let mut reader = RowReader {
            columns: &columns,
            file_name,
            draft: Draft::default(),
            texts: HashMap::new(),
            repeats: HashMap::new(),
            differing: BTreeSet::new(),
            lines_without_text: Vec::new(),
        };
        for row in &self.rows {
            reader.read(row)?;
        }
        if columns.annotator.is_none() && !reader.draft.answers.is_empty() {
            notes.push(Note::AnnotatorFromFileName(file_name.to_owned()));
        }
        if let Some(&first_line) = reader.lines_without_text.first() {
            let count = reader.lines_without_text.len();
            notes.push(Note::RowsWithoutText { count, first_line });
        }
        if !reader.differing.is_empty() {
            let names = reader.differing.into_iter().cloned().collect();
            notes.push(Note::FirstOfSeveral(names));
        }
        Ok(Draft {
            notes,
            ..reader.draft
        })
    }

    fn restore_formulas(&mut self) {
        for cell in self.rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Cell::Text(text) = cell {
                *text = formula::restore(text).to_owned();
            }
        }
    }
}

/// What the rows of one text have in common, besides their question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Id(&'a str),
    /// Two respondents may write the same words, so one annotator's second row with these words
    /// is about a second text.
    Words {
        words: &'a str,
        respondent: Option<&'a str>,
        repeat: usize,
    },
}

type Key<'a> = (Identity<'a>, Option<&'a str>);

struct RowReader<'a> {
    columns: &'a Columns,
    file_name: &'a str,
    draft: Draft,
    /// Indexes into the draft's texts.
    texts: HashMap<Key<'a>, usize>,
    /// How many rows each annotator has had with the words of a first text.
    repeats: HashMap<(Key<'a>, Option<String>), usize>,
    differing: BTreeSet<&'a String>,
    lines_without_text: Vec<usize>,
}

impl<'a> RowReader<'a> {
    fn read(&mut self, row: &'a Row) -> Result<(), ReadError> {
        let place = Place::Line(row.line);
        let annotator = self.columns.annotator.and_then(|column| row.value(column));
        let text = self.text(row, annotator)?;
        let content = text.map_or("", |text| &self.draft.texts[text].1.content);
        let layers: Vec<_> = (self.columns.layers.iter())
            .filter_map(|&(layer, column)| Some((layer, items(row, column, layer, content)?)))
            .collect();
        if (layers.iter()).any(|(layer, items)| layer.takes_one_label() && items.len() > 1) {
            return Err(ReadError::SeveralSentiments(place));
        }
        let Some(text) = text else {
            self.lines_without_text.push(row.line);
            return (layers.is_empty().then_some(())).ok_or(ReadError::LabelsWithoutText(place));
        };
        let annotator = match (annotator, self.columns.annotator) {
            (Some(annotator), _) => annotator,
            _ if layers.is_empty() => return Ok(()),
            (None, None) => self.file_name,
            // Beside labels, `NA` is someone's initials.
            (None, Some(column)) => match row.text(column).trim() {
                "" => return Err(ReadError::LabelsWithoutAnnotator(place)),
                initials => initials,
            },
        };
        self.draft.answers.push(DraftAnswers {
            place,
            text,
            annotator: annotator.to_owned(),
            layers,
        });
        Ok(())
    }

    /// Finds or adds the row's text. A row may leave out the words of an id that came before.
    fn text(&mut self, row: &'a Row, annotator: Option<&str>) -> Result<Option<usize>, ReadError> {
        let (columns, place) = (self.columns, Place::Line(row.line));
        let [id, respondent, question] = [columns.id, columns.respondent, columns.question]
            .map(|column| column.and_then(|column| row.value(column)));
        let content = row.text(columns.text);
        let words = content.trim();
        let identity = id.map(Identity::Id).unwrap_or_else(|| {
            let nth = |repeat| Identity::Words {
                words,
                respondent,
                repeat,
            };
            let count = (self.repeats).entry(((nth(1), question), annotator.map(name::fold)));
            nth(*count.and_modify(|count| *count += 1).or_insert(1))
        });
        let index = match self.texts.get(&(identity, question)) {
            Some(&index) => index,
            None if words.is_empty() => return Ok(None),
            None => {
                let text = Text {
                    source_id: id.map(str::to_owned),
                    respondent: respondent.map(str::to_owned),
                    question: question.map(str::to_owned),
                    ..Text::new(content)
                };
                (self.texts).insert((identity, question), self.draft.texts.len());
                self.draft.texts.push((place, text));
                self.draft.texts.len() - 1
            }
        };
        let (_, text) = &mut self.draft.texts[index];
        if !words.is_empty() && !same_words(content, &text.content) {
            let id = id.unwrap_or_default().to_owned();
            return Err(ReadError::TwoTexts { place, id });
        }
        for (name, column) in &columns.metadata {
            match (row.value(*column), text.metadata.get(name)) {
                (Some(value), None) => drop(text.metadata.insert(name.clone(), value.to_owned())),
                (Some(value), Some(first)) if value != first => drop(self.differing.insert(name)),
                _ => {}
            }
        }
        Ok(Some(index))
    }
}

/// Nothing if the layer is not labelled.
fn items(row: &Row, column: usize, layer: Layer, text: &str) -> Option<Vec<Item>> {
    if let Cell::List(items) = row.cells.get(column)? {
        return Some(items.clone());
    }
    Some(match row.value(column)? {
        "[]" => Vec::new(),
        // A premise may have a semicolon of its own.
        cell if layer == Layer::Arguments && text.contains(cell) => Item::all([cell]),
        cell => Item::all(cell.split(';')),
    })
}
