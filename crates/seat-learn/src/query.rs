//! What Lens can be asked.

use std::collections::BTreeMap;

use seat_core::{AnnotatorId, LabelId, Layer, Level, Project, TextId};
use serde::{Deserialize, Serialize};

/// Whose labels are predicted, and from what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub annotator: AnnotatorId,
    /// Any layer that holds labels.
    pub layer: Layer,
    pub level: Level,
    pub method: Method,
    pub inputs: Inputs,
    /// Whether answers given with a suggestion on screen count in scores. Predictions learn from
    /// them either way.
    pub scores_assisted: bool,
}

impl Query {
    /// In place of an annotator, for a general reading in a project that has none.
    pub const NOBODY: AnnotatorId = AnnotatorId(0);

    /// Lens on the value categories, with all inputs.
    pub fn new(annotator: AnnotatorId) -> Self {
        Self {
            annotator,
            layer: Layer::Values,
            level: Level::default(),
            method: Method::default(),
            inputs: Inputs::ALL,
            scores_assisted: false,
        }
    }

    /// Whether its annotator has left the project.
    pub fn is_orphaned(&self, project: &Project) -> bool {
        self.annotator != Self::NOBODY && project.annotators().get(self.annotator).is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    #[default]
    Lens,
    /// Also uses other people's labels on the same text, so it is always reported apart.
    LensTeam,
    /// The person's label frequencies. It needs no readings.
    BaseRate,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Lens, Self::LensTeam, Self::BaseRate];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lens => "lens",
            Self::LensTeam => "lens-team",
            Self::BaseRate => "base-rate",
        }
    }
}

/// What Lens may use: the two models' readings, and the person's marks on the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub minilm: bool,
    pub llama: bool,
    pub sentiment: bool,
    pub emotions: bool,
    pub arguments: bool,
    pub topics: bool,
}

impl Inputs {
    pub const ALL: Self = Self {
        minilm: true,
        llama: true,
        sentiment: true,
        emotions: true,
        arguments: true,
        topics: true,
    };

    pub fn without(self, layer: Layer) -> Self {
        Self {
            sentiment: self.sentiment && layer != Layer::Sentiment,
            emotions: self.emotions && layer != Layer::Emotions,
            arguments: self.arguments && layer != Layer::Arguments,
            topics: self.topics && layer != Layer::Topics,
            ..self
        }
    }

    /// A text's values are never an input.
    pub fn uses(self, layer: Layer) -> bool {
        match layer {
            Layer::Sentiment => self.sentiment,
            Layer::Emotions => self.emotions,
            Layer::Arguments => self.arguments,
            Layer::Topics => self.topics,
            Layer::Values => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// With the person's marks on it.
    Text(TextId),
    /// In no project.
    Typed(String),
}

/// Labels to suppose in place of the person's marks on the target. An empty list is "none applies".
pub type WhatIf = BTreeMap<Layer, Vec<LabelId>>;

/// Each is answered by the [`Answer`](crate::Answer) of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    Prediction { target: Target, what_if: WhatIf },
    Guesses { texts: Vec<TextId> },
    Evaluation,
    Ablation,
    Curve,
    Profile,
    MostInformative { count: usize },
}
