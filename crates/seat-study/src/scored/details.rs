//! What lies behind one cell.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use seat_core::{
    AnnotatorId, Project,
    scoring::{LabelSet, Outcome},
    study::Trial,
};

use super::{Scored, sheet::Sheet};
use crate::{
    CellId, CellText, CellTexts, LabelScore, ReadReply, TextStatus, Votes, replies::quotable_prompt,
};

impl Scored {
    /// Every label in the codebook's order, and then whatever else the cell predicts.
    pub fn label_scores(&self, cell: CellId) -> Vec<LabelScore> {
        let labels = 0..self.vocabulary.ids.len();
        let mut tallies: BTreeMap<usize, [usize; 3]> = labels.map(|one| (one, [0; 3])).collect();
        let outcomes = self.cell(cell).flat_map(|(_, sheet)| &sheet.outcomes);
        for Outcome { truth, predicted } in outcomes {
            for (kind, labels) in [truth, predicted, &(truth & predicted)].iter().enumerate() {
                (labels.iter()).for_each(|&label| tallies.entry(label).or_default()[kind] += 1);
            }
        }
        let share = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        (tallies.into_iter())
            .map(|(label, [support, predicted, hits])| LabelScore {
                label: self.vocabulary.scored(label),
                support,
                predicted,
                hits,
                precision: share(hits, predicted),
                recall: share(hits, support),
                f1: share(2 * hits, support + predicted),
            })
            .collect()
    }

    /// Takes the project and the trials that were scored.
    pub fn texts(
        &self,
        (project, trials): (&Project, &[Trial]),
        cell: CellId,
        page: Range<usize>,
    ) -> CellTexts {
        let mut all = Vec::new();
        for (person, sheet) in self.cell(cell) {
            let scored = (sheet.rows.iter().zip(&sheet.outcomes)).map(|(&row, outcome)| {
                let status = TextStatus::Scored { f1: outcome.f1() };
                (row, status, &outcome.truth, Some(&outcome.predicted))
            });
            let others = (sheet.left_out.iter()).map(|(row, why, truth)| (*row, *why, truth, None));
            all.extend(scored.chain(others).map(|text| (text, person, sheet)));
        }
        all.sort_by_key(|((row, ..), ..)| *row);
        let total = all.len();
        let names = |labels: &LabelSet| {
            Vec::from_iter(labels.iter().map(|&one| self.vocabulary.scored(one).name))
        };
        let texts = (all.into_iter().skip(page.start).take(page.len()))
            .filter_map(|((row, status, truth, predicted), annotator, sheet)| {
                let trial = sheet.trials.get(&row).map(|&index| &trials[index]);
                let (replies, votes) = trial.map(|trial| self.read(trial)).unwrap_or_default();
                Some(CellText {
                    text: project.texts().id_at(row)?,
                    annotator,
                    status,
                    truth: names(truth),
                    predicted: predicted.map(names).unwrap_or_default(),
                    votes,
                    prompt: trial.and_then(|one| Some(quotable_prompt(project, one)?.to_owned())),
                    replies,
                })
            })
            .collect();
        CellTexts { total, texts }
    }

    fn read(&self, trial: &Trial) -> (Vec<ReadReply>, Vec<Votes>) {
        let (vocabulary, replies) = (&self.vocabulary, self.replies(trial));
        let lists = Vec::from_iter(replies.iter().map(|one| vocabulary.ballot.read(&one.text)));
        let mut votes: Vec<Votes> = (vocabulary.ballot.votes(&lists).into_iter())
            .map(|(item, count)| Votes {
                label: vocabulary.named(&item),
                count,
            })
            .collect();
        votes.sort_by_key(|votes| Reverse(votes.count));
        let replies = replies
            .into_iter()
            .zip(lists)
            .map(|(reply, list)| ReadReply {
                seed: reply.seed,
                text: reply.text.clone(),
                items: list.map(|items| items.iter().map(|item| vocabulary.named(item)).collect()),
            });
        (replies.collect(), votes)
    }

    fn cell(&self, cell: CellId) -> impl Iterator<Item = (AnnotatorId, &Sheet)> {
        let people = self.annotators.iter().map(|person| person.id);
        (people.zip(self.sheets(cell.method).unwrap_or_default()))
            .filter(move |(person, _)| cell.annotator.is_none_or(|chosen| chosen == *person))
    }
}
