//! Deciding who gets which texts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, Assignment, EditError, Project, Records, Stamps, TextId, Timestamp};

/// One handing out of texts. It changes no earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub coders: Vec<AnnotatorId>,
    /// Draws from this earlier round's texts, instead of from those that nobody has.
    pub repeats: Option<u32>,
    /// The most texts to draw.
    pub size: usize,
    /// The percentage of them that go to several coders, rounded up to whole texts.
    pub overlap: usize,
    /// How many coders get each of those.
    pub readers: usize,
    /// The draw follows from it and the texts' order, so it is the same after another import.
    pub seed: u64,
}

impl Round {
    /// The texts to draw from, in the project's order.
    fn candidates(&self, project: &Project) -> Vec<TextId> {
        let is_candidate = |&text: &TextId| {
            let mut rounds = project.assignees(text).map(|(_, round)| round);
            match self.repeats {
                None => rounds.next().is_none(),
                Some(earlier) => {
                    rounds.any(|round| round == earlier)
                        && (self.coders.iter()).any(|&one| project.round_of(text, one).is_none())
                }
            }
        };
        project.texts().ids().filter(is_candidate).collect()
    }

    /// Each drawn text with its coders. Among texts that nobody has, the coders get about as many
    /// each, and every pair of them shares about as many.
    pub fn draw(&self, project: &Project) -> Vec<(TextId, Vec<AnnotatorId>)> {
        let mut lots = Stamps::new(self.seed, Timestamp(0));
        let candidates = self.candidates(project).into_iter();
        let mut texts = Vec::from_iter(candidates.map(|text| (lots.next_id::<u64>(), text)));
        texts.sort_unstable();
        texts.truncate(self.size);
        let shared = (texts.len() * self.overlap.min(100)).div_ceil(100);
        let mut dealer = Dealer::default();
        let deal = |(index, (_, text))| {
            let readers = if index < shared { self.readers } else { 1 };
            let mut free = self.coders.clone();
            free.retain(|&coder| project.round_of(text, coder).is_none());
            (text, dealer.choose(project, free, readers))
        };
        let mut drawn = Vec::from_iter(texts.into_iter().enumerate().map(deal));
        drawn.retain(|(_, coders)| !coders.is_empty());
        drawn
    }

    /// The change that gives out the drawn texts, as the project's next round.
    pub fn handing_out(
        &self,
        project: &Project,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let given = project
            .texts()
            .ids()
            .flat_map(|text| project.assignees(text));
        let last = given.map(|(_, round)| round).max().unwrap_or(0);
        let pairs = (self.draw(project).into_iter())
            .flat_map(|(text, coders)| coders.into_iter().map(move |coder| (text, coder)));
        project.assigning(pairs, Assignment::Round(last.saturating_add(1)), stamps)
    }
}

#[derive(Default)]
struct Dealer {
    loads: BTreeMap<AnnotatorId, usize>,
    shared: BTreeMap<[AnnotatorId; 2], usize>,
}

impl Dealer {
    fn choose(
        &mut self,
        project: &Project,
        mut free: Vec<AnnotatorId>,
        readers: usize,
    ) -> Vec<AnnotatorId> {
        let mut chosen: Vec<AnnotatorId> = Vec::new();
        while chosen.len() < readers {
            let burden = |&(_, &coder): &(usize, &AnnotatorId)| {
                let pairs = chosen.iter().map(|&other| pair(coder, other));
                let shared: usize = pairs.filter_map(|pair| self.shared.get(&pair)).sum();
                // The last, so that late responses do not all go to the first coder.
                let before = project.assigned_texts(coder).len();
                (shared, self.loads.get(&coder).copied(), before)
            };
            let Some((place, _)) = free.iter().enumerate().min_by_key(burden) else {
                break;
            };
            let coder = free.remove(place);
            *self.loads.entry(coder).or_default() += 1;
            for &other in &chosen {
                *self.shared.entry(pair(coder, other)).or_default() += 1;
            }
            chosen.push(coder);
        }
        chosen
    }
}

fn pair(one: AnnotatorId, other: AnnotatorId) -> [AnnotatorId; 2] {
    [one.min(other), one.max(other)]
}
