//! Where a run stands, in words.

use leptos::{ev, prelude::*};
use seat_light::{Analysis, Finding};
use seat_protocol::Stage;

use crate::{
    components::count_of,
    engine::wording,
    lens::{Asked, LensClient},
    state::Navigation,
    study::{Run, Runner, Runs, Session},
};

#[derive(Clone, Copy)]
pub struct Status {
    run: Memo<Run>,
    runner: Runner,
    staleness: Asked,
    is_locked: LocalResource<bool>,
}

impl Status {
    pub fn of(run: Memo<Run>) -> Self {
        let (key, runner, runs) = (run.read_untracked().key, Runner::get(), Runs::get());
        let record = Memo::new(move |_| run.read().record.clone());
        let is_locked = LocalResource::new(move || {
            // Other tabs announce it when they start or stop, though not when they are closed.
            runs.list();
            runner.session();
            Runner::is_running_anywhere(key)
        });
        let on_return = window_event_listener(ev::focus, move |_| is_locked.refetch());
        on_cleanup(move || on_return.remove());
        Self {
            run,
            runner,
            staleness: LensClient::get()
                .analyse(move || Some(Analysis::Stale(Box::new(record.get()?)))),
            is_locked,
        }
    }

    pub fn is_stale(self) -> bool {
        self.staleness.finding().as_deref() == Some(&Finding::Stale(true))
    }

    pub fn words(self) -> String {
        let run = self.run.read();
        let answered = format!("{} of {}", run.arrived, count_of(run.planned, "prompt"));
        match self
            .runner
            .session()
            .filter(|session| session.key == run.key)
        {
            Some(session) => progress(self.runner, session),
            None if run.is_from_file() && run.is_complete() => {
                format!(
                    "From a file: replies to {}",
                    count_of(run.planned, "prompt")
                )
            }
            None if run.is_from_file() => {
                format!("Only {answered} were stored. Open the file again")
            }
            None if run.is_complete() => format!("Finished: {answered} answered"),
            None if self.is_locked.get() == Some(true) => {
                format!("Running in another tab: {answered} answered")
            }
            None => format!("Paused: {answered} answered"),
        }
    }
}

/// Keeps a run in sight on every other page, also once it has stopped short, and leads back to it.
#[component]
pub fn StudyLink() -> impl IntoView {
    let (runner, navigation) = (Runner::get(), Navigation::get());
    let unseen = Memo::new(move |_| {
        let running = runner.session().map(|session| session.key);
        let key = running.or(runner.halt().map(|(key, _)| key))?;
        (navigation.place().run != Some(key.id)).then_some(key)
    });
    let words = move || match runner.session() {
        Some(session) => format!("Study: {}", progress(runner, session)),
        None => "Study: the run has stopped".to_owned(),
    };
    move || (unseen.get()).map(|key| view! { <a class="muted small" href=key.href()>{words}</a> })
}

fn progress(runner: Runner, session: Session) -> String {
    let Session { done, total, .. } = session;
    let doing = format!("Answering prompt {} of {total}", total.min(done + 1));
    let reading = runner.activity.reading();
    match (
        reading.filter(|_| runner.activity.is_running()),
        session.seconds_left,
    ) {
        (None, _) => "Waiting for the engine".to_owned(),
        (Some(reading), _) if reading.progress.stage != Stage::Predicting => {
            wording::progress(&reading)
        }
        (_, Some(seconds)) => format!("{doing}, {} left", wording::duration(seconds)),
        (_, None) => doing,
    }
}
