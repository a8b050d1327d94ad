//! From the worker to the page.

use seat_core::method::Prediction;
use seat_core::reading::Reading;
use seat_core::study::Trial;
use serde::{Deserialize, Serialize};

use crate::{Footprint, JobId, Rates};

/// Every job ends with one of `Finished`, `Cancelled` and `Failed`, unless the worker crashes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Where the job runs. Sent as it starts.
    Device {
        id: JobId,
        device: DeviceInfo,
    },
    Progress {
        id: JobId,
        progress: Progress,
    },
    Inspected {
        id: JobId,
        quantization: Option<String>,
        footprint: Footprint,
    },
    Predicted {
        id: JobId,
        prediction: Prediction,
    },
    /// In place of `Predicted`, for a target too long for the model. The job goes on.
    TooLong {
        id: JobId,
        text_id: String,
    },
    Tried {
        id: JobId,
        trial: Trial,
    },
    Read {
        id: JobId,
        readings: Vec<Reading>,
    },
    Embedded {
        id: JobId,
        embeddings: Vec<Vec<f32>>,
    },
    NextToken {
        id: JobId,
        next: NextToken,
    },
    Benchmarked {
        id: JobId,
        rates: Rates,
    },
    Timed {
        id: JobId,
        seconds: f64,
    },
    TimedMatmul {
        id: JobId,
        own_seconds: f64,
        stock_seconds: f64,
    },
    Finished {
        id: JobId,
    },
    Cancelled {
        id: JobId,
    },
    /// `message` is written for the user. The worker takes further jobs.
    Failed {
        id: JobId,
        message: String,
    },
    /// The worker panicked, lost its device or could not start, and must be replaced.
    Crashed {
        details: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DeviceInfo {
    Gpu {
        /// Browsers may leave this empty.
        adapter: String,
        /// The adapter is emulated on the CPU.
        software: bool,
    },
    Cpu {
        /// Why the automatic choice passed over the GPU, as a sentence for the user.
        reason: Option<String>,
    },
}

/// `done` grows about evenly in time within a stage, so the time left follows from its rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    pub done: f64,
    pub total: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Stage {
    /// Counted in bytes. `model` is its title in the catalogue.
    Downloading { model: String },
    /// Hashing what is on this device already, counted in bytes.
    Checking { model: String },
    /// Quantizing weights and placing them on the device, counted in bytes.
    Preparing { model: String },
    /// Counted in passages.
    Reading,
    /// Counted in targets or trials, with a fraction for the one under way.
    Predicting,
    /// A benchmark, counted as a rough share of one.
    Measuring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NextToken {
    pub prompt_tokens: Vec<u32>,
    /// One for each candidate.
    pub log_probabilities: Vec<f32>,
}
