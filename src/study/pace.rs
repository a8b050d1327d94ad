//! How long a study takes on this device.

use std::collections::{BTreeMap, HashSet};

use leptos::prelude::*;
use seat_core::{
    PromptHash, Timestamp,
    study::{Decoding, Design, Plan, Trial, TrialKey, Workload},
};
use seat_protocol::{DeviceInfo, EngineChoice, catalogue::DEFAULT_LANGUAGE_MODEL};

use crate::{
    browser,
    engine::wording,
    models::language_model,
    state::{app_wide, remembered},
};

/// A free reply takes about as long as reading this many tokens: a small model's runs to the limit.
const TOKENS_FOR_FREE_REPLY: f64 = 500.0;
const TOKENS_FOR_LIST: f64 = 60.0;
/// Of the default model on one core without relaxed SIMD, so that a first estimate errs high.
const CPU_TOKENS_PER_SECOND: f64 = 190.0;
/// A guess, as no real GPU has been timed in a browser.
const GPU_SPEEDUP: f64 = 10.0;
/// The ratio of the matmuls in docs/benchmarks.md.
const SOFTWARE_GPU_SLOWDOWN: f64 = 40.0;
const TIMINGS_KEPT: usize = 101;
const TIMINGS_NEEDED: usize = 3;
/// Several workers' prompts end in bursts, so a timing spans this many.
const PROMPTS_IN_A_TIMING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub seconds: f64,
    /// In this browser, and not taken from benchmarks.
    pub is_measured: bool,
}

/// All that a prompt's time depends on, besides its length and the device.
pub struct Conditions {
    engine: EngineChoice,
    decoding: Decoding,
    seeds: usize,
}

impl Conditions {
    pub fn new(design: &Design, engine: EngineChoice) -> Self {
        Self {
            engine,
            decoding: design.decoding,
            seeds: design.seeds.len(),
        }
    }

    fn tokens(&self, workload: Workload) -> f64 {
        let for_reply = match self.decoding.constrained {
            true => TOKENS_FOR_LIST,
            false => TOKENS_FOR_FREE_REPLY,
        };
        workload.prompt_tokens + for_reply * self.seeds as f64 * workload.prompts as f64
    }

    fn key(&self, device: &DeviceInfo) -> String {
        let model = wording::model(&self.engine.model, self.engine.quantization);
        let Decoding {
            chat_template,
            constrained,
        } = self.decoding;
        format!(
            "{model}/{}/{chat_template}/{constrained}",
            wording::device(device)
        )
    }
}

/// The latest prompts' seconds per token, for each device, model and way of decoding. Their median
/// is proof against a laptop's sleep, and against other jobs that went first.
#[derive(Clone, Copy)]
pub struct Paces(RwSignal<BTreeMap<String, Vec<f32>>>);

impl Paces {
    pub fn get() -> Self {
        app_wide(|| Self(remembered("seat-lens/study-pace")))
    }

    pub fn estimate(
        self,
        workload: Workload,
        conditions: &Conditions,
        device: &DeviceInfo,
    ) -> Estimate {
        self.time_for(conditions.tokens(workload), conditions, device)
    }

    fn time_for(self, tokens: f64, conditions: &Conditions, device: &DeviceInfo) -> Estimate {
        let mut timings = (self.0.read().get(&conditions.key(device)).cloned()).unwrap_or_default();
        timings.sort_by(f32::total_cmp);
        let is_measured = timings.len() >= TIMINGS_NEEDED;
        let pace = match is_measured {
            true => timings[timings.len() / 2].into(),
            false => rough_pace(&conditions.engine, device),
        };
        Estimate {
            seconds: pace * tokens,
            is_measured,
        }
    }

    fn note(self, pace: f64, key: String) {
        let mut paces = self.0.write();
        let timings = paces.entry(key).or_default();
        timings.insert(0, pace as f32);
        timings.truncate(TIMINGS_KEPT);
    }
}

/// Times one job's trials, and says how long the rest will take.
pub(super) struct Stopwatch {
    paces: Paces,
    conditions: Conditions,
    /// Prompts that cost nothing when they come again.
    answered: HashSet<PromptHash>,
    planned_tokens: f64,
    /// Trials come text by text, so this many hold every kind of prompt.
    trials_per_text: usize,
    total: usize,
    done: usize,
    tokens_done: f64,
    last: Option<Timestamp>,
    /// The seconds and tokens of the latest prompts.
    laps: Vec<(f64, f64)>,
}

impl Stopwatch {
    pub fn new(
        (paces, engine): (Paces, EngineChoice),
        plan: &Plan,
        trials: &[TrialKey],
        answered: HashSet<PromptHash>,
    ) -> Self {
        let conditions = Conditions::new(plan.design(), engine);
        Self {
            paces,
            answered,
            planned_tokens: conditions.tokens(plan.workload(trials)),
            conditions,
            trials_per_text: plan.design().settings.len() * plan.design().annotators.len(),
            total: trials.len(),
            done: 0,
            tokens_done: 0.0,
            last: None,
            laps: Vec::new(),
        }
    }

    /// Returns the seconds left.
    pub fn lap(&mut self, trial: &Trial, device: &DeviceInfo) -> f64 {
        let now = browser::now();
        let before = self.last.replace(now);
        self.done += 1;
        if let Some(prompt) = &trial.prompt
            && self.answered.insert(PromptHash::of(prompt))
        {
            let tokens = self.conditions.tokens(Workload::of(prompt));
            self.tokens_done += tokens;
            // The first trial waited for the models to load.
            if let Some(before) = before {
                let seconds = now.0.saturating_sub(before.0) as f64 / 1000.0;
                self.laps.insert(0, (seconds, tokens));
                self.laps.truncate(PROMPTS_IN_A_TIMING);
                let seconds: f64 = self.laps.iter().map(|lap| lap.0).sum();
                let tokens: f64 = self.laps.iter().map(|lap| lap.1).sum();
                self.paces
                    .note(seconds / tokens, self.conditions.key(device));
            }
        }
        let tokens_per_trial = match self.done >= self.trials_per_text && self.tokens_done > 0.0 {
            true => self.tokens_done / self.done as f64,
            false => self.planned_tokens / self.total as f64,
        };
        let left = tokens_per_trial * (self.total - self.done) as f64;
        self.paces.time_for(left, &self.conditions, device).seconds
    }
}

fn rough_pace(engine: &EngineChoice, device: &DeviceInfo) -> f64 {
    let size = |name| language_model(name).map_or(1.0, |model| model.footprint.parameters as f64);
    let on_cpu = size(&engine.model) / size(DEFAULT_LANGUAGE_MODEL) / CPU_TOKENS_PER_SECOND;
    match device {
        DeviceInfo::Cpu { .. } => on_cpu,
        DeviceInfo::Gpu { software: true, .. } => on_cpu * SOFTWARE_GPU_SLOWDOWN,
        DeviceInfo::Gpu { .. } => on_cpu / GPU_SPEEDUP,
    }
}
