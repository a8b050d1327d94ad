//! A run's progress, what a reader should know of it, and the button that moves it on.

use leptos::prelude::*;
use seat_protocol::DeviceChoice;

use super::{record::RecordDetails, status::Status};
use crate::{
    components::count_of,
    engine::{Failure, failure_details},
    study::{Halt, Run, Runner},
};

pub const ONE_AT_A_TIME: &str = "Another run is under way. Wait for it, or pause it.";

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Pause,
    Resume,
    RunAgain,
}

#[component]
pub fn Controls(run: Memo<Run>) -> impl IntoView {
    let (runner, status, key) = (Runner::get(), Status::of(run), run.read_untracked().key);
    let action = Memo::new(move |_| match &*run.read() {
        _ if runner.is_running(key) => Some(Action::Pause),
        run if run.is_from_file() => None,
        run if status.is_stale() || !run.is_complete() && !run.is_repeatable() => {
            Some(Action::RunAgain)
        }
        run => (!run.is_complete()).then_some(Action::Resume),
    });
    let is_waiting = move || runner.session().is_some_and(|session| session.key != key);
    let act = move |_| match action.get_untracked() {
        Some(Action::Pause) => runner.pause(),
        Some(Action::Resume) => runner.resume(&run.get_untracked(), None),
        Some(Action::RunAgain) => runner.run_again(run.get_untracked()),
        None => {}
    };
    let name = move || match action.get() {
        Some(Action::Pause) => "Pause",
        Some(Action::RunAgain) => "Run again",
        Some(Action::Resume) | None => "Resume",
    };
    let note = move || match action.get()? {
        Action::Pause => Some(
            "Each reply is stored as it arrives. The run goes on while you use the other pages.",
        ),
        _ if is_waiting() => Some(ONE_AT_A_TIME),
        Action::RunAgain => {
            Some("Running again makes a new run, which reuses the replies to unchanged prompts.")
        }
        Action::Resume => None,
    };
    let share = move || run.with(|run| run.arrived as f64 / run.planned.max(1) as f64);
    // A file is complete once it is stored, whatever replies it lacks.
    let has_finished = move || run.with(|run| run.is_complete() && !run.is_from_file());
    let cautions = Memo::new(move |_| cautions(&run.read(), status.is_stale()));
    let caution = |words| view! { <p class="caution">{words}</p> };
    view! {
        <section class="card stack" aria-label="Run">
            <div class="job-row">
                <Show when=move || action.get().is_some()>
                    <button class:primary=move || action.get() != Some(Action::Pause) disabled=is_waiting on:click=act>
                        {name}
                    </button>
                </Show>
                <div class="job-progress">
                    <span>{move || status.words()}</span>
                    <Show when=move || !run.read().is_complete()>
                        <progress aria-label="Progress" aria-valuetext=move || status.words() value=share />
                    </Show>
                </div>
            </div>
            <div class="stack cautions" role="status">
                {move || cautions.get().into_iter().map(caution).collect_view()}
            </div>
            {move || note().map(|note| view! { <p class="muted small">{note}</p> })}
            <p class="visually-hidden" aria-live="polite">
                {move || has_finished().then_some("All replies have arrived.")}
            </p>
            <Stoppage run />
            <RecordDetails run />
        </section>
    }
}

fn cautions(run: &Run, is_stale: bool) -> Vec<String> {
    let mut cautions = Vec::new();
    if is_stale {
        let so = if run.is_complete() {
            ""
        } else {
            ", so it cannot be resumed"
        };
        cautions.push(format!(
            "Stale: the annotations have changed since this run began{so}."
        ));
    } else if !run.is_from_file() && !run.is_complete() && !run.is_repeatable() {
        cautions.push(
            "SEAT Lens or the model has been updated since this run began, so it cannot be resumed."
                .to_owned(),
        );
    }
    if run.erased > 0 {
        cautions.push(format!(
            "Erased: the replies to {}, which may have quoted a text or a person that was removed.",
            count_of(run.erased, "prompt")
        ));
    }
    if run.devices.len() > 1 {
        cautions.push(format!(
            "Its replies come from more than one device: {}. Devices round differently, so a \
             run on one of them would not repeat every reply.",
            run.devices.join(", then ")
        ));
    }
    cautions
}

#[component]
fn Stoppage(run: Memo<Run>) -> impl IntoView {
    let (runner, key) = (Runner::get(), run.read_untracked().key);
    // It has been seen, so the top bar need not lead back to it.
    on_cleanup(move || runner.forget_halt(|run| run == key));
    let draw = move |halt: Halt| {
        let engine = run.get_untracked().engine;
        let is_on_gpu = engine.is_some_and(|engine| engine.device != DeviceChoice::Cpu);
        let on_cpu = (is_on_gpu && matches!(halt, Halt::Engine(_))).then(|| {
            let resume = move |_| runner.resume(&run.get_untracked(), Some(DeviceChoice::Cpu));
            view! { <p><button on:click=resume>"Resume on the CPU"</button></p> }
        });
        let Failure { message, details } = explain(halt);
        view! {
            <div class="notice problem job-failure" role="alert">
                <strong>{message}</strong>
                <p>"The replies so far are kept."</p>
                {on_cpu}
                {details.map(failure_details)}
            </div>
        }
    };
    move || (runner.halt().filter(|(of, _)| *of == key)).map(|(_, halt)| draw(halt))
}

fn explain(halt: Halt) -> Failure {
    match halt {
        Halt::Engine(failure) => failure,
        Halt::Storage(error) => Failure::plain(format!(
            "The run is paused, because its replies could not be stored. {error}"
        )),
        Halt::Elsewhere => {
            Failure::plain("This run is under way in another tab. Pause it there first.")
        }
        Halt::Insecure => Failure::plain("Studies run only on a site with HTTPS, or on localhost."),
        Halt::Changed => Failure::plain(
            "The annotations or the model have changed since this run began, so it cannot go on \
             with the same results.",
        ),
    }
}
