//! Gathers a table's rows into texts and answers.

use std::collections::{BTreeSet, HashMap};

use seat_core::{Codebook, EditError, MAX_TEXTS, Text, name};

use super::{
    Row, Table,
    columns::{self, Columns},
    exported,
    guess::has_predictions,
    label_studio, qualtrics, workbook,
};
use crate::{
    Account, Choices, Note, ReadError, Reason,
    draft::{Draft, DraftAnswers, DraftRow, same_words},
    formula,
};

impl Table {
    /// Labels in a table with no column of annotators go to `unnamed`, unless another is chosen.
    pub fn into_draft(
        mut self,
        unnamed: String,
        codebook: &Codebook,
        choices: &Choices,
        account: &mut Account,
    ) -> Result<Draft, ReadError> {
        qualtrics::recognise(&mut self);
        label_studio::recognise(&mut self);
        // A workbook's cells are typed, so its texts were written as they are.
        if has_predictions(&self) || (exported::is_table(&self) && self.kind != workbook::KIND) {
            self.restore_formulas();
        }
        if has_predictions(&self) {
            self.notes.push(Note::PredictionsLeftOut);
        }
        exported::recognise(&mut self);
        if self.rows.is_empty() {
            return Err(ReadError::NoTexts);
        }
        account.kind = self.kind.to_owned();
        account.columns = columns::describe(&mut self, codebook, choices);
        let columns = Columns::of(&self, &account.columns, codebook)?;
        if columns.annotator.is_none() && account.columns.iter().any(|one| one.role.holds_labels())
        {
            account.annotator = Some(unnamed.clone());
        }
        let chosen = choices.annotators.get(&unnamed);
        let mut draft = Draft {
            tally: std::mem::take(&mut self.tally),
            notes: std::mem::take(&mut self.notes),
            is_exported: self.is_exported,
            ..Draft::default()
        };
        draft.tally.counts_answers = columns.texts.len() > 1;
        let mut reader = RowReader {
            table: &self,
            columns: &columns,
            unnamed: chosen.unwrap_or(&unnamed),
            draft,
            texts: HashMap::new(),
            repeats: HashMap::new(),
            differing: BTreeSet::new(),
        };
        for row in &self.rows {
            if columns.texts.is_empty() {
                reader.read(row, None)?;
            }
            for &text in &columns.texts {
                reader.read(row, Some(text))?;
            }
        }
        let mut draft = reader.draft;
        if !reader.differing.is_empty() {
            let names = reader.differing.into_iter().map(str::to_owned).collect();
            draft.notes.push(Note::FirstOfSeveral(names));
        }
        let is_labelled = draft.rows.iter().any(DraftRow::is_labelled);
        if columns.annotator.is_none() && chosen.is_none() && is_labelled {
            draft.notes.push(Note::AnnotatorFromFileName(unnamed));
        }
        Ok(draft)
    }

    fn restore_formulas(&mut self) {
        for row in &mut self.rows {
            row.cells = row.cells.iter().map(formula::restore).collect();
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
/// Its position and name.
type TextColumn<'a> = Option<(usize, &'a str)>;

struct RowReader<'a> {
    table: &'a Table,
    columns: &'a Columns<'a>,
    unnamed: &'a str,
    draft: Draft,
    /// Indexes into the draft's texts.
    texts: HashMap<Key<'a>, usize>,
    /// How many rows each annotator has had with the words of a first text.
    repeats: HashMap<(Key<'a>, Option<String>), usize>,
    differing: BTreeSet<&'a str>,
}

impl<'a> RowReader<'a> {
    fn read(&mut self, row: &'a Row, column: TextColumn<'a>) -> Result<(), ReadError> {
        let place = row.place;
        let annotator = self.columns.annotator.and_then(|column| row.value(column));
        let text = self.text(row, column, annotator)?;
        let content = text.map_or("", |text| &self.draft.texts[text].1.content);
        let mut layers = self.columns.labels.read(row, content)?;
        let details = exported::details(row, &self.columns.details, &mut layers);
        let Some(text) = text else {
            self.draft.tally.leave_out(place, Reason::NoText);
            return (layers.is_empty().then_some(())).ok_or(ReadError::LabelsWithoutText(place));
        };
        let annotator = match (annotator, self.columns.annotator) {
            (Some(annotator), _) => Some(annotator),
            _ if layers.is_empty() => None,
            (None, None) => Some(self.unnamed),
            // Beside labels, `NA` is someone's initials.
            (None, Some(column)) => match row.text(column).trim() {
                "" => return Err(ReadError::LabelsWithoutAnnotator(place)),
                initials => Some(initials),
            },
        };
        let answers = annotator.map(|annotator| DraftAnswers {
            annotator: annotator.to_owned(),
            layers,
            details,
        });
        self.draft.rows.push(DraftRow {
            place,
            text,
            answers: answers.into_iter().collect(),
        });
        Ok(())
    }

    /// Finds or adds the row's text. A row may leave out the words of an id that came before.
    fn text(
        &mut self,
        row: &'a Row,
        column: TextColumn<'a>,
        annotator: Option<&str>,
    ) -> Result<Option<usize>, ReadError> {
        let (columns, place) = (self.columns, row.place);
        let [id, respondent, question] = [columns.id, columns.respondent, columns.question]
            .map(|column| column.and_then(|column| row.value(column)));
        // In a survey the row is a respondent, and the column a question.
        let asked = column.filter(|_| columns.texts.len() > 1 || self.table.questions.is_some());
        let question = asked.map(|(_, name)| name).or(question);
        let content = column.map_or("", |(column, _)| row.text(column));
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
        let is_reference = column.is_none() && id.is_some();
        let index = match self.texts.get(&(identity, question)) {
            Some(&index) => index,
            None if words.is_empty() && !is_reference => return Ok(None),
            None if self.texts.len() == MAX_TEXTS => {
                return Err(ReadError::at(place)(EditError::TooManyTexts));
            }
            None => {
                let mut text = Text {
                    source_id: id.map(str::to_owned),
                    respondent: respondent.map(str::to_owned),
                    question: question.map(str::to_owned),
                    ..Text::new(content)
                };
                if let Some((column, name)) = asked {
                    text.source_id = id.map(|id| format!("{id}_{name}"));
                    text.respondent = respondent.or(id).map(str::to_owned);
                    let wording = self.table.question(column).map(name::tidy);
                    (text.metadata)
                        .extend(wording.map(|one| (Text::QUESTION_TEXT.to_owned(), one)));
                }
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
        for &(column, name) in &columns.metadata {
            match (row.value(column), text.metadata.get(name)) {
                (Some(value), None) => drop(text.metadata.insert(name.into(), value.into())),
                (Some(value), Some(first)) if value != first => drop(self.differing.insert(name)),
                _ => {}
            }
        }
        Ok(Some(index))
    }
}
