//! The Predict page.

mod evidence;
mod gaps;
mod result;
mod score;
mod score_report;
mod setting_select;
mod target;
mod text_picker;
mod text_search;
mod values;

use leptos::prelude::*;
use seat_core::{AnnotatorId, method::Task};

use crate::{
    components::{AnnotatorSelect, WithProject},
    engine::{Engine, Predictor, Run},
    route::Page,
    state::{Navigation, Workspace},
};
use score::ScoreCard;
use setting_select::SettingSelect;
pub use target::PREDICT_BUTTON_ID;
use target::TargetCard;

/// Whose reading is predicted, and how.
#[derive(Clone, PartialEq)]
struct Subject {
    name: String,
    /// Annotate is open as another person, so what is labelled there would not count here.
    is_someone_else: bool,
    run: Run,
    /// It has no targets: each card chooses its own.
    task: Task,
}

impl Subject {
    /// Begins a sentence. The demo's visitor is named "You".
    fn has(&self) -> String {
        if self.name.eq_ignore_ascii_case("you") {
            "You have".to_owned()
        } else {
            format!("{} has", self.name)
        }
    }
}

#[component]
pub fn PredictPage() -> impl IntoView {
    let workspace = Workspace::get();
    view! {
        <WithProject>
            <div class="predict-page stack">
                <header class="predict-heading">
                    <h1>"Predict"</h1>
                    <AnnotatorSelect
                        label="Person"
                        chosen=Signal::derive(move || workspace.person())
                        on_choose=move |person| workspace.look_at(person)
                    />
                    <SettingSelect />
                </header>
                <Cards />
            </div>
        </WithProject>
    }
}

#[component]
fn Cards() -> impl IntoView {
    let (workspace, engine, predictor) = (Workspace::get(), Engine::get(), Predictor::get());
    // A card may be asked to redraw after the person is gone, so this keeps its last value.
    let latest = Memo::new(move |previous: Option<&Option<Subject>>| {
        let subject = workspace.person().and_then(|annotator| {
            let (setting, choice) = (predictor.setting.get(), engine.choice.get());
            let is_someone_else = workspace.annotator().is_some_and(|id| id != annotator);
            workspace.read(|project| Subject {
                is_someone_else,
                name: (project.annotators().get(annotator))
                    .map_or_else(String::new, |person| person.name.clone()),
                run: Run::new(project.id(), annotator, setting, choice),
                task: Task::for_annotator(project, annotator, setting),
            })
        });
        subject.or_else(|| previous.cloned().flatten())
    });
    let cards = move || {
        let subject = Memo::new(move |_| latest.get().expect("a person was chosen"));
        view! {
            <div class="predict-cards">
                <TargetCard subject />
                <ScoreCard subject />
            </div>
        }
    };
    let is_chosen = move || workspace.person().is_some() && latest.read().is_some();
    view! {
        <Show when=is_chosen fallback=ChoosePerson>
            {cards}
        </Show>
    }
}

#[component]
fn ChoosePerson() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let people = Memo::new(move |_| {
        let people = workspace.read(|project| {
            project
                .annotators()
                .iter()
                .map(|(id, person)| (id, person.name.clone()))
                .collect()
        });
        people.unwrap_or_else(Vec::new)
    });
    let button = move |(id, name): (AnnotatorId, String)| {
        view! { <button on:click=move |_| workspace.look_at(Some(id))>{name}</button> }
    };
    let nobody = move || {
        view! {
            <p>"Nobody has annotated these texts yet. Label a few, then come back."</p>
            <a class="button primary" href=move || navigation.href(Page::Annotate)>
                "Start annotating"
            </a>
        }
    };
    view! {
        <div class="empty">
            <h2>"Whose reading should be predicted?"</h2>
            <Show when=move || !people.read().is_empty() fallback=nobody>
                <p>"People see different values in the same text, so each prediction is for one person."</p>
                <div class="row people">
                    {move || people.get().into_iter().map(button).collect_view()}
                </div>
            </Show>
        </div>
    }
}
