//! Puts drafts into a project, finding or adding the texts and annotators that they name.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;
use seat_core::{
    Annotation, Annotator, AnnotatorId, Answer, CellKey, EditError, LabelId, Layer,
    MAX_TEXT_LENGTH, Merge, Premise, Project, Records, Remark, Stamps, TextId,
};

use crate::{
    Choices, MAX_NAMES, Note, Place, Pooled, ReadError, Reason, Tally,
    codebook::CodebookSheet,
    draft::{Draft, DraftAnswers, Given, Item},
    export::names::AGREED,
    joining,
    labels::Labels,
};

/// The project that an import begins with.
pub(crate) enum Start<'a> {
    /// Its labels give way to the files' own.
    New(Project),
    /// From a file of the same import.
    Read(Project),
    Open(&'a Project),
}

pub(crate) struct Builder<'a> {
    project: Project,
    is_new: bool,
    /// The open project as it was, and what has been added to it.
    open: Option<(&'a Project, Records)>,
    stamps: &'a mut Stamps,
    /// By their spelling in the files.
    annotators: HashMap<String, AnnotatorId>,
    labels: Labels<'a>,
    metadata: BTreeSet<String>,
    summaries: usize,
    conflicts: usize,
    notes: IndexSet<Note>,
}

impl<'a> Builder<'a> {
    pub fn new(
        start: Start<'a>,
        notes: Vec<Note>,
        choices: &'a Choices,
        stamps: &'a mut Stamps,
    ) -> Self {
        let is_new = matches!(start, Start::New(_));
        let (project, open) = match start {
            Start::New(project) | Start::Read(project) => (project, None),
            Start::Open(open) => (open.clone(), Some((open, Records::default()))),
        };
        Self {
            project,
            is_new,
            open,
            stamps,
            annotators: HashMap::new(),
            labels: Labels::new(&choices.labels),
            metadata: BTreeSet::new(),
            summaries: 0,
            conflicts: 0,
            notes: notes.into_iter().collect(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn adopt(&mut self, sheet: &CodebookSheet) -> Result<(), ReadError> {
        let (changes, edit) = sheet.changes_to(&self.project, self.stamps)?;
        self.notes.extend(changes.into_iter().map(Note::Codebook));
        self.project.merge(edit.clone());
        self.record(edit);
        Ok(())
    }

    /// Returns the ids of the draft's texts, whether they were added or already there.
    pub fn add(&mut self, mut draft: Draft) -> Result<(Vec<TextId>, Tally), ReadError> {
        self.labels.has_exact_names = draft.is_exported;
        let (known, notes) = joining::find_texts(&self.project, &draft)?;
        self.notes.extend(draft.notes.into_iter().chain(notes));
        // Each text's id, or else why it has none.
        let mut ids = Vec::new();
        let (mut new_texts, mut new_places) = (Vec::new(), Vec::new());
        for ((place, text), known) in draft.texts.into_iter().zip(&known) {
            if text.content.chars().count() > MAX_TEXT_LENGTH {
                return Err(ReadError::at(place)(EditError::TextTooLong));
            }
            let is_withdrawn = known.is_none() && self.project.is_withdrawn(&text);
            if known.is_none() && !is_withdrawn && !text.content.is_empty() {
                self.metadata.extend(text.metadata.keys().cloned());
                new_places.push(ids.len());
                new_texts.push(text);
            }
            ids.push(known.ok_or([Reason::NoText, Reason::Withdrawn][usize::from(is_withdrawn)]));
        }
        let (added, change) = self.project.add_texts(new_texts, self.stamps)?;
        self.record(change);
        for (index, id) in new_places.into_iter().zip(added) {
            ids[index] = Ok(id);
        }
        let mut is_met = vec![false; ids.len()];
        for row in draft.rows {
            let is_first = !std::mem::replace(&mut is_met[row.text], true);
            let outcome = match ids[row.text] {
                Ok(text) => {
                    let mut adds = is_first && known[row.text].is_none();
                    for answers in row.answers {
                        adds |= self.annotate(text, answers, row.place)?;
                    }
                    let reason = known[row.text].map_or(Reason::Repeat, |_| Reason::AlreadyThere);
                    adds.then_some(()).ok_or(reason)
                }
                Err(reason) => Err(reason),
            };
            match outcome {
                Ok(()) => draft.tally.taken += 1,
                Err(reason) => draft.tally.leave_out(row.place, reason),
            }
        }
        Ok((ids.into_iter().flatten().collect(), draft.tally))
    }

    /// Whether that added anything.
    fn annotate(
        &mut self,
        text: TextId,
        answers: DraftAnswers,
        place: Place,
    ) -> Result<bool, ReadError> {
        let details = answers.details.map(|details| *details).unwrap_or_default();
        let (annotator, mut adds) =
            self.annotator(&answers.annotator, details.model_labelled, place)?;
        adds |= self
            .remark(text, annotator, details.remark)
            .map_err(ReadError::at(place))?;
        for (layer, given) in answers.layers {
            let key = CellKey {
                text,
                annotator,
                layer,
            };
            let answer = match given {
                Given::Skipped => Answer::Skipped,
                Given::Items(items) if items.is_empty() => Answer::NoneApplies,
                Given::Items(items) if layer == Layer::Arguments => self.premises(items, text),
                Given::Items(items) => self.labels(&items, layer, place)?,
            };
            let earlier = self.project.dated_answers(key);
            let is_labelled = earlier.iter().any(|(_, one)| one.is_labelled());
            if earlier.iter().any(|(_, one)| one.agrees_with(&answer))
                || (is_labelled && answer == Answer::Skipped)
            {
                continue;
            }
            self.summaries += (answer.premises().iter().filter(|one| one.span().is_none())).count();
            let was_there = |(open, _): &(&Project, _)| open.dated_answers(key) == earlier;
            let answer = Annotation {
                suggestion_shown: details.assisted.contains(&layer),
                answer,
            };
            let change = if !is_labelled {
                self.project.annotate(key, answer, self.stamps)
            } else if self.open.as_ref().is_some_and(was_there) {
                self.conflicts += 1;
                self.project.annotate_alongside(key, answer, self.stamps)
            } else {
                return Err(ReadError::TwoAnswers {
                    place,
                    annotator: answers.annotator,
                    layer,
                });
            };
            self.record(change.map_err(ReadError::at(place))?);
            adds = true;
        }
        Ok(adds)
    }

    /// Adds to the person's remark, so that an old export erases no later note. Says whether it did.
    fn remark(
        &mut self,
        text: TextId,
        annotator: AnnotatorId,
        new: Remark,
    ) -> Result<bool, EditError> {
        if new.is_empty() || annotator == AnnotatorId::AGREED {
            return Ok(false);
        }
        let old = self.project.remark(text, annotator);
        let note = match (old.note.contains(&new.note), new.note.contains(&old.note)) {
            (true, _) => old.note.clone(),
            (_, true) => new.note,
            _ => format!("{}\n{}", old.note, new.note),
        };
        let remark = Remark {
            note,
            unsure: old.unsure || new.unsure,
        };
        let adds = remark != old;
        if adds {
            let change = self
                .project
                .set_remark(text, annotator, remark, self.stamps)?;
            self.record(change);
        }
        Ok(adds)
    }

    /// With whether they are new.
    fn annotator(
        &mut self,
        spelling: &str,
        model_labelled: bool,
        at: Place,
    ) -> Result<(AnnotatorId, bool), ReadError> {
        if spelling.eq_ignore_ascii_case(AGREED) {
            return Ok((AnnotatorId::AGREED, false));
        }
        if let Some(&id) = self.annotators.get(spelling) {
            return Ok((id, false));
        }
        check_room(self.annotators.len(), "annotators", at)?;
        let added = (self.project).add_annotator(
            Annotator {
                model_labelled,
                ..Annotator::new(spelling)
            },
            self.stamps,
        );
        let is_new = added.is_ok();
        let id = match added {
            Ok((id, change)) => {
                self.record(change);
                id
            }
            Err(EditError::NameTaken(kept)) => {
                if kept != spelling {
                    let spelling = spelling.to_owned();
                    self.notes.insert(Note::SameAnnotator { spelling, kept });
                }
                (self.project.find_annotator(spelling)).ok_or(EditError::Missing)?
            }
            Err(error) => return Err(ReadError::at(at)(error)),
        };
        self.annotators.insert(spelling.to_owned(), id);
        Ok((id, is_new))
    }

    fn labels(&mut self, items: &[Item], layer: Layer, place: Place) -> Result<Answer, ReadError> {
        let mut labels = IndexSet::<LabelId>::new();
        for Item { wording, .. } in items {
            let (found, change) = (self.labels).find_or_add(
                (layer, wording),
                place,
                &mut self.project,
                self.stamps,
            )?;
            labels.extend(found);
            if let Some(change) = change {
                self.record(change);
            }
        }
        Ok(Answer::Labels(labels.into_iter().collect()))
    }

    /// Offsets are believed only where the project's text has the quoted words.
    fn premises(&self, items: Vec<Item>, text: TextId) -> Answer {
        let text = (self.project.texts().get(text)).map_or("", |text| &text.content);
        let premises = items.into_iter().map(|Item { wording, span }| {
            (span.filter(|span| span.quote(text) == Some(&wording)))
                .map_or_else(|| Premise::from_wording(text, &wording), Premise::Span)
        });
        Answer::Premises(premises.collect())
    }

    fn record(&mut self, change: Records) {
        if let Some((_, added)) = &mut self.open {
            added.merge(change);
        }
    }

    pub fn finish(self, mut texts_by_file: Vec<Vec<TextId>>) -> Result<Pooled, EditError> {
        let mut project = self.project;
        let mut notes = Vec::from_iter(self.notes);
        let unknown_labels = self.labels.finish(&mut project, self.is_new, &mut notes)?;
        notes.extend((self.summaries > 0).then_some(Note::Summaries(self.summaries)));
        notes.extend((self.conflicts > 0).then_some(Note::Conflicts(self.conflicts)));
        if !self.metadata.is_empty() {
            notes.push(Note::Metadata(self.metadata.into_iter().collect()));
        }
        for texts in &mut texts_by_file {
            // Another copy of a project may have removed some.
            texts.retain(|&text| project.texts().get(text).is_some());
        }
        Ok(Pooled {
            project,
            notes,
            texts_by_file,
            unknown_labels,
            added: self.open.map(|(_, added)| added),
        })
    }
}

/// Each new name is compared with all the others, so a column of free text would take minutes.
pub(crate) fn check_room(count: usize, what: &'static str, place: Place) -> Result<(), ReadError> {
    match count < MAX_NAMES {
        true => Ok(()),
        false => Err(ReadError::TooManyNames { place, what }),
    }
}
