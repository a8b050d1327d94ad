//! Jobs from their start to their end, and what workers say of their parts.

use std::collections::{BTreeMap, VecDeque};

use seat_protocol::{DeviceChoice, DeviceInfo, Event, Job, JobId, Progress, Request, Stage};

use crate::{
    Assignment, MAIN, Machine, WorkerId,
    ledger::Ledger,
    worker::{Part, Worker},
};

#[derive(Debug)]
pub enum Action {
    /// The worker is to be started first, if it is not running.
    Send(WorkerId, Request),
    /// The worker is to be ended, with all that it holds.
    Dismiss(WorkerId),
    /// News of a whole job. Its last is `Finished` or `Failed`, unless it is cancelled or given up.
    Tell(Event),
    /// The main worker has crashed twice during this job.
    GiveUp { id: JobId, details: String },
}

pub struct Dispatcher {
    pub(crate) machine: Machine,
    pub(crate) jobs: BTreeMap<JobId, Ledger>,
    pub(crate) workers: BTreeMap<WorkerId, Worker>,
    pub(crate) last_helper: WorkerId,
    /// Where the main worker's automatic choice has led.
    pub(crate) automatic: Option<DeviceInfo>,
    pub(crate) actions: VecDeque<Action>,
}

impl Dispatcher {
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            jobs: BTreeMap::new(),
            workers: [(MAIN, Worker::default())].into(),
            last_helper: MAIN,
            automatic: None,
            actions: VecDeque::new(),
        }
    }

    /// To be called after anything else, until there is none.
    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    /// Ids must rise. The newest job goes first.
    pub fn start(&mut self, id: JobId, assignment: Assignment) {
        let ledger = Ledger::new(assignment);
        let main = self.workers.entry(MAIN).or_default();
        main.memory = main.memory.grown_to(ledger.memory());
        self.jobs.insert(id, ledger);
        while self.bytes_in_use() > self.machine.bytes
            && let Some(&helper) = self.workers.keys().skip(1).last()
        {
            self.dismiss(helper);
        }
        self.deal();
    }

    /// Nothing more is told of the job.
    pub fn cancel(&mut self, id: JobId) {
        self.end(id, |_| true);
    }

    /// To be called at intervals. It dismisses the helpers that had no work during the last one.
    pub fn dismiss_idle(&mut self) {
        let is_spare = |(&id, helper): (&WorkerId, &mut Worker)| {
            std::mem::replace(&mut helper.has_idled, helper.parts.is_empty()).then_some(id)
        };
        for helper in Vec::from_iter(self.workers.iter_mut().skip(1).filter_map(is_spare)) {
            self.dismiss(helper);
        }
    }

    pub fn hear(&mut self, from: WorkerId, event: Event) {
        if !self.workers.contains_key(&from) {
            return;
        }
        match event {
            Event::Device { id, device } => self.place(from, id, device),
            Event::Progress { id, progress } => return self.advance(from, id, progress),
            Event::Predicted { id, .. }
            | Event::TooLong { id, .. }
            | Event::Tried { id, .. }
            | Event::Read { id, .. } => self.deliver(from, id, event),
            Event::Finished { id } => {
                if let Some((part, ledger)) = self.take_part(from, id) {
                    part.items
                        .into_iter()
                        .for_each(|one| _ = ledger.settle(one));
                    self.finish_if_done(id);
                }
            }
            Event::Cancelled { id } => self.take_back(from, id),
            // Memory is the likeliest cause. If it is the job, the main worker will fail too.
            Event::Failed { .. } | Event::Crashed { .. } if from != MAIN => {
                self.dismiss(from);
                self.machine.workers = self.workers.len();
            }
            Event::Failed { id, .. } => {
                if self.take_part(from, id).is_some() {
                    self.cancel(id);
                    self.tell(event);
                }
            }
            Event::Crashed { details } => self.recover(&details),
            other => self.tell(other),
        }
        self.deal();
    }

    fn place(&mut self, from: WorkerId, id: JobId, mut device: DeviceInfo) {
        let Some(ledger) = self.jobs.get(&id) else {
            return;
        };
        if ledger.assignment.engine.device == DeviceChoice::Auto {
            // A helper is told to use the CPU, and so does not know why.
            match from {
                MAIN => self.automatic = Some(device.clone()),
                _ => device = self.automatic.clone().unwrap_or(device),
            }
        }
        self.tell(Event::Device { id, device });
    }

    fn advance(&mut self, from: WorkerId, id: JobId, mut progress: Progress) {
        let part = (self.workers.get_mut(&from)).and_then(|worker| worker.parts.get_mut(&id));
        let Some(part) = part else { return };
        part.is_loading = !matches!(progress.stage, Stage::Reading | Stage::Predicting);
        let Some(ledger) = self.jobs.get(&id) else {
            return;
        };
        if ledger.is_counted_in(&progress.stage) {
            if !part.is_warm_up {
                part.fraction = (progress.done - part.delivered as f64).max(0.0);
            }
            let parts = self.workers.values().filter_map(|one| one.parts.get(&id));
            let done = ledger.done as f64 + parts.map(|part| part.fraction).sum::<f64>();
            progress.total = ledger.total() as f64;
            progress.done = done.min(progress.total);
        } else if from != MAIN {
            return;
        }
        self.tell(Event::Progress { id, progress });
    }

    fn deliver(&mut self, from: WorkerId, id: JobId, mut result: Event) {
        let worker = self.workers.get_mut(&from).expect("it was just heard");
        let Some(part) = worker.parts.get_mut(&id) else {
            return;
        };
        worker.loaded = Some(part.models.clone());
        let mut ledger = self.jobs.get_mut(&id);
        let mut is_new = || {
            (part.delivered, part.fraction) = (part.delivered + 1, 0.0);
            let item = part.items.pop_front().zip(ledger.as_deref_mut());
            item.is_some_and(|(item, ledger)| ledger.settle(item))
        };
        let is_news = match &mut result {
            Event::Read { readings, .. } => {
                readings.retain(|_| is_new());
                !readings.is_empty()
            }
            _ => is_new(),
        };
        let Some(ledger) = ledger.filter(|_| is_news) else {
            return;
        };
        if let (Event::Tried { trial, .. }, Job::Study { known, .. }) =
            (&result, &mut ledger.assignment.job)
        {
            known.add(trial);
            // A study can take days, so only two crashes over one trial end it.
            ledger.was_resumed = false;
        }
        self.tell(result);
        self.finish_if_done(id);
    }

    fn finish_if_done(&mut self, id: JobId) {
        let ledger = &self.jobs[&id];
        if ledger.done == ledger.total() {
            // A helper that is still loading will be of use to the jobs that follow.
            let is_last = ledger.assignment.following == 0;
            self.end(id, |part| is_last && !part.items.is_empty());
            self.tell(Event::Finished { id });
        }
    }

    fn end(&mut self, id: JobId, is_cancelled: impl Fn(&Part) -> bool) {
        if self.jobs.remove(&id).is_none() {
            return;
        }
        for (&to, worker) in &self.workers {
            if worker.parts.get(&id).is_some_and(&is_cancelled) {
                (self.actions).push_back(Action::Send(to, Request::Cancel { id }));
            }
        }
    }

    /// Each job gets one more try, so that one which always crashes cannot loop.
    fn recover(&mut self, details: &str) {
        // The helpers may have taken the memory that it needed.
        if self.workers.len() > 1 {
            self.machine.workers = 1;
        }
        for worker in Vec::from_iter(self.workers.keys().copied()) {
            self.dismiss(worker);
        }
        self.workers.insert(MAIN, Worker::default());
        self.automatic = None;
        for (id, _) in self.jobs.extract_if(.., |_, ledger| ledger.was_resumed) {
            let details = details.to_owned();
            self.actions.push_back(Action::GiveUp { id, details });
        }
        for ledger in self.jobs.values_mut() {
            ledger.was_resumed = true;
            // The GPU is the likeliest cause, and "automatic" promises something that works.
            let device = &mut ledger.assignment.engine.device;
            if *device == DeviceChoice::Auto {
                *device = DeviceChoice::Cpu;
            }
        }
    }

    fn dismiss(&mut self, worker: WorkerId) {
        for id in Vec::from_iter(self.workers[&worker].parts.keys().copied()) {
            self.take_back(worker, id);
        }
        self.workers.remove(&worker);
        self.actions.push_back(Action::Dismiss(worker));
    }

    fn take_back(&mut self, from: WorkerId, id: JobId) {
        if let Some((part, ledger)) = self
            .take_part(from, id)
            .filter(|(part, _)| !part.is_warm_up)
        {
            ledger.take_back(part.items);
        }
    }

    /// Removes the part in any case, and returns it if its job goes on.
    fn take_part(&mut self, from: WorkerId, id: JobId) -> Option<(Part, &mut Ledger)> {
        let part = self.workers.get_mut(&from)?.parts.remove(&id)?;
        Some((part, self.jobs.get_mut(&id)?))
    }

    fn tell(&mut self, event: Event) {
        self.actions.push_back(Action::Tell(event));
    }
}
