//! The rules that edits keep, and that a project from a file must be shown to keep.

use crate::{
    AnnotatorId, Answer, CellKey, Label, LabelId, Layer, MAX_TEXT_LENGTH, MAX_TEXTS, Premise,
    Project, Span, TextId, records::pairs,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the project has no name")]
    Unnamed,
    #[error("there are more than {MAX_TEXTS} texts")]
    TooManyTexts,
    #[error("text {0} has more than {MAX_TEXT_LENGTH} characters")]
    TextTooLong(TextId),
    #[error("text {0} has other words in another copy")]
    OtherWords(TextId),
    #[error("there is no text {0}")]
    UnknownText(TextId),
    #[error("there is no annotator {0}")]
    UnknownAnnotator(AnnotatorId),
    #[error("there is no label {0} in the {1} layer")]
    UnknownLabel(LabelId, Layer),
    #[error("the arguments layer holds premises, and the other layers hold labels")]
    WrongKindForLayer,
    #[error("a list of labels or premises, or a summary, is empty")]
    Empty,
    #[error("the span {}–{} is not within its text", .0.start, .0.end)]
    SpanOutsideText(Span),
    #[error("in the {} of text {} by annotator {}, {flaw}", .key.layer, .key.text, .key.annotator)]
    InCell { key: CellKey, flaw: Box<Flaw> },
}

impl Project {
    /// Finds the first thing that no series of edits could have produced.
    pub fn check(&self) -> Result<(), Flaw> {
        if self.name().trim().is_empty() {
            return Err(Flaw::Unnamed);
        }
        if self.texts().len() > MAX_TEXTS {
            return Err(Flaw::TooManyTexts);
        }
        for (id, text) in self.texts().iter() {
            if text.content.chars().count() > MAX_TEXT_LENGTH {
                return Err(Flaw::TextTooLong(id));
            }
        }
        for (_, label) in self.codebook().iter() {
            self.check_label(label)?;
        }
        if self.annotators().get(AnnotatorId::AGREED).is_some() {
            return Err(Flaw::UnknownAnnotator(AnnotatorId::AGREED));
        }
        for (text, annotator) in pairs(&self.records().remarks) {
            self.check_pair(text, annotator)?;
        }
        // A coder's file says that a text was taken back without holding the text.
        for (_, annotator) in pairs(&self.records().assignments) {
            (self.annotators().get(annotator)).ok_or(Flaw::UnknownAnnotator(annotator))?;
        }
        for (key, cell) in self.records().cells().chain(self.records().agreed_cells()) {
            for head in cell.heads() {
                self.check_answer(key, &head.value.answer)
                    .map_err(|flaw| Flaw::InCell {
                        key,
                        flaw: Box::new(flaw),
                    })?;
            }
        }
        Ok(())
    }

    pub(super) fn check_label(&self, label: &Label) -> Result<(), Flaw> {
        if label.layer == Layer::Arguments {
            return Err(Flaw::WrongKindForLayer);
        }
        label
            .parent
            .map_or(Ok(()), |parent| self.check_label_is_in(parent, label.layer))
    }

    /// A tombstone passes, since it no longer says which layer it was in.
    pub(super) fn check_label_is_in(&self, id: LabelId, layer: Layer) -> Result<(), Flaw> {
        let codebook = self.codebook();
        if codebook.is_removed(id) || codebook.get(id).is_some_and(|label| label.layer == layer) {
            Ok(())
        } else {
            Err(Flaw::UnknownLabel(id, layer))
        }
    }

    pub(super) fn check_pair(&self, text: TextId, annotator: AnnotatorId) -> Result<(), Flaw> {
        self.texts().get(text).ok_or(Flaw::UnknownText(text))?;
        (self.annotators().get(annotator)).ok_or(Flaw::UnknownAnnotator(annotator))?;
        Ok(())
    }

    pub(super) fn check_answer(&self, key: CellKey, answer: &Answer) -> Result<(), Flaw> {
        let text = self
            .texts()
            .get(key.text)
            .ok_or(Flaw::UnknownText(key.text))?;
        if !key.is_agreed() && self.annotators().get(key.annotator).is_none() {
            return Err(Flaw::UnknownAnnotator(key.annotator));
        }
        match (answer, key.layer == Layer::Arguments) {
            (Answer::NotSeen | Answer::Skipped | Answer::NoneApplies, _) => Ok(()),
            (Answer::Labels(_), true) | (Answer::Premises(_), false) => {
                Err(Flaw::WrongKindForLayer)
            }
            _ if answer.labels().is_empty() && answer.premises().is_empty() => Err(Flaw::Empty),
            (Answer::Labels(labels), _) => labels
                .iter()
                .try_for_each(|&label| self.check_label_is_in(label, key.layer)),
            (Answer::Premises(premises), _) => premises
                .iter()
                .try_for_each(|premise| check_premise(premise, &text.content)),
        }
    }
}

fn check_premise(premise: &Premise, text: &str) -> Result<(), Flaw> {
    match premise {
        Premise::Span(span) if span.quote(text).is_none() => Err(Flaw::SpanOutsideText(*span)),
        Premise::Summary(summary) if summary.trim().is_empty() => Err(Flaw::Empty),
        _ => Ok(()),
    }
}
