//! Words the prompt, in the paper's order: the task, the text, the person's marks on it, the
//! examples, the possible answers, and the form of the answer. A prompt with examples then
//! gives the text again.

use std::slice;

use serde::{Deserialize, Serialize};

use super::task::on_one_line;
use super::{Dimension, Dimensions, Example, MarkedText, Task};

const TASK: &str = "Name the human values that one reader sees in a text.";
const NO_MARKS: &str = "The reader has not marked this text.";
const EXAMPLES: &str = "The same reader marked these similar texts.";
const RULES: &str = "Answer with a JSON list of the few values that best fit the text to label.";

/// For plain completion. It holds users' words, so tokenize it without control tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// Ends in `Values:`, to be continued with ` ["Label", "Label"]` or ` []`.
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
        target: usize,
        examples: &[Example],
        fits: impl Fn(&str) -> bool,
    ) -> Result<Prompt, TooLong> {
        let mut kept = examples.to_vec();
        let mut text = self.prompt_text(target, &kept);
        if !fits(&text) {
            kept.retain(|example| fits(&self.prompt_text(target, slice::from_ref(example))));
            text = self.prompt_text(target, &kept);
            while !fits(&text) {
                kept.pop().ok_or(TooLong)?;
                text = self.prompt_text(target, &kept);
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

    pub(super) fn prompt_text(&self, target: usize, examples: &[Example]) -> String {
        let mut blocks = vec![TASK.to_owned(), self.target_block(target)];
        if !examples.is_empty() {
            blocks.push(EXAMPLES.to_owned());
        }
        for example in examples {
            blocks.push(self.example_block(&self.texts[example.index]));
        }
        // Written like an answer, the list is what a small model would copy, all of it.
        let labels: Vec<String> = self.labels.iter().map(|label| on_one_line(label)).collect();
        blocks.push(format!("Possible values: {}.", labels.join("; ")));
        blocks.push(RULES.to_owned());
        // In the examples' form, so that the answer is about the target and as short as theirs.
        if !examples.is_empty() {
            blocks.push(self.marked_block("Text", &self.texts[target]));
        }
        format!("{}\nValues:", blocks.join("\n\n"))
    }

    fn target_block(&self, target: usize) -> String {
        let block = self.marked_block("Text to label", &self.texts[target]);
        if self.lacks_marks(target) {
            format!("{block}\n{NO_MARKS}")
        } else {
            block
        }
    }

    pub(super) fn example_block(&self, example: &MarkedText) -> String {
        let block = self.marked_block("Text", example);
        match &example.values {
            Some(values) if self.setting.shows_example_values() => {
                format!("{block}\nValues: [{}]", quoted_all(values))
            }
            _ => block,
        }
    }

    /// Never with its values.
    fn marked_block(&self, heading: &str, text: &MarkedText) -> String {
        let mut lines = vec![format!("{heading}: {}", quoted(&text.text))];
        lines.extend(self.mark_lines(text));
        lines.join("\n")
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

/// A JSON string on one line, so that no text can pass for a part of the prompt.
fn quoted(text: &str) -> String {
    serde_json::Value::from(on_one_line(text)).to_string()
}

fn quoted_all(texts: &[String]) -> String {
    let quoted: Vec<String> = texts.iter().map(|text| quoted(text)).collect();
    quoted.join(", ")
}
