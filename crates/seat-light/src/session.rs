//! The open project's Lens, with the questions that stand and the readings that they wait for.

use std::collections::BTreeMap;

use futures::FutureExt;
use seat_core::{
    Project, Records,
    reading::{Reader, Reading},
};
use seat_learn::{Lens, Question};
use seat_light::{Analysis, QuestionId, Request, TeamErrand};
use wasm_bindgen_futures::spawn_local;

use crate::{
    cache::Cache,
    clock::{Time, now},
    deliver,
    needs::Needs,
    orders::Orders,
    questions::{Questions, Subject},
    studies::{Studies, files},
    teamwork::{self, Fetched},
};

/// One page's question is often followed by the next page's, which needs the same readings.
const GRACE: Time = 500.0;

pub enum Input {
    Request(Box<Request<'static>>),
    Part(Box<Records>),
    Cached {
        reader: Reader,
        model: String,
        readings: Vec<Reading>,
    },
    LoadEnded,
    HasReadings,
    Import(crate::importing::Loaded),
    Teamwork(QuestionId, Box<TeamErrand>, Fetched),
}

pub struct Session {
    lens: Lens,
    questions: Questions,
    studies: Studies,
    orders: BTreeMap<Reader, Orders>,
    models: BTreeMap<Reader, String>,
    /// Caches being loaded. An answer before their end would be a worse one, for a moment.
    loads: usize,
    plan_due: Option<Time>,
    /// A new question's first answer follows the news that it waits for readings.
    has_new_question: bool,
}

impl Session {
    pub fn new(project: Project) -> Self {
        let session = Self {
            lens: Lens::new(project),
            questions: Questions::default(),
            studies: Studies::default(),
            orders: Reader::ALL.map(|one| (one, Orders::new(one))).into(),
            models: BTreeMap::new(),
            loads: 0,
            plan_due: None,
            has_new_question: false,
        };
        // Listing the passages in use takes a while, and a project that is only coded has none read.
        let caches = Reader::ALL.map(|reader| session.cache(reader));
        spawn_local(async move {
            for cache in caches {
                if cache.holds_any().await == Some(true) {
                    return deliver(Input::HasReadings);
                }
            }
        });
        session
    }

    pub fn take(&mut self, input: Input) {
        match input {
            Input::Request(request) => self.obey(*request),
            Input::Part(_) => unreachable!("the parts make the session"),
            Input::Cached {
                reader,
                model,
                readings,
            } if self.models.get(&reader) == Some(&model) => {
                self.lens.add_readings(reader, readings);
            }
            Input::Cached { .. } => {}
            Input::LoadEnded => self.loads -= 1,
            Input::HasReadings => self.erase_unused_readings(),
            Input::Import(loaded) => loaded.read(Some(self.lens.project())),
            Input::Teamwork(id, errand, fetched) => {
                if let Some(piece) = teamwork::run(id, *errand, fetched, self.lens.project()) {
                    self.merge(piece);
                }
            }
        }
    }

    /// Does the most urgent thing, if any is due, and says when to come back.
    pub fn step(&mut self) -> Option<Time> {
        if self.loads > 0 {
            return None;
        }
        if std::mem::take(&mut self.has_new_question) {
            self.plan();
        }
        let (lens, studies) = (&mut self.lens, &mut self.studies);
        if !self.questions.step(lens, studies, true) {
            if self.plan_due.is_some_and(|due| due <= now()) {
                self.plan();
            } else if !self.questions.step(lens, studies, false) && studies.step(lens) {
                self.questions.studies_changed();
            }
        }
        let baseline_due = self.studies.has_work().then_some(0.0);
        let dues = [self.plan_due, self.questions.next_due(), baseline_due];
        dues.into_iter().flatten().reduce(Time::min)
    }

    fn obey(&mut self, request: Request) {
        match request {
            Request::Open { .. } | Request::Part(_) | Request::Transfer(_) => {
                unreachable!("these come first")
            }
            Request::Merge(records) => self.merge(records.into_owned()),
            Request::UseModel { reader, model } => self.use_model(reader, model),
            Request::Ask {
                id,
                query,
                question,
            } => {
                (self.questions).ask(id, Subject::Lens(query, question.into_owned()));
                self.has_new_question = true;
            }
            Request::Analyse { id, analysis } => {
                self.has_new_question |= matches!(*analysis, Analysis::Study(_));
                (self.questions).ask(id, Subject::Analysis(analysis.into_owned()));
            }
            Request::Withdraw(id) => {
                self.questions.withdraw(id);
                self.plan_within(GRACE);
            }
            Request::AddReadings { reader, readings } => self.add_readings(reader, readings),
            Request::Reorder(reader) => {
                self.orders(reader).forget();
                self.plan_within(0.0);
            }
            Request::Hold { run, record } => {
                self.studies.hold(run, record.map(|record| *record));
                self.studies_changed();
            }
            Request::AddTrials { run, trials } => {
                self.studies.add_trials(run, trials.into_owned());
                self.studies_changed();
            }
            Request::Release(run) => self.studies.release(run),
            Request::Errand { id, errand } => {
                files::run(id, errand, &mut self.studies, &mut self.lens)
            }
        }
    }

    fn merge(&mut self, records: Records) {
        let withdraws_words = seat_light::withdraws_words(&records);
        self.lens.merge(records);
        if withdraws_words {
            self.erase_unused_readings();
        }
        self.studies.project_changed();
        self.questions.project_changed();
        self.plan_within(0.0);
    }

    fn studies_changed(&mut self) {
        self.questions.studies_changed();
        self.plan_within(0.0);
    }

    fn use_model(&mut self, reader: Reader, model: String) {
        self.models.insert(reader, model.clone());
        self.lens.forget_readings(reader);
        self.orders(reader).forget();
        self.questions.readings_changed(reader);
        self.studies.forget_baselines();
        self.studies_changed();
        self.loads += 1;
        let cache = self.cache(reader);
        spawn_local(async move {
            let take = |readings| {
                deliver(Input::Cached {
                    reader,
                    model: model.clone(),
                    readings,
                });
            };
            cache.load(&model, take).await;
            deliver(Input::LoadEnded);
        });
    }

    fn add_readings(&mut self, reader: Reader, readings: Vec<Reading>) {
        self.questions.readings_changed(reader);
        let storable = self.orders(reader).receive(&readings);
        if let Some(model) = self.models.get(&reader).filter(|_| !storable.is_empty()) {
            spawn_local(self.cache(reader).save(model.clone(), storable).map(drop));
        }
        self.lens.add_readings(reader, readings);
        let orders = &self.orders[&reader];
        if !orders.has_backlog() {
            self.questions.end_rests();
        }
        if orders.is_engine_idle() || !orders.has_backlog() {
            self.plan_within(0.0);
        }
    }

    /// Llama waits for MiniLM, which gives the first answers, since loading it holds up the engine.
    fn plan(&mut self) {
        self.plan_due = None;
        let baselines = self.studies.plan(&self.lens, self.questions.for_studies());
        let mut may_order = true;
        for (&reader, orders) in &mut self.orders {
            let scores = baselines.iter().map(|query| (query, &Question::Evaluation));
            let needs = Needs::of(&self.lens, reader, self.questions.for_lens().chain(scores));
            orders.plan(needs, may_order);
            may_order &= !orders.has_backlog();
        }
    }

    fn plan_within(&mut self, delay: Time) {
        let due = now() + delay;
        self.plan_due = Some(self.plan_due.map_or(due, |sooner| sooner.min(due)));
    }

    fn erase_unused_readings(&mut self) {
        for reader in Reader::ALL {
            let in_use = self.lens.passages_in_use(reader);
            self.orders(reader).store_only(&in_use);
            spawn_local(self.cache(reader).keep_only(in_use).map(drop));
        }
    }

    fn orders(&mut self, reader: Reader) -> &mut Orders {
        (self.orders.get_mut(&reader)).expect("every reader has orders")
    }

    fn cache(&self, reader: Reader) -> Cache {
        let project = self.lens.project().id();
        Cache { project, reader }
    }
}
