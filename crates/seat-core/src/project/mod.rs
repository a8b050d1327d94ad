//! A project, and the questions that can be asked of it.

mod addition;
mod check;
mod codebook;
mod edit;
mod progress;
mod search;
mod team;
mod withdrawal;

use std::sync::OnceLock;

pub use addition::Addition;
pub use check::Flaw;
pub use edit::{EditError, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_TEXTS, checked_name};
pub use progress::{Progress, Status};

use crate::{
    Annotator, AnnotatorId, Answer, Cell, CellKey, Codebook, Details, EmbedderChoice, LabelId,
    Layer, Level, Merge, ProjectId, Records, Register, Roster, Stamps, Text, TextId, Timestamp,
    name,
};

/// A codebook, texts, annotators and their annotations.
#[derive(Clone, Debug)]
pub struct Project {
    id: ProjectId,
    records: Records,
    tally: OnceLock<progress::Tally>,
    workloads: OnceLock<team::Workloads>,
    search_index: OnceLock<search::Index>,
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.records == other.records
    }
}

impl Project {
    /// An empty project with the paper's codebook.
    pub fn new(name: &str, stamps: &mut Stamps) -> Result<Self, EditError> {
        Self::with_paper_labels(name, |_| true, stamps)
    }

    /// An empty project that has the paper's labels in some layers only.
    pub fn with_paper_labels(
        name: &str,
        in_layer: impl Fn(Layer) -> bool,
        stamps: &mut Stamps,
    ) -> Result<Self, EditError> {
        let records = Records {
            details: Register::new(
                Details {
                    name: edit::checked_name(name)?,
                },
                stamps,
            ),
            labels: Codebook::paper_in(&in_layer, stamps),
            ..Records::default()
        };
        Ok(Self::from_records(stamps.next_id(), records))
    }

    /// Records from outside the program should then pass [`Project::check`].
    pub fn from_records(id: ProjectId, records: Records) -> Self {
        Self {
            id,
            records,
            tally: OnceLock::new(),
            workloads: OnceLock::new(),
            search_index: OnceLock::new(),
        }
    }

    pub fn into_records(self) -> Records {
        self.records
    }

    /// Takes in an edit made elsewhere, or a whole other copy.
    pub fn merge(&mut self, records: Records) {
        if !records.has_only_annotations() || !records.assignments.is_empty() {
            self.workloads.take();
        }
        if !records.texts.has_no_entries() {
            self.search_index.take();
        }
        // So a project that arrives in pieces is counted with them, and never all at once.
        let tally = match self.records.annotations.is_empty() {
            true => Some(progress::Tally::default()),
            false => (self.tally.take()).filter(|_| !records.affects_other_cells()),
        };
        let Some(mut tally) = tally else {
            return self.records.merge(records);
        };
        let changed = Vec::from_iter(records.annotations.keys().copied());
        self.records.merge(records);
        tally.recount(self, changed);
        self.tally = tally.into();
    }

    pub fn id(&self) -> ProjectId {
        self.id
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn name(&self) -> &str {
        self.records.name().unwrap_or_default()
    }

    pub fn embedder(&self) -> EmbedderChoice {
        self.chosen_embedder().unwrap_or_default()
    }

    /// Nothing until someone has chosen.
    pub fn chosen_embedder(&self) -> Option<EmbedderChoice> {
        self.records.embedder.latest().copied()
    }

    pub fn codebook(&self) -> &Codebook {
        &self.records.labels
    }

    pub fn texts(&self) -> &Roster<TextId, Text> {
        &self.records.texts
    }

    pub fn annotators(&self) -> &Roster<AnnotatorId, Annotator> {
        &self.records.annotators
    }

    /// The annotator with this name, whatever its letter case.
    pub fn find_annotator(&self, name: &str) -> Option<AnnotatorId> {
        let folded = name::fold(name);
        let mut annotators = self.annotators().iter();
        annotators
            .find(|(_, annotator)| name::fold(&annotator.name) == folded)
            .map(|(id, _)| id)
    }

    /// The different answers that a cell holds, oldest first. More than one is a conflict.
    pub fn dated_answers(&self, key: CellKey) -> Vec<(Timestamp, Answer)> {
        (self.records.cell(key)).map_or_else(Vec::new, |cell| self.different_answers(cell))
    }

    pub(crate) fn different_answers(&self, cell: &Cell) -> Vec<(Timestamp, Answer)> {
        let mut answers: Vec<(Timestamp, Answer)> = Vec::new();
        for head in cell.heads() {
            let answer = self.with_present_labels(&head.value.answer);
            if !answers.iter().any(|(_, other)| other.agrees_with(&answer)) {
                answers.push((head.time, answer));
            }
        }
        answers
    }

    /// The cell's answer, or nothing while it holds a conflict.
    pub fn answer(&self, key: CellKey) -> Option<Answer> {
        let mut answers = self.dated_answers(key);
        (answers.len() <= 1).then(|| answers.pop().map_or(Answer::NotSeen, |(_, answer)| answer))
    }

    /// Whether a suggestion was on screen when the cell's answer was given. Such an answer may
    /// not be the person's own, so by default it counts in no score and no agreement.
    pub fn is_assisted(&self, key: CellKey) -> bool {
        let heads = self.records.cell(key).map_or(&[][..], Register::heads);
        heads.iter().any(|head| head.value.suggestion_shown)
    }

    /// The answer that may be learned from or scored: a labelled one, in a layer that is on.
    pub fn usable_answer(&self, key: CellKey) -> Option<Answer> {
        (self.answer(key)).filter(|answer| answer.is_labelled() && self.uses_layer(key.layer))
    }

    /// A [usable](Project::usable_answer) answer's labels as chosen: empty if none applies.
    pub fn labels(&self, key: CellKey) -> Option<Vec<LabelId>> {
        Some(self.usable_answer(key)?.labels().to_vec())
    }

    /// As [`Project::labels`], with each label replaced by its category, in codebook order.
    pub fn categories(&self, key: CellKey) -> Option<Vec<LabelId>> {
        let codebook = self.codebook();
        let mut categories: Vec<_> = self
            .labels(key)?
            .into_iter()
            .map(|label| codebook.category_of(label))
            .collect();
        categories.sort_by_key(|&category| codebook.order_of(category));
        categories.dedup();
        Some(categories)
    }

    /// At the fine level this is [`Project::labels`], which may hold a bare category.
    pub fn labels_at(&self, key: CellKey, level: Level) -> Option<Vec<LabelId>> {
        match level {
            Level::Categories => self.categories(key),
            Level::Fine => self.labels(key),
        }
    }

    /// An answer in words: the names of its labels, or the wording of its premises.
    pub fn wordings(&self, text: TextId, answer: &Answer) -> Vec<String> {
        let content = self.texts().get(text).map_or("", |text| &text.content);
        let labels = answer
            .labels()
            .iter()
            .filter_map(|&id| self.codebook().get(id));
        (labels.map(|label| label.name.clone()))
            .chain(
                answer
                    .premises()
                    .iter()
                    .map(|premise| premise.wording(content).to_owned()),
            )
            .collect()
    }

    /// Cells are not rewritten when a label is merged or removed, as that would be a revision in
    /// everyone's name. An answer that loses all its labels has to be given again.
    fn with_present_labels(&self, answer: &Answer) -> Answer {
        let Answer::Labels(labels) = answer else {
            return answer.clone();
        };
        let mut present = Vec::with_capacity(labels.len());
        for label in labels
            .iter()
            .filter_map(|&label| self.codebook().successor(label))
        {
            if !present.contains(&label) {
                present.push(label);
            }
        }
        if present.is_empty() {
            Answer::NotSeen
        } else {
            Answer::Labels(present)
        }
    }
}
