//! Where people's answers differ, and what they come to together.

use std::collections::{BTreeMap, BTreeSet};

use crate::{AnnotatorId, Answer, CellKey, Layer, Premise, Project, Span, Status, TextId};

impl Project {
    /// Everyone who has answered or remarked on a text, in the project's order.
    pub fn readers_of(&self, text: TextId) -> Vec<AnnotatorId> {
        let answering = self.answerers(text);
        let remarking = self.remarks_on(text).map(|(person, _)| person);
        let mut people = Vec::from_iter(BTreeSet::from_iter(answering.chain(remarking)));
        people.sort_by_key(|&person| self.annotators().index_of(person));
        people
    }

    /// The answers of those who labelled a layer of a text. A conflict is nobody's answer yet.
    pub fn given_answers(&self, text: TextId, layer: Layer) -> Vec<Answer> {
        let key = |annotator| CellKey {
            text,
            annotator,
            layer,
        };
        (self
            .answerers(text)
            .filter_map(|person| self.answer(key(person))))
        .filter(Answer::is_labelled)
        .collect()
    }

    /// The labels, or the stretches of the text, that more than half chose. There is none if that
    /// leaves nothing, unless more than half said that none applies.
    pub fn majority_answer(&self, text: TextId, layer: Layer) -> Option<Answer> {
        let answers = self.given_answers(text, layer);
        let most = |chose: &dyn Fn(&Answer) -> bool| {
            2 * answers.iter().filter(|answer| chose(answer)).count() > answers.len()
        };
        let mut labels = Vec::from_iter(answers.iter().flat_map(Answer::labels).copied());
        labels.sort_by_key(|&label| self.codebook().index_of(label));
        labels.dedup();
        labels.retain(|label| most(&|answer| answer.labels().contains(label)));

        let content = &self.texts().get(text)?.content;
        let all = BTreeSet::from_iter(answers.iter().flat_map(Answer::premises));
        let mut spans: Vec<Span> = Vec::new();
        for (piece, _) in Span::cut(content, all.iter().filter_map(|premise| premise.span())) {
            let covers =
                |premise: &Premise| premise.span().is_some_and(|span| span.contains(piece));
            if most(&|answer| answer.premises().iter().any(covers)) {
                match spans.last_mut() {
                    Some(last) if last.end == piece.start => *last = last.joined(piece),
                    _ => spans.push(piece),
                }
            }
        }
        let summaries = (all.into_iter()).filter(|&premise| {
            premise.span().is_none() && most(&|answer| answer.premises().contains(premise))
        });
        let spans = spans.into_iter().filter_map(|span| span.trimmed(content));
        let premises = Vec::from_iter(spans.map(Premise::Span).chain(summaries.cloned()));

        match (labels.is_empty(), premises.is_empty()) {
            (false, _) => Some(Answer::Labels(labels)),
            (_, false) => Some(Answer::Premises(premises)),
            _ => most(&|answer| *answer == Answer::NoneApplies).then_some(Answer::NoneApplies),
        }
    }

    /// Whether the answers differ, or the only one is in doubt, or two agreed answers conflict.
    pub fn is_disputed(&self, text: TextId, layer: Layer) -> bool {
        let differs = match &self.given_answers(text, layer)[..] {
            [] => false,
            [_] => self.remarks_on(text).any(|(_, remark)| remark.unsure),
            [first, others @ ..] => others.iter().any(|other| !other.agrees_with(first)),
        };
        differs || self.status(CellKey::agreed(text, layer)) == Status::Conflict
    }

    pub fn needs_settling(&self, text: TextId, layer: Layer) -> bool {
        let agreed = self.status(CellKey::agreed(text, layer));
        matches!(agreed, Status::NotSeen | Status::Conflict) && self.is_disputed(text, layer)
    }

    fn answerers(&self, text: TextId) -> impl Iterator<Item = AnnotatorId> {
        let people = self.records().annotations.get(&text).into_iter();
        people.flat_map(BTreeMap::keys).copied()
    }
}
