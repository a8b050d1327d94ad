//! Who gets which part, and when.

use std::iter;

use seat_protocol::{DeviceChoice, DeviceInfo, JobId, Request};

use crate::{
    Action, Dispatcher, MAIN, WorkerId,
    ledger::Ledger,
    worker::{Part, Worker},
};

impl Dispatcher {
    /// Gives each worker a part of the newest job that has one for it.
    pub(crate) fn deal(&mut self) {
        for id in Vec::from_iter(self.jobs.keys().rev().copied()) {
            let team = self.team(&self.jobs[&id]);
            for (place, &member) in team.iter().enumerate() {
                self.deal_to(member, id, place, team.len());
            }
        }
    }

    pub(crate) fn bytes_in_use(&self) -> u64 {
        self.workers.values().map(|one| one.memory.bytes()).sum()
    }

    /// The main worker comes first. `None` is a helper that has yet to be started.
    fn team(&self, ledger: &Ledger) -> Vec<Option<WorkerId>> {
        let mut team = vec![Some(MAIN)];
        let is_on_gpu = match ledger.assignment.engine.device {
            DeviceChoice::Auto => matches!(self.automatic, Some(DeviceInfo::Gpu { .. })),
            chosen => chosen == DeviceChoice::Gpu,
        };
        if is_on_gpu || ledger.total() == 1 {
            return team;
        }
        let (models, needed) = (Some(ledger.models()), ledger.memory());
        let mut bytes = self.bytes_in_use();
        let helpers = self.workers.iter().skip(1).map(Some);
        let vacancies = self.machine.workers.saturating_sub(self.workers.len());
        for helper in helpers.chain(iter::repeat_n(None, vacancies)) {
            let growth = helper.map_or(needed.bytes(), |(_, Worker { memory, .. })| {
                memory.grown_to(needed).bytes() - memory.bytes()
            });
            let is_worth_it = team.len() < ledger.workers_repaid()
                || helper.is_some_and(|(_, helper)| helper.loaded == models);
            if is_worth_it && bytes + growth <= self.machine.bytes {
                bytes += growth;
                team.push(helper.map(|(&id, _)| id));
            }
        }
        team
    }

    fn deal_to(&mut self, member: Option<WorkerId>, id: JobId, place: usize, team: usize) {
        let ledger = self.jobs.get_mut(&id).expect("dealing ends no job");
        let (models, known) = (ledger.models(), member.map(|one| &self.workers[&one]));
        if known.is_some_and(|worker| worker.parts.range(id..).next().is_some()) {
            return;
        }
        let is_helper = member != Some(MAIN);
        let is_warm_up = is_helper && known.is_none_or(|one| one.loaded.as_ref() != Some(&models));
        let items = match is_warm_up {
            // The first result shows that the device is the CPU, and that the files are at hand.
            true if ledger.done == 0 => return,
            true => ledger.warm_up(place),
            false => ledger.take(team),
        };
        if items.is_empty() {
            return;
        }
        let to = member.unwrap_or_else(|| {
            self.last_helper += 1;
            self.last_helper
        });
        let worker = self.workers.entry(to).or_default();
        // Between two of this job's parts, the worker would slip back to an older job.
        let is_recalled = |part: &Part| !part.is_loading && part.items.len() > 1;
        for (&id, part) in worker.parts.iter().filter(|_| !ledger.waiting.is_empty()) {
            if is_recalled(part) {
                (self.actions).push_back(Action::Send(to, Request::Cancel { id }));
            }
        }
        let engine = match is_helper {
            true => models.engine.clone(),
            false => ledger.assignment.engine.clone(),
        };
        let job = ledger.job_of(&items);
        (self.actions).push_back(Action::Send(to, Request::Start { id, engine, job }));
        worker.memory = worker.memory.grown_to(ledger.memory());
        worker.has_idled = false;
        let part = Part {
            items: items.into(),
            models,
            delivered: 0,
            fraction: 0.0,
            is_loading: false,
            is_warm_up,
        };
        worker.parts.insert(id, part);
    }
}
