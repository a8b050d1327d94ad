//! How a person corrects what an import guesses. Choices go by name, so one holds for every file.

use std::{collections::BTreeMap, fmt, str::FromStr};

use seat_core::{Layer, name};
use serde::{Deserialize, Serialize};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Text,
    Id,
    Annotator,
    Respondent,
    Question,
    /// Names of labels, or premises.
    Layer(Layer),
    /// Whether the label that heads the column applies.
    Tick(Layer),
    /// Spans and names of labels, each of which goes to the layer that knows it.
    AnyLayer,
    /// In our own exports: the skipped layers, a note or the like, by the column's name.
    Details,
    Metadata,
    LeftOut,
}

impl Role {
    /// A table has at most one column of each.
    pub(crate) const SINGLE: [Self; 4] =
        [Self::Id, Self::Annotator, Self::Respondent, Self::Question];

    pub fn all() -> impl Iterator<Item = Self> {
        let ticked = Layer::ALL
            .into_iter()
            .filter(|&one| one != Layer::Arguments);
        ([Self::Text].into_iter().chain(Self::SINGLE))
            .chain(Layer::ALL.map(Self::Layer))
            .chain([Self::AnyLayer])
            .chain(ticked.map(Self::Tick))
            .chain([Self::Details, Self::Metadata, Self::LeftOut])
    }

    pub fn holds_labels(self) -> bool {
        matches!(self, Self::Layer(_) | Self::Tick(_) | Self::AnyLayer)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Text => "text",
            Self::Id => "id",
            Self::Annotator => "annotator",
            Self::Respondent => "respondent",
            Self::Question => "question",
            Self::Layer(layer) => layer.key(),
            Self::Tick(layer) => return write!(formatter, "{layer}-0/1"),
            Self::AnyLayer => "labels",
            Self::Details => "details",
            Self::Metadata => "metadata",
            Self::LeftOut => "left-out",
        })
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        (Self::all().find(|role| role.to_string().eq_ignore_ascii_case(word))).ok_or_else(|| {
            let words = Vec::from_iter(Self::all().map(|role| role.to_string()));
            format!("a role is one of: {}", words.join(", "))
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub columns: Named<Role>,
    /// Whether a workbook's sheet is read.
    pub sheets: Named<bool>,
    /// Who made the labels of a file that names nobody, by the name that it would give them.
    pub annotators: Named<String>,
    /// The label that an unknown one stands for.
    pub labels: Named<String>,
    /// Columns that look identifying become metadata.
    pub keeps_identifying: bool,
}

/// A choice for each name, whatever its letter case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named<T>(BTreeMap<String, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(&name::fold(name))
    }

    /// Nothing takes the choice back.
    pub fn set(&mut self, name: &str, choice: Option<T>) {
        match choice {
            Some(choice) => self.0.insert(name::fold(name), choice),
            None => self.0.remove(&name::fold(name)),
        };
    }
}

impl<Name: AsRef<str>, T> FromIterator<(Name, T)> for Named<T> {
    fn from_iter<Pairs: IntoIterator<Item = (Name, T)>>(pairs: Pairs) -> Self {
        let folded = |(name, choice): (Name, T)| (name::fold(name.as_ref()), choice);
        Self(pairs.into_iter().map(folded).collect())
    }
}
