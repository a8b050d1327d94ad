//! One job's items, which are its targets, trials or passages, and what has become of each.

use std::collections::BTreeSet;

use seat_core::{
    EmbedderChoice,
    method::Setting,
    reading::{Passage, Reader},
};
use seat_protocol::{DeviceChoice, EngineChoice, Job, Stage};

use crate::{machine::Memory, worker::Models};

pub struct Assignment {
    pub engine: EngineChoice,
    pub job: Job,
    /// Of its files.
    pub language_model_bytes: u64,
    /// How many more items of this kind will follow in later jobs.
    pub following: usize,
}

pub(crate) struct Ledger {
    pub assignment: Assignment,
    /// Neither done nor dealt.
    pub waiting: BTreeSet<usize>,
    is_done: Vec<bool>,
    pub done: usize,
    /// The items not done, without those that cost nothing.
    work_left: usize,
    pub was_resumed: bool,
}

impl Ledger {
    pub fn new(assignment: Assignment) -> Self {
        // A job without items counts as one, which is done when its worker says so.
        let total = items_of(&assignment.job).max(1);
        let is_work = |&item: &usize| is_work(&assignment.job, item);
        Self {
            waiting: (0..total).collect(),
            is_done: vec![false; total],
            done: 0,
            work_left: (0..total).filter(is_work).count(),
            was_resumed: false,
            assignment,
        }
    }

    pub fn total(&self) -> usize {
        self.is_done.len()
    }

    /// Whether the item is new, since a warm-up can repeat one.
    pub fn settle(&mut self, item: usize) -> bool {
        let is_new = !std::mem::replace(&mut self.is_done[item], true);
        if is_new {
            self.waiting.remove(&item);
            self.done += 1;
            self.work_left -= usize::from(is_work(&self.assignment.job, item));
        }
        is_new
    }

    pub fn take_back(&mut self, items: impl IntoIterator<Item = usize>) {
        let undone = items.into_iter().filter(|&item| !self.is_done[item]);
        self.waiting.extend(undone);
    }

    /// How many workers would each gain more time than loading the models takes. Both times grow
    /// with a model's size and with a machine's slowness, so a count of items will do.
    pub fn workers_repaid(&self) -> usize {
        let items_for_a_worker = match (self.reader(), self.assignment.engine.embedder) {
            (Some(Reader::MiniLm), EmbedderChoice::English) => 200,
            (Some(Reader::MiniLm), EmbedderChoice::Multilingual) => 400,
            (Some(Reader::Llama), _) => 20,
            (None, _) => 3,
        };
        (self.work_left + self.assignment.following) / items_for_a_worker
    }

    /// The first waiting items, for one of `workers`. Parts shrink as the job goes on, so they are
    /// few, and yet all workers end together.
    pub fn take(&mut self, workers: usize) -> Vec<usize> {
        let size = match workers {
            1 => self.waiting.len(),
            _ => (self.waiting.len().div_ceil(2 * workers)).next_multiple_of(self.least_part()),
        };
        let mut items = Vec::new();
        while let Some(&next) = self.waiting.first()
            && (items.len() < size || continues_text(&self.assignment.job, next))
        {
            items.extend(self.waiting.pop_first());
        }
        items
    }

    /// A few of the last waiting items, and others for each `place` in a team.
    pub fn warm_up(&self, place: usize) -> Vec<usize> {
        let waiting = Vec::from_iter(self.waiting.iter().copied());
        let part = waiting.chunks(self.least_part()).nth_back(place - 1);
        part.unwrap_or_default().to_vec()
    }

    pub fn job_of(&self, items: &[usize]) -> Job {
        fn pick<T: Clone>(all: &[T], items: &[usize]) -> Vec<T> {
            let picked = items.iter().filter_map(|&item| all.get(item));
            picked.cloned().collect()
        }
        let mut job = self.assignment.job.clone();
        match &mut job {
            Job::Predict { task } => task.targets = pick(&task.targets, items),
            Job::Study { trials, .. } => *trials = pick(trials, items),
            Job::Read { passages, .. } => *passages = pick(passages, items),
            _ => {}
        }
        job
    }

    pub fn models(&self) -> Models {
        let engine = EngineChoice {
            device: DeviceChoice::Cpu,
            ..self.assignment.engine.clone()
        };
        let reader = self.reader();
        Models { engine, reader }
    }

    pub fn memory(&self) -> Memory {
        let mut memory = Memory::of(&self.assignment);
        match self.reader() {
            _ if items_of(&self.assignment.job) == 0 => memory = Memory::default(),
            Some(Reader::MiniLm) => memory.language_model = 0,
            Some(Reader::Llama) => memory.embedder = 0,
            None => {}
        }
        memory
    }

    /// Whether this stage's progress is counted in the job's items.
    pub fn is_counted_in(&self, stage: &Stage) -> bool {
        match self.assignment.job {
            Job::Read { .. } => *stage == Stage::Reading,
            Job::Predict { .. } | Job::Study { .. } => *stage == Stage::Predicting,
            _ => false,
        }
    }

    fn reader(&self) -> Option<Reader> {
        match self.assignment.job {
            Job::Read { reader, .. } => Some(reader),
            _ => None,
        }
    }

    /// As many passages as a worker reads at once, so that the passes are those of a lone worker.
    fn least_part(&self) -> usize {
        match self.reader() {
            Some(Reader::MiniLm) => 32,
            Some(Reader::Llama) => 4,
            None => 1,
        }
    }
}

fn items_of(job: &Job) -> usize {
    match job {
        Job::Predict { task } => task.targets.len(),
        Job::Study { trials, .. } => trials.len(),
        Job::Read { passages, .. } => passages.len(),
        _ => 0,
    }
}

fn is_work(job: &Job, item: usize) -> bool {
    match job {
        Job::Read {
            reader: Reader::Llama,
            passages,
        } => matches!(passages.get(item), Some(Passage::Text(_))),
        // Everyone shares a text's zero-shot prompt.
        Job::Study { trials, .. } if continues_text(job, item) => {
            [item - 1, item].map(|one| trials[one].setting) != [Setting::ZERO_SHOT; 2]
        }
        _ => true,
    }
}

/// A text's trials often share a prompt, which is run only once if one worker takes them all.
fn continues_text(job: &Job, item: usize) -> bool {
    matches!(job, Job::Study { trials, .. } if item > 0 && trials[item - 1].text == trials[item].text)
}
