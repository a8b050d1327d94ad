//! The data of the paper's four figures, for whichever settings are present.

use seat_core::method::Setting;
use serde::{Deserialize, Serialize};

use super::Estimate;

/// A figure that the settings present cannot give has no groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// Figure 1: mean text F1. Groups are what the prompt shows, and series are numbers of shots.
    pub by_information: Figure,
    /// Figure 2: text F1. Groups are annotators, and series are what the prompt shows, each
    /// averaged over the numbers of shots.
    pub annotators_by_information: Figure,
    /// Figure 3: text F1. Groups are annotators, and series are numbers of shots, each averaged
    /// over the paper's five kinds of information. Controls stay out of it.
    pub annotators_by_shots: Figure,
    /// Figure 4: the mean of |A △ B| / |A|, where A is zero-shot's prediction and B the setting's.
    /// It is a ratio, which may pass 1. Groups and series are those of Figure 1.
    pub change: Figure,
}

/// A grouped bar chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub groups: Vec<String>,
    pub series: Vec<String>,
    /// By group, and then by series.
    pub bars: Vec<Vec<Option<Bar>>>,
    /// Zero-shot's text F1 for each group. Figure 4 has none.
    pub zero_shot: Vec<Option<Estimate>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub estimate: Estimate,
    /// Those that it is the mean of.
    pub settings: Vec<Setting>,
    /// No reply is missing from it.
    pub is_complete: bool,
    /// In Figure 4, the annotators' texts for which zero-shot predicts nothing.
    pub left_out: usize,
}
