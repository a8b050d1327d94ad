//! What the standing questions need read.

use std::collections::HashSet;

use seat_core::{
    PassageId, Project,
    reading::{Passage, Reader},
};
use seat_learn::{Focus, Lens, Query, Question, Target, candidates};

#[derive(Default)]
pub struct Needs {
    /// Each once, the most useful first.
    pub unread: Vec<(PassageId, Passage)>,
    /// The texts that the user is looking at.
    pub in_sight: HashSet<PassageId>,
    /// Those of them that belong to no project.
    pub typed: HashSet<PassageId>,
}

impl Needs {
    /// First what predictions need, then what other questions learn from, and last the many texts
    /// that they are about. Within each, `questions` keep their order.
    pub fn of<'a>(
        lens: &Lens,
        reader: Reader,
        questions: impl Iterator<Item = (&'a Query, &'a Question)>,
    ) -> Self {
        let project = lens.project();
        let mut needs = Self::default();
        let mut stages: [Focus; 3] = Default::default();
        let [in_sight, lessons, many] = &mut stages;
        for (query, question) in questions {
            if !seat_light::depends_on(query, question, reader) || query.is_orphaned(project) {
                continue;
            }
            let mut learner = &mut *lessons;
            match question {
                Question::Prediction { target, .. } => {
                    needs.note(project, target);
                    in_sight.targets.push(target.clone());
                    learner = in_sight;
                }
                Question::Guesses { texts } => {
                    many.targets.extend(texts.iter().copied().map(Target::Text));
                    // They are asked in chunks, but the time left should be that of them all.
                    many.whole_project = true;
                }
                Question::MostInformative { .. } => {
                    (many.targets).extend(candidates(project, query).map(Target::Text));
                }
                _ => {}
            }
            add_once(&mut learner.layers, query.layer);
            add_once(&mut learner.annotators, query.annotator);
        }
        let mut seen = HashSet::new();
        needs.unread = (stages.iter())
            .filter(|&focus| *focus != Focus::default())
            .flat_map(|focus| lens.unread(reader, focus))
            .map(|passage| (passage.id(), passage))
            .filter(|&(id, _)| seen.insert(id))
            .collect();
        needs
    }

    fn note(&mut self, project: &Project, target: &Target) {
        let id = |text: &String| Passage::Text(text.clone()).id();
        match target {
            Target::Text(text) => {
                (self.in_sight).extend(project.texts().get(*text).map(|text| id(&text.content)));
            }
            Target::Typed(text) => {
                self.in_sight.insert(id(text));
                self.typed.insert(id(text));
            }
        }
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
