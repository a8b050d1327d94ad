//! The form for the next round.

use leptos::{ev::SubmitEvent, prelude::*};
use seat_core::{Annotator, AnnotatorId, Overview, Round};
use seat_light::{Analysis, Finding, RoundOutline};

use super::Teamwork;
use crate::{
    components::{Select, count_of, name_of},
    lens::LensClient,
    state::Workspace,
};

const PILOT_SIZE: usize = 100;
const USUAL_OVERLAP: usize = 20;

#[component]
pub fn HandOut(overview: Memo<Overview>) -> impl IntoView {
    let (workspace, teamwork) = (Workspace::get(), Teamwork::get());
    let rounds = Memo::new(move |_| Vec::from_iter(overview.read().rounds.keys().copied()));
    let is_pilot = move || rounds.read().is_empty();
    let people = Memo::new(move |_| workspace.annotators());
    let left_out = RwSignal::new(Vec::<AnnotatorId>::new());
    let coders = Memo::new(move |_| {
        let everyone = people.get().into_iter().map(|(id, _)| id);
        Vec::from_iter(everyone.filter(|id| !left_out.read().contains(id)))
    });
    let repeats = RwSignal::new(None::<u32>);
    let available = move || {
        let overview = overview.read();
        let earlier = repeats.get().and_then(|round| overview.rounds.get(&round));
        earlier.copied().unwrap_or(overview.unassigned)
    };
    // A pilot, and an earlier round given again, go to everyone.
    let is_for_all = move || is_pilot() || repeats.get().is_some();
    let size =
        Number::new(move || available().min(if is_pilot() { PILOT_SIZE } else { usize::MAX }));
    let overlap = Number::new(move || if is_for_all() { 100 } else { USUAL_OVERLAP });
    let readers = Number::new(move || {
        if is_for_all() {
            coders.read().len().max(2)
        } else {
            2
        }
    });
    let seed = Number::new(move || rounds.read().len() + 1);
    let round = Memo::new(move |_| {
        Some(Round {
            coders: Some(coders.get()).filter(|coders| !coders.is_empty())?,
            repeats: repeats.get(),
            size: size.get()?,
            overlap: overlap.get().filter(|&percent| percent <= 100)?,
            readers: readers.get().filter(|&readers| readers >= 2)?,
            seed: seed.get()? as u64,
        })
    });
    let asked = LensClient::get().analyse(move || round.get().map(Analysis::Round));
    let outline = Memo::new(move |_| match &*asked.finding()? {
        Finding::Round(outline) => Some(outline.clone()),
        _ => None,
    });
    let summary = move || match (round.get(), outline.get()) {
        _ if coders.read().is_empty() => "Add or tick at least one coder.".to_owned(),
        (None, _) => "Use whole numbers: up to 100% shared, by 2 or more coders.".to_owned(),
        (_, None) => "Drawing…".to_owned(),
        (_, Some(RoundOutline { texts: 0, .. })) => {
            "There is nothing to hand out. Late responses can be added on the Projects page."
                .to_owned()
        }
        (
            _,
            Some(RoundOutline {
                texts,
                shared,
                loads,
            }),
        ) => {
            let load = |(coder, load)| {
                workspace.read(|project| format!("{} {load}", name_of(project, coder)))
            };
            let loads = Vec::from_iter(loads.into_iter().filter_map(load)).join(", ");
            format!(
                "{}, of which {shared} shared. Each gets: {loads}.",
                count_of(texts, "text")
            )
        }
    };
    let is_ready = move || outline.get().is_some_and(|outline| outline.texts > 0);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(round) = round.get() {
            teamwork.hand_out(round);
        }
    };
    let tick = move |(id, person): (AnnotatorId, Annotator)| {
        let toggle = move |is_on: bool| {
            left_out.write().retain(|&other| other != id);
            left_out.write().extend((!is_on).then_some(id));
        };
        view! {
            <label class="inline-field">
                <input
                    type="checkbox"
                    prop:checked=move || !left_out.read().contains(&id)
                    on:change:target=move |event| toggle(event.target().checked())
                />
                {person.name}
            </label>
        }
    };
    let sources = Signal::derive(move || {
        let earlier = rounds
            .get()
            .into_iter()
            .map(|round| (Some(round), format!("Those of round {round}")));
        let fresh = format!("The {} that nobody has", overview.read().unassigned);
        Vec::from_iter([(None, fresh)].into_iter().chain(earlier))
    });
    view! {
        <form class="card stack" aria-label="Hand out texts" on:submit=submit>
            <h2>{move || if is_pilot() { "Hand out a pilot" } else { "Hand out more texts" }}</h2>
            <div class="row choices" role="group" aria-label="To">
                {move || people.get().into_iter().map(tick).collect_view()}
            </div>
            <div hidden=is_pilot>
                <Select label="Draw from" options=sources chosen=repeats on_choose=move |round| repeats.set(round) />
            </div>
            <div class="round-numbers">
                {size.field("Texts")}
                {overlap.field("Shared (%)")}
                {readers.field("Shared by")}
                {seed.field("Seed")}
            </div>
            <p class="muted" aria-live="polite">{summary}</p>
            <div class="row">
                <button type="submit" class="primary" disabled=move || !is_ready()>"Hand out"</button>
            </div>
        </form>
    }
    .into_any()
}

/// A whole number that follows its default until something is typed.
#[derive(Clone, Copy)]
struct Number {
    default: Signal<usize>,
    typed: RwSignal<Option<String>>,
}

impl Number {
    fn new(default: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        Self {
            default: Signal::derive(default),
            typed: RwSignal::new(None),
        }
    }

    fn shown(self) -> String {
        (self.typed.get()).unwrap_or_else(|| self.default.get().to_string())
    }

    fn get(self) -> Option<usize> {
        self.shown().trim().parse().ok()
    }

    fn field(self, label: &'static str) -> AnyView {
        view! {
            <label class="field">
                <span>{label}</span>
                <input
                    type="text"
                    inputmode="numeric"
                    prop:value=move || self.shown()
                    on:input:target=move |event| self.typed.set(Some(event.target().value()))
                />
            </label>
        }
        .into_any()
    }
}
