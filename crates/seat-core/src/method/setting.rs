//! What a prompt shows about the person.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of the four layers that a person marks besides values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    Sentiment,
    Emotions,
    Arguments,
    Topics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimensions {
    None,
    Only(Dimension),
    All,
}

impl Dimensions {
    pub fn iter(self) -> impl Iterator<Item = Dimension> {
        use Dimension::{Arguments, Emotions, Sentiment, Topics};
        [Sentiment, Emotions, Arguments, Topics]
            .into_iter()
            .filter(move |&dimension| self == Self::All || self == Self::Only(dimension))
    }
}

/// Named as in the paper: `ZS`, `OS-S`, `FS-10-all`. Its controls are `FS-10-values` and
/// `FS-10-all-novalues`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Setting {
    neighbours: usize,
    dimensions: Dimensions,
    shows_example_values: bool,
}

impl Setting {
    pub const ZERO_SHOT: Self = Self::published(0, Dimensions::None);

    /// `FS-5-all`
    pub const FEWEST_EXAMPLES: Self = Self::published(4, Dimensions::All);

    /// The paper's 21 settings, in the order of its table.
    pub const ALL: [Self; 21] = {
        let neighbours = [0, 4, 9, 14];
        let dimensions = [
            Dimensions::Only(Dimension::Sentiment),
            Dimensions::Only(Dimension::Emotions),
            Dimensions::Only(Dimension::Arguments),
            Dimensions::Only(Dimension::Topics),
            Dimensions::All,
        ];
        let mut all = [Self::ZERO_SHOT; 21];
        let mut cell = 0;
        while cell < 20 {
            all[cell + 1] = Self::published(neighbours[cell / 5], dimensions[cell % 5]);
            cell += 1;
        }
        all
    };

    /// The authors' prompts show the neighbours' values only together with all four dimensions,
    /// although their appendix says otherwise.
    const fn published(neighbours: usize, dimensions: Dimensions) -> Self {
        Self {
            neighbours,
            dimensions,
            shows_example_values: neighbours > 0 && matches!(dimensions, Dimensions::All),
        }
    }

    /// How many other texts the prompt shows. The k of `FS-k` counts the target too.
    pub fn neighbours(self) -> usize {
        self.neighbours
    }

    pub fn dimensions(self) -> Dimensions {
        self.dimensions
    }

    pub fn shows_example_values(self) -> bool {
        self.shows_example_values
    }

    /// A departure from the paper adds `+values` or `-novalues` to the name. A setting without
    /// examples, or with nothing but their values, stays as it is.
    pub fn with_example_values(self, shown: bool) -> Self {
        let is_open = self.neighbours > 0 && self.dimensions != Dimensions::None;
        Self {
            shows_example_values: if is_open {
                shown
            } else {
                self.shows_example_values
            },
            ..self
        }
    }

    /// For `FS-k-all`, the two settings that tell its inputs apart: the examples' values alone,
    /// and all four dimensions without them. No other setting has controls.
    pub fn controls(self) -> impl Iterator<Item = Self> {
        let values_alone = Self {
            dimensions: Dimensions::None,
            ..self
        };
        let has_both = self.dimensions == Dimensions::All && self.shows_example_values;
        let controls = [values_alone, self.with_example_values(false)];
        controls.into_iter().filter(move |_| has_both)
    }

    /// The paper's 21, their 6 controls, and the 12 single dimensions with the examples' values.
    pub fn every() -> impl Iterator<Item = Self> {
        let with_values = (Self::ALL.into_iter())
            .map(|setting| setting.with_example_values(true))
            .filter(|setting| !Self::ALL.contains(setting));
        let controls = Self::ALL.into_iter().flat_map(Self::controls);
        Self::ALL.into_iter().chain(controls).chain(with_values)
    }
}

/// `FS-10-all`, the paper's best.
impl Default for Setting {
    fn default() -> Self {
        Self::published(9, Dimensions::All)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dimensions = match self.dimensions {
            Dimensions::None if self.neighbours == 0 => return formatter.write_str("ZS"),
            Dimensions::None => return write!(formatter, "FS-{}-values", self.neighbours + 1),
            Dimensions::Only(Dimension::Sentiment) => "S",
            Dimensions::Only(Dimension::Emotions) => "E",
            Dimensions::Only(Dimension::Arguments) => "A",
            Dimensions::Only(Dimension::Topics) => "T",
            Dimensions::All => "all",
        };
        let departure = if *self == Self::published(self.neighbours, self.dimensions) {
            ""
        } else if self.shows_example_values {
            "+values"
        } else {
            "-novalues"
        };
        match self.neighbours {
            0 => write!(formatter, "OS-{dimensions}"),
            others => write!(formatter, "FS-{}-{dimensions}{departure}", others + 1),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "“{0}” is not a setting. Settings are named like ZS, OS-S and FS-10-all, and controls like FS-10-values and FS-10-all-novalues."
)]
pub struct UnknownSetting(pub String);

impl FromStr for Setting {
    type Err = UnknownSetting;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::every()
            .find(|setting| setting.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownSetting(name.to_owned()))
    }
}

impl From<Setting> for String {
    fn from(setting: Setting) -> Self {
        setting.to_string()
    }
}

impl TryFrom<String> for Setting {
    type Error = UnknownSetting;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}
