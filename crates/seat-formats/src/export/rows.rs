//! What an export says, whatever its format.

use std::collections::{BTreeMap, HashMap, HashSet};

use seat_core::{
    AnnotatorId, Answer, Cell, CellKey, Layer, Premise, Project, Remark, Text, TextId,
};
use serde::Serialize;

use super::{Scope, names};
use crate::outward_id;

pub(super) struct Rows<'a> {
    pub project: &'a Project,
    pub texts: Vec<Subject<'a>>,
    /// How many texts could not keep their id.
    pub renumbered: usize,
}

pub(super) struct Subject<'a> {
    /// No other text has both this id and this question.
    pub id: String,
    pub text: &'a Text,
    /// A text that nobody labelled has one, without an annotator.
    pub rows: Vec<Row<'a>>,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    pub annotator: Option<&'a str>,
    pub model_labelled: bool,
    pub remark: Remark,
    layers: [Said; Layer::ALL.len()],
}

#[derive(Clone, Default)]
struct Said {
    /// Not seen, in a conflict.
    answer: Answer,
    is_conflict: bool,
    is_assisted: bool,
}

impl<'a> Rows<'a> {
    pub fn of(project: &'a Project, scope: Scope) -> Self {
        let records = project.records();
        let mut said = HashMap::<TextId, BTreeMap<AnnotatorId, Row>>::new();
        for (key, cell) in records.cells().chain(records.agreed_cells()) {
            let one = Said::of(project, key, cell);
            if one.is_conflict || one.answer != Answer::NotSeen {
                let row = said.entry(key.text).or_default().entry(key.annotator);
                row.or_default().layers[key.layer as usize] = one;
            }
        }
        let mut texts = Vec::new();
        for (id, text) in project.texts().iter() {
            let mut people = said.remove(&id).unwrap_or_default();
            let agreed = people.remove(&AnnotatorId::AGREED);
            for (annotator, remark) in project.remarks_on(id) {
                people.entry(annotator).or_default().remark = remark;
            }
            let mut rows = named(project, people);
            match scope {
                Scope::Everyone => rows.extend(agreed.map(|row| Row {
                    annotator: Some(names::AGREED),
                    ..row
                })),
                Scope::Final if rows.is_empty() && agreed.is_none() => {}
                Scope::Final => rows = vec![Row::settled(&rows, agreed.unwrap_or_default())],
            }
            if rows.is_empty() {
                rows.push(Row::default());
            }
            let id = outward_id(project, id);
            texts.push(Subject { id, text, rows });
        }
        Self {
            project,
            renumbered: renumber(&mut texts),
            texts,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Subject<'a>, &Row<'a>)> {
        (self.texts.iter()).flat_map(|subject| subject.rows.iter().map(move |row| (subject, row)))
    }

    /// The names of an answer's labels.
    pub fn names(&self, answer: &Answer) -> Vec<&'a str> {
        let labels = answer.labels().iter();
        (labels.filter_map(|&id| Some(self.project.codebook().get(id)?.name.as_str()))).collect()
    }
}

/// In the project's order.
fn named<'a>(project: &'a Project, people: BTreeMap<AnnotatorId, Row<'a>>) -> Vec<Row<'a>> {
    let mut people = Vec::from_iter(people);
    people.sort_by_cached_key(|&(id, _)| project.annotators().index_of(id));
    let name = |(id, row)| {
        let annotator = project.annotators().get(id)?;
        Some(Row {
            annotator: Some(&annotator.name),
            model_labelled: annotator.model_labelled,
            ..row
        })
    };
    people.into_iter().filter_map(name).collect()
}

/// A join on a shared id would give one text's answers to another. A source's own id goes first.
fn renumber(texts: &mut [Subject]) -> usize {
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_key(|subject| subject.text.source_id.is_none());
    let mut taken = HashSet::new();
    texts.retain(|subject| !taken.insert((subject.id.clone(), &subject.text.question)));
    let mut numbers = HashMap::<String, usize>::new();
    for subject in &mut texts {
        let number = numbers.entry(subject.id.clone()).or_insert(1);
        subject.id = loop {
            *number += 1;
            let id = format!("{} ({number})", subject.id);
            if taken.insert((id.clone(), &subject.text.question)) {
                break id;
            }
        };
    }
    texts.len()
}

impl Said {
    fn of(project: &Project, key: CellKey, cell: &Cell) -> Self {
        let answer = project.answer(key);
        Self {
            is_conflict: answer.is_none(),
            is_assisted: cell.heads().iter().any(|head| head.value.suggestion_shown),
            answer: answer.unwrap_or_default(),
        }
    }

    /// What everyone who answered said, or a conflict.
    fn shared<'s>(all: impl Iterator<Item = &'s Self> + Clone) -> Self {
        let mut given = all.clone().filter(|one| one.answer.is_labelled());
        let first = given.clone().next();
        let differs =
            |one: &Self| first.is_some_and(|first| !first.answer.agrees_with(&one.answer));
        if all.clone().any(|one| one.is_conflict) || given.clone().any(differs) {
            return Self {
                is_conflict: true,
                ..Self::default()
            };
        }
        let skipped = all.clone().find(|one| one.answer == Answer::Skipped);
        Self {
            is_assisted: given.any(|one| one.is_assisted),
            ..first.or(skipped).cloned().unwrap_or_default()
        }
    }
}

impl Row<'_> {
    fn settled(people: &[Self], agreed: Self) -> Self {
        let mut layers = agreed.layers;
        for (layer, said) in layers.iter_mut().enumerate() {
            if !said.is_conflict && said.answer == Answer::NotSeen {
                *said = Said::shared(people.iter().map(|row| &row.layers[layer]));
            }
        }
        Self {
            annotator: Some(names::FINAL),
            model_labelled: people.iter().any(|row| row.model_labelled),
            remark: Remark {
                unsure: people.iter().any(|row| row.remark.unsure),
                ..Remark::default()
            },
            layers,
        }
    }

    /// Nothing if the layer is not labelled.
    pub fn answer(&self, layer: Layer) -> Option<&Answer> {
        Some(&self.layers[layer as usize].answer).filter(|answer| answer.is_labelled())
    }

    pub fn skipped(&self) -> impl Iterator<Item = Layer> {
        self.layers_where(|said| said.answer == Answer::Skipped)
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Layer> {
        self.layers_where(|said| said.is_conflict)
    }

    pub fn assisted(&self) -> impl Iterator<Item = Layer> {
        self.layers_where(|said| said.is_assisted && said.answer.is_labelled())
    }

    pub fn extras(&self) -> Extras<'_> {
        Extras {
            skipped: self.skipped().collect(),
            conflict: self.conflicts().collect(),
            suggestion_shown: self.assisted().collect(),
            unsure: self.remark.unsure,
            note: &self.remark.note,
            model_labelled: self.model_labelled,
        }
    }

    fn layers_where(&self, holds: fn(&Said) -> bool) -> impl Iterator<Item = Layer> {
        (Layer::ALL.into_iter()).filter(move |&layer| holds(&self.layers[layer as usize]))
    }
}

/// What JSON says of a row besides its answers, under the [names](names) that tables use.
#[derive(Serialize)]
pub(super) struct Extras<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflict: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suggestion_shown: Vec<Layer>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsure: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    model_labelled: bool,
}

/// A summary has no offsets.
#[derive(Serialize)]
pub(super) struct Quote<'a> {
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub text: &'a str,
}

pub(super) fn quotes<'a>(answer: &'a Answer, text: &'a Text) -> Vec<Quote<'a>> {
    let quote = |premise: &'a Premise| Quote {
        start: premise.span().map(|span| span.start),
        end: premise.span().map(|span| span.end),
        text: premise.wording(&text.content),
    };
    answer.premises().iter().map(quote).collect()
}
