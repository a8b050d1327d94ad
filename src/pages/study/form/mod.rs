//! The form that designs a run.

mod draft;
mod fields;
mod grid;
mod launch;
mod templates;

use leptos::prelude::*;
use seat_core::{AnnotatorId, CellKey, Layer, Project};
use seat_light::{Analysis, Finding, Outline};

use crate::{
    lens::{LanguageOffer, LensClient},
    pages::projects::PublishedStudy,
    route::Page,
    state::{Navigation, Workspace},
};
use draft::Draft;
use fields::{ModelFields, People, SamplingFields, Switches};
use grid::SettingGrid;
use launch::Launch;
use templates::TemplateEditor;

/// `None` until it is first worked out.
type Outlined = Memo<Option<Result<Outline, String>>>;

#[component]
pub fn NewRun() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let people = Memo::new(move |_| workspace.read(people_with_values).unwrap_or_default());
    let nothing_to_study = move || {
        view! {
            <div class="empty">
                <h2>"There is nothing to study yet"</h2>
                <p>
                    "A study predicts the values that people gave. "
                    <a href=move || navigation.href(Page::Annotate)>"Label the values of a few texts"</a>
                    ", or use the paper's own data."
                </p>
                <PublishedStudy />
            </div>
        }
    };
    view! {
        <Show when=move || !people.read().is_empty() fallback=nothing_to_study>
            <Form people />
        </Show>
    }
}

#[component]
fn Form(people: Memo<Vec<AnnotatorId>>) -> impl IntoView {
    let draft = Draft::get();
    let design = Memo::new(move |_| draft.read().design(people.get()));
    let asked = LensClient::get().analyse(move || design.get().ok().map(Analysis::Outline));
    let outline = Memo::new(move |_| match (design.get(), asked.finding().as_deref()) {
        (Err(error), _) => Some(Err(error)),
        (_, Some(Finding::Outline(outline))) => Some(outline.clone()),
        _ => None,
    });
    view! {
        <div class="study-form">
            <Launch design outline />
            <section class="card stack" aria-label="Design">
                <div class="study-heading">
                    <h2>"Design"</h2>
                    <div class="row" role="group" aria-label="Presets">
                        <button on:click=move |_| draft.write().make_published()>"As published"</button>
                        <button on:click=move |_| draft.write().make_quick()>"Quick subset"</button>
                    </div>
                </div>
                <LanguageOffer />
                <People people />
                <SettingGrid />
                <Switches />
                <SamplingFields />
                <ModelFields />
                <TemplateEditor outline />
            </section>
        </div>
    }
}

fn people_with_values(project: &Project) -> Vec<AnnotatorId> {
    let has_values = |&annotator: &AnnotatorId| {
        project.texts().ids().any(|text| {
            let key = CellKey {
                text,
                annotator,
                layer: Layer::Values,
            };
            project.labels(key).is_some() && !project.is_assisted(key)
        })
    };
    project.annotators().ids().filter(has_values).collect()
}
