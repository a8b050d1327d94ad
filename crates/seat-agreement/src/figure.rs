//! One figure: what it measures, and its value or the reason that it has none.

use seat_core::{Layer, scoring::Interval};

use crate::MOST_PAIRED;

pub type Figure = Result<Estimate, Undefined>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// None if there are too few texts, or too many resamples leave the figure undefined.
    pub interval: Option<Interval>,
}

impl Estimate {
    pub(crate) fn bare(value: f64) -> Self {
        Self {
            value,
            interval: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Undefined {
    NoAnswers,
    OneAnnotator,
    NoSharedText,
    NoVariation,
    NoPremises,
    NoScale,
    TooManyAnnotators,
}

impl Undefined {
    /// Stands in a table in place of the figure.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoAnswers => "no answers",
            Self::OneAnnotator => "one annotator",
            Self::NoSharedText => "no shared text",
            Self::NoVariation => "no variation",
            Self::NoPremises => "no premises",
            Self::NoScale => "no scale",
            Self::TooManyAnnotators => "too many annotators",
        }
    }

    pub fn explanation(self) -> String {
        let words = match self {
            Self::NoAnswers => "Nobody has given an answer that counts in this layer.",
            Self::OneAnnotator => "Only one person's answers count here, and agreement takes two.",
            Self::NoSharedText => "No text has answers from two of the people compared.",
            Self::NoVariation => "All answers are alike, so agreement cannot be told from chance.",
            Self::NoPremises => "Nobody marked a premise in the shared texts.",
            Self::NoScale => "The labels are not the five-point scale, so their order is unknown.",
            Self::TooManyAnnotators => {
                return format!("Pairs are compared among at most {MOST_PAIRED} annotators.");
            }
        };
        words.to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Kappa,
    MeanKappa,
    NominalAlpha,
    OrdinalAlpha,
    HammingAlpha,
    TextF1,
    SpanF1,
}

impl Measure {
    pub(crate) fn all_for(layer: Layer) -> &'static [Self] {
        use Measure::*;
        match layer {
            Layer::Sentiment => &[Kappa, NominalAlpha, OrdinalAlpha, TextF1],
            Layer::Arguments => &[Kappa, NominalAlpha, SpanF1],
            _ => &[Kappa, MeanKappa, NominalAlpha, HammingAlpha, TextF1],
        }
    }

    pub(crate) fn f1_for(layer: Layer) -> Self {
        match layer {
            Layer::Arguments => Self::SpanF1,
            _ => Self::TextF1,
        }
    }

    /// As written in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Kappa => "fleiss_kappa",
            Self::MeanKappa => "fleiss_kappa_label_mean",
            Self::NominalAlpha => "krippendorff_alpha",
            Self::OrdinalAlpha => "krippendorff_alpha_ordinal",
            Self::HammingAlpha => "krippendorff_alpha_hamming",
            Self::TextF1 => "text_f1",
            Self::SpanF1 => "span_f1",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Kappa | Self::MeanKappa => "Fleiss' κ",
            Self::NominalAlpha | Self::OrdinalAlpha | Self::HammingAlpha => "Krippendorff's α",
            Self::TextF1 => "Pairwise text F1",
            Self::SpanF1 => "Pairwise span F1",
        }
    }

    pub fn variant(self, layer: Layer) -> &'static str {
        match (self, layer) {
            (Self::Kappa | Self::NominalAlpha, Layer::Sentiment) => "nominal",
            (Self::Kappa | Self::NominalAlpha, Layer::Arguments) => {
                "each word in or out of a premise"
            }
            (Self::Kappa | Self::NominalAlpha, _) => "each label set as one category",
            (Self::MeanKappa, _) => "mean over the labels in use",
            (Self::OrdinalAlpha, _) => "ordinal",
            (Self::HammingAlpha, _) => "Hamming distance between label sets",
            (Self::TextF1, _) => "label overlap, mean over texts",
            (Self::SpanF1, _) => "word overlap, pooled over texts",
        }
    }
}
