//! Which words of a text lie in a premise.

use std::ops::Range;

use seat_core::{Premise, Span, name};

pub struct Words<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        let spans = Span::words(text);
        Self { text, spans }
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    /// The places of the words that a premise covers, wholly or in part. None if one is a
    /// paraphrase: the rest of the answer alone would count as a disagreement.
    pub fn in_premises(&self, premises: &[Premise]) -> Option<Vec<usize>> {
        let mut places = Vec::new();
        for premise in premises {
            places.extend(match premise {
                Premise::Span(span) => self.touched_by(*span),
                Premise::Summary(summary) => self.find(&Words::of(summary))?,
            });
        }
        Some(places)
    }

    fn touched_by(&self, span: Span) -> Range<usize> {
        self.spans.partition_point(|word| word.end <= span.start)
            ..self.spans.partition_point(|word| word.start < span.end)
    }

    /// The first run of the same words, whatever their letter case and the punctuation between.
    fn find(&self, quote: &Words) -> Option<Range<usize>> {
        let (ours, wanted) = (self.folded(), quote.folded());
        let start = (ours.windows(wanted.len().max(1))).position(|run| run == wanted)?;
        Some(start..start + wanted.len())
    }

    fn folded(&self) -> Vec<String> {
        let characters: Vec<char> = self.text.chars().collect();
        (self.spans.iter())
            .map(|word| name::fold(&String::from_iter(&characters[word.start..word.end])))
            .collect()
    }
}
