//! Fills the templates in.

use std::slice;

use serde::{Deserialize, Serialize};

use super::task::on_one_line;
use super::{Dimension, Dimensions, Example, MarkedText, Part, Placeholder, Task, Templates};

const NO_MARKS: &str = "The reader has not marked this text.";

/// It holds users' words, so tokenize it without control tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// To be continued with ` ["Label", "Label"]` or ` []`.
    pub text: String,
    /// Nearest first.
    pub examples: Vec<Example>,
    /// Left out to make the prompt fit, nearest first.
    pub dropped: Vec<Example>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This text is too long for the language model, even with no examples. Try a part of it.")]
pub struct TooLong;

impl Task {
    /// The prompt with as many of the nearest `examples` as `fits` accepts. One that does not fit
    /// even alone is passed over, so that it does not take the farther ones with it.
    pub fn prompt(
        &self,
        templates: &Templates,
        target: usize,
        examples: &[Example],
        fits: impl Fn(&str) -> bool,
    ) -> Result<Prompt, TooLong> {
        let mut kept = examples.to_vec();
        let mut text = self.prompt_text(templates, target, &kept);
        if !fits(&text) {
            kept.retain(|example| {
                fits(&self.prompt_text(templates, target, slice::from_ref(example)))
            });
            text = self.prompt_text(templates, target, &kept);
            while !fits(&text) {
                kept.pop().ok_or(TooLong)?;
                text = self.prompt_text(templates, target, &kept);
            }
        }
        let mut dropped = examples.to_vec();
        dropped.retain(|example| kept.iter().all(|kept| kept.index != example.index));
        Ok(Prompt {
            text,
            examples: kept,
            dropped,
        })
    }

    /// Whether the setting shows the person's marks, and the target has none of them.
    pub fn lacks_marks(&self, target: usize) -> bool {
        self.setting.dimensions() != Dimensions::None
            && !self.texts[target].has_marks_for(self.setting)
    }

    pub(crate) fn prompt_text(
        &self,
        templates: &Templates,
        target: usize,
        examples: &[Example],
    ) -> String {
        let part = match examples {
            [] => Part::WithoutExamples,
            _ => Part::WithExamples,
        };
        let block = |example: &Example| self.example_block(templates, &self.texts[example.index]);
        templates.render(part, |placeholder| match placeholder {
            Placeholder::Unmarked => self.lacks_marks(target).then(|| NO_MARKS.to_owned()),
            Placeholder::Examples => joined(examples.iter().map(block), "\n\n"),
            // Written like an answer, the list is what a small model would copy, all of it.
            Placeholder::Labels => joined(self.labels.iter().map(|name| on_one_line(name)), "; "),
            other => self.text_or_marks(other, &self.texts[target]),
        })
    }

    pub(super) fn example_block(&self, templates: &Templates, example: &MarkedText) -> String {
        templates.render(Part::Example, |placeholder| match placeholder {
            Placeholder::Values => (example.values.as_ref())
                .filter(|_| self.setting.shows_example_values())
                .map(|values| format!("[{}]", quoted_all(values))),
            other => self.text_or_marks(other, example),
        })
    }

    /// Never its values.
    fn text_or_marks(&self, placeholder: Placeholder, text: &MarkedText) -> Option<String> {
        match placeholder {
            Placeholder::Text => Some(quoted(&text.text)),
            Placeholder::Marks => joined(self.mark_lines(text), "\n"),
            _ => None,
        }
    }

    /// A layer that was not labelled has no line, so it never reads as "none applies".
    fn mark_lines(&self, text: &MarkedText) -> impl Iterator<Item = String> {
        self.setting.dimensions().iter().filter_map(|dimension| {
            let heading = match dimension {
                Dimension::Sentiment => "Sentiment",
                Dimension::Emotions => "Emotions",
                Dimension::Arguments => "Premises",
                Dimension::Topics => "Topics",
            };
            Some(match text.marks(dimension)? {
                [] => format!("{heading}: none"),
                marks => format!("{heading}: {}", quoted_all(marks)),
            })
        })
    }
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> Option<String> {
    Some(Vec::from_iter(parts).join(separator)).filter(|all| !all.is_empty())
}

/// A JSON string on one line, so that no text can pass for a part of the prompt.
fn quoted(text: &str) -> String {
    serde_json::Value::from(on_one_line(text)).to_string()
}

fn quoted_all(texts: &[String]) -> String {
    let quoted: Vec<String> = texts.iter().map(|text| quoted(text)).collect();
    quoted.join(", ")
}
