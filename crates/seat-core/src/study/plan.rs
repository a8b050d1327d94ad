//! A design with the annotations that it needs.

use std::{collections::HashSet, str::FromStr};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::{Design, DesignError, TrialKey};
use crate::{
    Project, TextId,
    method::{Dimension, Dimensions, Example, MarkedText, Setting, Task},
};

/// Days of work for a fast GPU, and few enough to score. The paper's study has 26,250.
pub const MOST_REPLIES: usize = 2_000_000;
/// A prompt's length is estimated from this many of each person's texts.
const TEXTS_MEASURED: usize = 8;
/// Of the paper's prompts, with SmolLM2's tokenizer.
const BYTES_PER_TOKEN: f64 = 4.0;

/// It holds no reference to the project, so a run is not disturbed by edits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    design: Design,
    labels: Vec<String>,
    /// For each of the design's annotators, the texts that they marked, in the project's order.
    marked: Vec<Vec<MarkedText>>,
    /// In the project's order, each with the places in `annotators` of those to predict it for.
    targets: Vec<(TextId, Vec<usize>)>,
}

/// What a run asks of the model, for estimating its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Workload {
    /// A zero-shot prompt counts once for all annotators.
    pub prompts: usize,
    /// Roughly, over all those prompts.
    pub prompt_tokens: f64,
}

impl Workload {
    pub fn of(prompt: &str) -> Self {
        Self {
            prompts: 1,
            prompt_tokens: prompt.len() as f64 / BYTES_PER_TOKEN,
        }
    }
}

impl Plan {
    pub fn new(project: &Project, design: Design) -> Result<Self, DesignError> {
        design.check()?;
        let (mut labels, mut marked) = (Vec::new(), Vec::new());
        let mut targets = Vec::from_iter(project.texts().ids().map(|text| (text, Vec::new())));
        for (place, &person) in design.annotators.iter().enumerate() {
            (project.annotators().get(person)).ok_or(DesignError::AnnotatorGone)?;
            let mut task = Task::at_level(project, person, Setting::ZERO_SHOT, design.level);
            for ((_, people), text) in targets.iter_mut().zip(&task.texts) {
                people.extend(text.own_values().map(|_| place));
            }
            task.texts.retain(MarkedText::is_marked);
            marked.push(task.texts);
            labels = task.labels;
        }
        targets.retain(|(_, people)| !people.is_empty());
        targets.truncate(design.text_limit.unwrap_or(usize::MAX));
        let pairs: usize = targets.iter().map(|(_, people)| people.len()).sum();
        match pairs.saturating_mul(design.settings.len() * design.seeds.len()) {
            0 => Err(DesignError::NothingToPredict),
            1..=MOST_REPLIES => Ok(Self {
                design,
                labels,
                marked,
                targets,
            }),
            _ => Err(DesignError::TooManyReplies),
        }
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The names that an answer may hold.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Text by text, so that a run that is cut short compares all settings on the same texts.
    pub fn trials(&self) -> Vec<TrialKey> {
        self.shard(Shard::WHOLE)
    }

    /// Each shard gets a like share of every setting. Everyone's trials for one text and setting
    /// stay together, since their prompts may be the same.
    pub fn shard(&self, shard: Shard) -> Vec<TrialKey> {
        let mut trials = Vec::new();
        for (row, (text, people)) in self.targets.iter().enumerate() {
            for (column, &setting) in self.design.settings.iter().enumerate() {
                if (row + column * self.targets.len()) % shard.count == shard.index {
                    trials.extend(people.iter().map(|&place| TrialKey {
                        text: *text,
                        setting,
                        annotator: self.design.annotators[place],
                    }));
                }
            }
        }
        trials
    }

    /// The task whose one target is this trial's, if the trial belongs to the plan.
    pub fn task(&self, key: TrialKey) -> Option<Task> {
        let place = (self.design.annotators.iter()).position(|&one| one == key.annotator)?;
        let (task, id) = (
            self.task_with(self.marked[place].clone(), key.setting),
            key.text.to_string(),
        );
        let target = task.texts.iter().position(|text| text.id == id)?;
        Some(task.with_targets(vec![target]))
    }

    /// XXH64 of the labels, and of each annotator's texts with their marks. Names and ids play no
    /// part, so a file has the same hash however often and wherever it is opened.
    pub fn data_hash(&self) -> String {
        let mut hash = Xxh64::new(0);
        let mut add = |json: serde_json::Value| hash.update(json.to_string().as_bytes());
        add(serde_json::json!(self.labels));
        for texts in &self.marked {
            add(texts.len().into());
            for text in texts {
                let marks = Vec::from_iter(Dimensions::All.iter().map(|layer| text.marks(layer)));
                add(serde_json::json!([
                    text.text,
                    marks,
                    text.values,
                    text.is_assisted
                ]));
            }
        }
        format!("{:016x}", hash.digest())
    }

    /// Those that a setting is to show, and that none of the annotators marked. Such a setting
    /// still runs, and measures nothing.
    pub fn unmarked_dimensions(&self) -> Vec<Dimension> {
        let settings = self.design.settings.iter();
        let shown: HashSet<_> = settings.flat_map(|one| one.dimensions().iter()).collect();
        let is_marked = |one| (self.marked.iter().flatten()).any(|text| text.marks(one).is_some());
        (Dimensions::All
            .iter()
            .filter(|&one| shown.contains(&one) && !is_marked(one)))
        .collect()
    }

    pub fn workload(&self, trials: &[TrialKey]) -> Workload {
        let mut workload = Workload::default();
        for &setting in &self.design.settings {
            let is_shared = setting == Setting::ZERO_SHOT;
            let prompts: HashSet<_> = (trials.iter().filter(|key| key.setting == setting))
                .map(|key| (key.text, (!is_shared).then_some(key.annotator)))
                .collect();
            workload.prompts += prompts.len();
            workload.prompt_tokens += prompts.len() as f64 * self.typical_tokens(setting);
        }
        workload
    }

    /// A prompt for a preview. Its examples are the person's first texts, not the nearest.
    pub fn sample_prompt(&self, setting: Setting) -> String {
        self.sample_prompts(setting).next().unwrap_or_default()
    }

    fn typical_tokens(&self, setting: Setting) -> f64 {
        let lengths = Vec::from_iter(self.sample_prompts(setting).map(|prompt| prompt.len()));
        lengths.iter().sum::<usize>() as f64 / lengths.len().max(1) as f64 / BYTES_PER_TOKEN
    }

    fn sample_prompts(&self, setting: Setting) -> impl Iterator<Item = String> {
        self.marked.iter().flat_map(move |texts| {
            let stride = (texts.len() / (TEXTS_MEASURED + setting.neighbours())).max(1);
            let task = self.task_with(texts.iter().step_by(stride).cloned().collect(), setting);
            let count = task.texts.len();
            (0..count.min(TEXTS_MEASURED)).map(move |target| {
                let others = (1..count).map(|step| (target + step) % count);
                let example = |index: usize| Example {
                    index,
                    text_id: task.texts[index].id.clone(),
                    similarity: 0.0,
                };
                let examples = Vec::from_iter(others.take(setting.neighbours()).map(example));
                task.prompt_text(&self.design.templates, target, &examples)
            })
        })
    }

    fn task_with(&self, texts: Vec<MarkedText>, setting: Setting) -> Task {
        Task {
            setting,
            seed: 0,
            labels: self.labels.clone(),
            texts,
            targets: Vec::new(),
        }
    }
}

/// One of several parts of a study, written `2/8` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let numbers = name.split_once('/');
        match numbers.map(|(number, count)| (number.parse::<usize>(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self {
                index: number - 1,
                count,
            }),
            _ => Err("a shard is written I/N, with I from 1 to N"),
        }
    }
}
