//! The jobs that have not ended, newest on top.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use seat_core::study::KnownReplies;
use seat_protocol::{EngineChoice, Job, JobId, Request};

/// Takes requests while a job runs, and so works through a shared reference.
#[derive(Default)]
pub struct Queue {
    jobs: RefCell<Vec<Rc<Entry>>>,
}

pub(crate) struct Entry {
    pub id: JobId,
    pub engine: EngineChoice,
    pub job: Job,
    /// How many of the job's targets, trials or passages are finished.
    pub done: Cell<usize>,
    pub cancelled: Cell<bool>,
    /// By a study, so far.
    pub drawn: RefCell<KnownReplies>,
}

impl Queue {
    pub fn accept(&self, request: Request) {
        let mut jobs = self.jobs.borrow_mut();
        match request {
            Request::Start { id, engine, job } => {
                let (done, cancelled, drawn) = Default::default();
                jobs.push(Rc::new(Entry {
                    id,
                    engine,
                    job,
                    done,
                    cancelled,
                    drawn,
                }));
            }
            Request::Cancel { id } => {
                jobs.iter()
                    .filter(|entry| entry.id == id)
                    .for_each(|entry| entry.cancelled.set(true));
            }
            // That is for the host.
            Request::Disk(_) => {}
        }
    }

    /// A cancelled job, which ends at once, or else the newest.
    pub(crate) fn next(&self) -> Option<Rc<Entry>> {
        let jobs = self.jobs.borrow();
        jobs.iter()
            .find(|entry| entry.cancelled.get())
            .or(jobs.last())
            .cloned()
    }

    pub(crate) fn remove(&self, ended: &Rc<Entry>) {
        self.jobs
            .borrow_mut()
            .retain(|entry| !Rc::ptr_eq(entry, ended));
    }
}
