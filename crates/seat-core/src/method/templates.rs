//! The wording of prompts, which users may edit.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Far more than a prompt has room for.
const MOST_CHARACTERS: usize = 20_000;

/// Words with `{placeholders}`. A line is left out if it has a placeholder with nothing to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Templates {
    pub without_examples: String,
    pub with_examples: String,
    pub example: String,
}

/// One of the three templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    WithoutExamples,
    WithExamples,
    Example,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Text,
    Marks,
    Unmarked,
    Examples,
    Labels,
    Values,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error("The template “{part}” has {{{name}}} on line {line}. It can have {}.", part.listing())]
    Unknown {
        part: Part,
        line: usize,
        name: String,
    },
    #[error("The template “{0}” needs {1}, which stands for {meaning}.", meaning = .1.meaning())]
    Missing(Part, Placeholder),
    #[error(
        "In the template “{part}”, {optional} shares line {line} with another placeholder. It needs a line without one, since that line is left out when it has nothing to show."
    )]
    SharedLine {
        part: Part,
        line: usize,
        optional: Placeholder,
    },
    #[error("The template “{0}” is longer than {MOST_CHARACTERS} characters.")]
    TooLong(Part),
    #[error("The templates need exactly one line that reads [{0}].")]
    Heading(Part),
    #[error("The templates have words above their first heading.")]
    Preamble,
}

impl Templates {
    /// In the paper's order: the task, the text, the person's marks on it, the examples, the
    /// possible answers, and the form of the answer.
    pub fn published() -> Self {
        let file = include_str!("../../data/templates/published.txt");
        file.parse().expect("the built-in templates are valid")
    }

    /// Ends by giving the text again, in the examples' form. Small models then answer about that
    /// text, and as briefly as the examples do.
    pub fn repeating() -> Self {
        let mut templates = Self::published();
        templates.with_examples =
            (templates.with_examples).replace("\nValues:", "\n\nText: {text}\n{marks}\nValues:");
        templates
    }

    pub fn get(&self, part: Part) -> &str {
        match part {
            Part::WithoutExamples => &self.without_examples,
            Part::WithExamples => &self.with_examples,
            Part::Example => &self.example,
        }
    }

    pub fn get_mut(&mut self, part: Part) -> &mut String {
        match part {
            Part::WithoutExamples => &mut self.without_examples,
            Part::WithExamples => &mut self.with_examples,
            Part::Example => &mut self.example,
        }
    }

    /// Refuses templates with which a setting would not show what its name says.
    pub fn check(&self) -> Result<(), TemplateError> {
        (Part::ALL.into_iter()).try_for_each(|part| part.check(self.get(part)))
    }

    /// What `fill` gives is never searched for placeholders.
    pub(super) fn render(
        &self,
        part: Part,
        fill: impl Fn(Placeholder) -> Option<String>,
    ) -> String {
        let line = |line| -> Option<String> {
            let word = |piece| match piece {
                Piece::Words(words) => Some(words.to_owned()),
                Piece::Name(name) => fill(part.placeholder(name)?),
            };
            pieces(line).into_iter().map(word).collect()
        };
        // A final space would be a token of its own, after which models answer badly.
        let lines = self.get(part).trim().lines();
        lines.filter_map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Part {
    pub const ALL: [Self; 3] = [Self::WithoutExamples, Self::WithExamples, Self::Example];

    pub fn placeholders(self) -> &'static [Placeholder] {
        use Placeholder::{Examples, Labels, Marks, Text, Unmarked, Values};
        match self {
            Self::WithoutExamples => &[Text, Marks, Unmarked, Labels],
            Self::WithExamples => &[Text, Marks, Unmarked, Examples, Labels],
            Self::Example => &[Text, Marks, Values],
        }
    }

    fn placeholder(self, name: &str) -> Option<Placeholder> {
        (self.placeholders().iter().copied()).find(|placeholder| placeholder.name() == name)
    }

    fn listing(self) -> String {
        let names = self.placeholders().iter().map(Placeholder::to_string);
        names.collect::<Vec<_>>().join(", ")
    }

    pub fn check(self, template: &str) -> Result<(), TemplateError> {
        if template.chars().count() > MOST_CHARACTERS {
            return Err(TemplateError::TooLong(self));
        }
        let (part, mut seen) = (self, Vec::new());
        for (line, words) in (1..).zip(template.lines()) {
            let first = seen.len();
            for piece in pieces(words) {
                let Piece::Name(name) = piece else { continue };
                seen.push(part.placeholder(name).ok_or_else(|| {
                    let name = name.to_owned();
                    TemplateError::Unknown { part, line, name }
                })?);
            }
            let optional = seen[first..].iter().copied().find(|one| one.may_be_empty());
            if let Some(optional) = optional.filter(|_| seen.len() > first + 1) {
                return Err(TemplateError::SharedLine {
                    part,
                    line,
                    optional,
                });
            }
        }
        let is_missing = |one: &&Placeholder| one.is_required() && !seen.contains(one);
        let missing = part.placeholders().iter().find(is_missing);
        missing.map_or(Ok(()), |&one| Err(TemplateError::Missing(part, one)))
    }
}

impl Placeholder {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Text => "the text, in quotes",
            Self::Marks => "the person's marks that the setting shows, a line for each layer",
            Self::Unmarked => "a sentence saying that the text has none of those marks",
            Self::Examples => "the nearest texts, each worded by the template “example”",
            Self::Labels => "the possible values",
            Self::Values => "the example's values, where the setting shows them",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Marks => "marks",
            Self::Unmarked => "unmarked",
            Self::Examples => "examples",
            Self::Labels => "labels",
            Self::Values => "values",
        }
    }

    /// Users may write the labels out themselves, say with definitions.
    fn is_required(self) -> bool {
        !matches!(self, Self::Unmarked | Self::Labels)
    }

    fn may_be_empty(self) -> bool {
        matches!(self, Self::Marks | Self::Unmarked | Self::Values)
    }
}

enum Piece<'a> {
    Words(&'a str),
    Name(&'a str),
}

/// Only braces around one word make a placeholder, so that a template can show JSON.
fn pieces(line: &str) -> Vec<Piece<'_>> {
    let is_name = |name: &str| {
        let word = name.trim();
        !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '_')
    };
    let mut parts = line.split('{');
    let mut pieces = Vec::from_iter(parts.next().map(Piece::Words));
    for part in parts {
        pieces.extend(match part.split_once('}') {
            Some((name, rest)) if is_name(name) => [Piece::Name(name), Piece::Words(rest)],
            _ => [Piece::Words("{"), Piece::Words(part)],
        });
    }
    pieces
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::WithoutExamples => "without examples",
            Self::WithExamples => "with examples",
            Self::Example => "example",
        })
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{{}}}", self.name())
    }
}

/// As a file: each template under its name in square brackets.
impl fmt::Display for Templates {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sections = Part::ALL.map(|part| format!("[{part}]\n{}\n", self.get(part).trim()));
        formatter.write_str(&sections.join("\n"))
    }
}

impl FromStr for Templates {
    type Err = TemplateError;

    fn from_str(file: &str) -> Result<Self, Self::Err> {
        let headings = Part::ALL.map(|part| (part, format!("[{part}]")));
        let mut sections: Vec<(Part, Vec<&str>)> = Vec::new();
        for line in file.lines() {
            let heading =
                (headings.iter()).find(|(_, name)| name.eq_ignore_ascii_case(line.trim()));
            match (heading, sections.last_mut()) {
                (Some(&(part, _)), _) => sections.push((part, Vec::new())),
                (None, Some((_, lines))) => lines.push(line),
                (None, None) if line.trim().is_empty() => {}
                (None, None) => return Err(TemplateError::Preamble),
            }
        }
        let only = |part| {
            let mut found = sections.iter().filter(|(name, _)| *name == part);
            match (found.next(), found.next()) {
                (Some((_, lines)), None) => Ok(lines.join("\n").trim().to_owned()),
                _ => Err(TemplateError::Heading(part)),
            }
        };
        let templates = Self {
            without_examples: only(Part::WithoutExamples)?,
            with_examples: only(Part::WithExamples)?,
            example: only(Part::Example)?,
        };
        templates.check().map(|()| templates)
    }
}
