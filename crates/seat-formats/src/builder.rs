//! Puts drafts into a project, finding or adding the annotators and labels that they name.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};
use seat_core::{
    Annotator, AnnotatorId, Answer, CellKey, EditError, Label, LabelId, Layer, MAX_TEXT_LENGTH,
    Premise, Project, Stamps, TextId, name,
};

use crate::{
    Import, MAX_NAMES, Note, Place, ReadError,
    draft::{Draft, DraftAnswers, Item},
    joining,
};

pub(crate) struct Builder<'a> {
    project: Project,
    stamps: &'a mut Stamps,
    /// By their spelling in the files, as are `labels`.
    annotators: HashMap<String, AnnotatorId>,
    labels: BTreeMap<Layer, HashMap<String, Vec<LabelId>>>,
    new_labels: BTreeMap<Layer, IndexMap<LabelId, String>>,
    /// The layers that keep the labels they started with.
    kept_layers: BTreeSet<Layer>,
    metadata: BTreeSet<String>,
    summaries: usize,
    notes: Vec<Note>,
}

impl<'a> Builder<'a> {
    /// A new project, whose labels the files may replace with their own.
    pub fn new(name: &str, stamps: &'a mut Stamps) -> Result<Self, EditError> {
        Ok(Self {
            kept_layers: BTreeSet::new(),
            ..Self::adding_to(Project::new(name, stamps)?, stamps)
        })
    }

    pub fn adding_to(project: Project, stamps: &'a mut Stamps) -> Self {
        Self {
            project,
            stamps,
            annotators: HashMap::new(),
            labels: BTreeMap::new(),
            new_labels: BTreeMap::new(),
            kept_layers: Layer::ALL.into(),
            metadata: BTreeSet::new(),
            summaries: 0,
            notes: Vec::new(),
        }
    }

    /// Returns the ids of the draft's texts, whether they were added or already there.
    pub fn add(&mut self, mut draft: Draft) -> Result<Vec<TextId>, ReadError> {
        self.notes.append(&mut draft.notes);
        let (known, reused_ids) = joining::find_texts(&self.project, &draft)?;
        if reused_ids > 0 {
            self.notes.push(Note::ReusedIds(reused_ids));
        }
        let mut new_texts = Vec::new();
        for ((place, text), known) in draft.texts.into_iter().zip(&known) {
            if text.content.chars().count() > MAX_TEXT_LENGTH {
                return Err(at(place)(EditError::TextTooLong));
            }
            if known.is_none() {
                self.metadata.extend(text.metadata.keys().cloned());
                new_texts.push(text);
            }
        }
        let (added, _) = self.project.add_texts(new_texts, self.stamps)?;
        let mut added = added.into_iter();
        let ids: Vec<_> = (known.into_iter())
            .filter_map(|known| known.or_else(|| added.next()))
            .collect();
        for answers in draft.answers {
            self.annotate(ids[answers.text], answers)?;
        }
        Ok(ids)
    }

    fn annotate(&mut self, text: TextId, answers: DraftAnswers) -> Result<(), ReadError> {
        let place = answers.place;
        let annotator = self.annotator(&answers.annotator, place)?;
        for (layer, items) in answers.layers {
            let key = CellKey {
                text,
                annotator,
                layer,
            };
            let answer = match layer {
                _ if items.is_empty() => Answer::NoneApplies,
                Layer::Arguments => self.premises(items, text),
                _ => self.labels(&items, layer, place)?,
            };
            match self.project.answer(key).filter(Answer::is_labelled) {
                Some(earlier) if earlier.agrees_with(&answer) => {}
                Some(_) => {
                    return Err(ReadError::TwoAnswers {
                        place,
                        annotator: answers.annotator,
                        layer,
                    });
                }
                None => drop((self.project.annotate(key, answer, self.stamps)).map_err(at(place))?),
            }
        }
        Ok(())
    }

    fn annotator(&mut self, spelling: &str, place: Place) -> Result<AnnotatorId, ReadError> {
        if let Some(&id) = self.annotators.get(spelling) {
            return Ok(id);
        }
        check_room(self.annotators.len(), "annotators", place)?;
        let id = match (self.project).add_annotator(Annotator::new(spelling), self.stamps) {
            Ok((id, _)) => id,
            Err(EditError::NameTaken(kept)) => {
                if kept != spelling {
                    let spelling = spelling.to_owned();
                    self.notes.push(Note::SameAnnotator { spelling, kept });
                }
                (self.project.find_annotator(spelling)).ok_or(EditError::Missing)?
            }
            Err(error) => return Err(at(place)(error)),
        };
        self.annotators.insert(spelling.to_owned(), id);
        Ok(id)
    }

    fn labels(&mut self, items: &[Item], layer: Layer, place: Place) -> Result<Answer, ReadError> {
        let mut labels = IndexSet::<LabelId>::new();
        for Item { wording, .. } in items {
            if let Some(seen) = self.labels.entry(layer).or_default().get(wording) {
                labels.extend(seen);
                continue;
            }
            let found = match self.find_labels(layer, wording) {
                Some(found) => found,
                None => vec![self.add_label(layer, wording, place)?],
            };
            let new_labels = self.new_labels.entry(layer).or_default();
            if found.iter().any(|id| !new_labels.contains_key(id)) {
                self.kept_layers.insert(layer);
            }
            labels.extend(&found);
            (self.labels.entry(layer).or_default()).insert(wording.clone(), found);
        }
        Ok(Answer::Labels(labels.into_iter().collect()))
    }

    /// The label of this name, or else known labels listed another way: `joy, pride` or `['joy']`.
    fn find_labels(&self, layer: Layer, spelling: &str) -> Option<Vec<LabelId>> {
        let find = |name: &str| self.project.codebook().find(layer, name);
        find(spelling).map(|id| vec![id]).or_else(|| {
            (spelling.split([',', '|', '\n']))
                .map(|part| find(part.trim_matches(['[', ']', '\'', '"', '.', ' '])))
                .collect()
        })
    }

    fn add_label(&mut self, layer: Layer, name: &str, place: Place) -> Result<LabelId, ReadError> {
        let new_labels = self.new_labels.entry(layer).or_default();
        check_room(new_labels.len(), layer.key(), place)?;
        let added = self.project.add_label(Label::new(layer, name), self.stamps);
        let (id, _) = added.map_err(at(place))?;
        new_labels.insert(id, name::tidy(name));
        Ok(id)
    }

    /// Offsets are believed only where the text has the quoted words.
    fn premises(&mut self, items: Vec<Item>, text: TextId) -> Answer {
        let text = (self.project.texts().get(text)).map_or("", |text| &text.content);
        let premises: Vec<_> = (items.into_iter())
            .map(|Item { wording, span }| {
                (span.and_then(|span| span.trimmed(text)))
                    .filter(|span| span.quote(text) == Some(&wording))
                    .map_or_else(|| Premise::from_wording(text, &wording), Premise::Span)
            })
            .collect();
        self.summaries += (premises.iter().filter(|premise| premise.span().is_none())).count();
        Answer::Premises(premises)
    }

    pub fn finish(self) -> Result<Import, EditError> {
        let Self {
            mut project,
            mut notes,
            ..
        } = self;
        for (layer, new_labels) in self.new_labels {
            let names: Vec<_> = new_labels.values().cloned().collect();
            if !self.kept_layers.contains(&layer) {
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
        if !self.metadata.is_empty() {
            notes.push(Note::Metadata(self.metadata.into_iter().collect()));
        }
        Ok(Import { project, notes })
    }
}

fn at(place: Place) -> impl Fn(EditError) -> ReadError {
    move |source| ReadError::At { place, source }
}

/// Each new name is compared with all the others, so a column of free text would take minutes.
fn check_room(count: usize, what: &'static str, place: Place) -> Result<(), ReadError> {
    match count < MAX_NAMES {
        true => Ok(()),
        false => Err(ReadError::TooManyNames { place, what }),
    }
}
