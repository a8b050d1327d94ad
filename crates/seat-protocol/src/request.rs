//! From the page to the worker.

use std::collections::BTreeMap;

use seat_core::method::Task;
use seat_core::reading::{Passage, Reader};
use seat_core::study::{KnownReplies, Plan, TrialKey};
use serde::{Deserialize, Serialize};

use crate::catalogue::Model;
use crate::{EngineChoice, Shape};

/// Chosen by the page, and repeated in every event about that job.
pub type JobId = u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// The newest job goes first: an older one pauses after its current text.
    Start {
        id: JobId,
        engine: EngineChoice,
        job: Job,
    },
    Cancel {
        id: JobId,
    },
    /// Replaces what the worker knows of the person's own files.
    Disk(Disk),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Disk {
    /// Language models that are not in the catalogue.
    pub models: Vec<Model>,
    /// The `blob:` address of each open file, by its SHA-256.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Job {
    /// Opens the device and reports it, without loading a model.
    OpenDevice,
    /// Checks the header of a model's GGUF file, and ends with one `Inspected` event.
    Inspect { model: Box<Model> },
    /// The paper's method, with one `Predicted` or `TooLong` event for each of the task's targets.
    Predict { task: Task },
    /// One `Tried` event for each of `trials`, which belong to the plan. A prompt that is `known`,
    /// or came earlier in the job, is not run again.
    Study {
        plan: Box<Plan>,
        trials: Vec<TrialKey>,
        known: KnownReplies,
    },
    /// Readings for Lens, in this order, a few in each `Read` event.
    Read {
        reader: Reader,
        passages: Vec<Passage>,
    },
    /// MiniLM's embeddings.
    Embed { texts: Vec<String> },
    /// How likely each candidate is to come next. Control tokens in `prompt` count as such.
    NextToken {
        prompt: String,
        candidates: Vec<u32>,
    },
    /// Times one uncached prefill of this many tokens.
    TimePrefill { tokens: usize },
    /// Times five free samples of `tokens` tokens each, after an untimed reading of `prompt`.
    TimeSamples { prompt: String, tokens: usize },
    /// Measures the device on generated weights, with a prompt of `tokens`, from 2 to 4,096.
    /// It unloads the models first, and ends with one `Benchmarked` event.
    Benchmark { shape: Shape, tokens: usize },
    /// Times the quantized matmul against Burn's stock kernel.
    TimeMatmul {
        rows: usize,
        inputs: usize,
        outputs: usize,
    },
}
