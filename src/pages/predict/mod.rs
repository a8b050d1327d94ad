//! The Predict page.

mod evidence;
mod result;
mod score;
mod score_report;
mod setting_select;
mod target;
mod text_picker;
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
use target::TargetCard;

/// Whose reading is predicted, and how.
#[derive(Clone, PartialEq)]
struct Subject {
    name: String,
    run: Run,
    /// It has no targets: each card chooses its own.
    task: Task,
}

#[component]
pub fn PredictPage() -> impl IntoView {
    view! {
        <WithProject>
            <div class="predict-page stack">
                <header class="predict-heading">
                    <h1>"Predict"</h1>
                    <AnnotatorSelect label="Person" />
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
        let subject = workspace.annotator().and_then(|annotator| {
            let (setting, choice) = (predictor.setting.get(), engine.choice.get());
            workspace.read(|project| Subject {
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
    let is_chosen = move || workspace.annotator().is_some() && latest.read().is_some();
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
        view! { <button on:click=move |_| workspace.select_annotator(Some(id))>{name}</button> }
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
