//! One method's outcomes for one person.

use std::collections::{BTreeSet, HashMap};

use seat_core::{
    AnnotatorId,
    method::Task,
    scoring::{LabelSet, Outcome},
    study::{Reply, Trial},
};

use super::Scored;
use crate::{Counts, TextStatus, rules::Item};

#[derive(Clone, Default)]
pub struct Sheet {
    /// Of the texts that are scored, in the project's order.
    pub rows: Vec<usize>,
    /// One for each of `rows`.
    pub outcomes: Vec<Outcome>,
    /// The other texts, by row, with the person's labels.
    pub left_out: Vec<(usize, TextStatus, LabelSet)>,
    /// By row, the index of its trial.
    pub trials: HashMap<usize, usize>,
    pub counts: Counts,
}

/// A text of the project, as one person labelled it.
pub struct Listed {
    truth: Option<LabelSet>,
    is_assisted: bool,
    /// It is counted even if it has no trial.
    is_expected: bool,
}

impl Sheet {
    pub fn score(&mut self, row: usize, outcome: Outcome) {
        self.counts.predicted += outcome.predicted.len();
        self.counts.given += outcome.truth.len();
        self.rows.push(row);
        self.outcomes.push(outcome);
        self.counts.scored += 1;
    }

    /// The texts that both have, with this one's outcome and the other's.
    pub fn shared<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, &'a Outcome, &'a Outcome)> {
        (self.rows.iter().zip(&self.outcomes)).filter_map(|(row, ours)| {
            Some((
                *row,
                ours,
                &other.outcomes[other.rows.binary_search(row).ok()?],
            ))
        })
    }

    fn leave_out(&mut self, row: usize, status: TextStatus, truth: LabelSet) {
        self.left_out.push((row, status, truth));
        match status {
            TextStatus::Scored { .. } => {}
            TextStatus::Missing { replies } => {
                self.counts.missing_texts += 1;
                self.counts.missing_replies += replies;
            }
            TextStatus::TooLong => self.counts.too_long += 1,
            TextStatus::Assisted => self.counts.assisted += 1,
            TextStatus::Unlabelled => self.counts.unlabelled += 1,
        }
    }
}

impl Scored {
    /// One for each row.
    pub(super) fn listed(
        &self,
        task: &Task,
        planned: &BTreeSet<(usize, AnnotatorId)>,
        person: AnnotatorId,
        text_limit: Option<usize>,
    ) -> Vec<Listed> {
        let last_row = (text_limit.and(planned.last())).map_or(usize::MAX, |&(row, _)| row);
        let label_set = |names: &Vec<String>| {
            (names
                .iter()
                .filter_map(|name| self.vocabulary.index_of(name)))
            .collect()
        };
        (task.texts.iter().enumerate())
            .map(|(row, text)| Listed {
                truth: text.values.as_ref().map(label_set),
                is_assisted: text.is_assisted,
                is_expected: planned.contains(&(row, person))
                    || (text.is_assisted && text.values.is_some() && row <= last_row),
            })
            .collect()
    }

    /// `tried` has the index of each row's trial.
    pub(super) fn sheet(
        &mut self,
        texts: &[Listed],
        tried: HashMap<usize, usize>,
        trials: &[Trial],
    ) -> Sheet {
        let mut sheet = Sheet::default();
        for (row, text) in texts.iter().enumerate() {
            let trial = tried.get(&row).map(|&index| &trials[index]);
            if trial.is_none() && !text.is_expected {
                continue;
            }
            let replies = trial.map_or(Vec::new(), |trial| self.replies(trial));
            let missing = self.seeds.len() - replies.len();
            let status = match trial {
                _ if text.truth.is_none() => Some(TextStatus::Unlabelled),
                _ if text.is_assisted => Some(TextStatus::Assisted),
                Some(trial) if trial.replies.is_empty() => Some(TextStatus::TooLong),
                _ => (missing > 0).then_some(TextStatus::Missing { replies: missing }),
            };
            let truth = text.truth.clone().unwrap_or_default();
            if let Some(status) = status {
                sheet.leave_out(row, status, truth);
            } else {
                let predicted = self.vote(&replies, &mut sheet.counts);
                sheet.score(row, Outcome { truth, predicted });
            }
        }
        Sheet {
            trials: tried,
            ..sheet
        }
    }

    /// At most one for each seed.
    pub(super) fn replies<'a>(&self, trial: &'a Trial) -> Vec<&'a Reply> {
        let reply = |&seed: &u32| trial.replies.iter().find(|reply| reply.seed == seed);
        self.seeds.iter().filter_map(reply).collect()
    }

    fn vote(&mut self, replies: &[&Reply], counts: &mut Counts) -> LabelSet {
        let ballot = &self.vocabulary.ballot;
        let lists = Vec::from_iter(replies.iter().map(|reply| ballot.read(&reply.text)));
        counts.replies += lists.len();
        counts.unclosed += lists.iter().filter(|list| list.is_none()).count();
        for item in lists.iter().flatten().flatten() {
            counts.mentions += 1;
            counts.off_list += usize::from(matches!(item, Item::OffList(_)));
        }
        (ballot.votes(&lists).into_iter())
            .filter(|&(_, votes)| votes >= self.votes_needed)
            .filter_map(|(item, _)| self.vocabulary.predict(item))
            .collect()
    }
}
