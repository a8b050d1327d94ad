//! The Compare page: people side by side.

mod agreement;
mod circle;
mod curve;
mod frequencies;
mod other_eyes;
mod profile;

use leptos::prelude::*;

use crate::{
    browser,
    components::{AnnotatorSelect, Options, OptionsRow, PageTabs, WithProject},
    route::Page,
    state::{Navigation, Workspace},
};
use agreement::{Agreement, ChoicesRow};
use curve::CurveCard;
use frequencies::Frequencies;
use other_eyes::OtherEyes;
use profile::ProfileCard;

const TABS: [(Page, &str); 3] = [
    (Page::Compare, "Readings"),
    (Page::Agreement, "Agreement"),
    (Page::Frequencies, "Frequencies"),
];

#[component]
pub fn ComparePage() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let options = move || match navigation.page() {
        Page::Agreement => view! { <ChoicesRow /> }.into_any(),
        Page::Frequencies => ().into_any(),
        _ => view! { <OptionsRow /> }.into_any(),
    };
    let comparison = move || match navigation.page() {
        Page::Agreement => view! { <Agreement /> }.into_any(),
        Page::Frequencies => view! { <Frequencies /> }.into_any(),
        _ => view! { <OtherEyes /> <OnePerson /> }.into_any(),
    };
    view! {
        <WithProject>
            <div class="predict-page stack">
                <h1>"Compare"</h1>
                <div class="view-bar">
                    <PageTabs label="Comparisons" tabs=&TABS />
                    {options}
                </div>
                <Show when=move || !workspace.annotators().is_empty() fallback=Nobody>
                    {comparison}
                </Show>
            </div>
        </WithProject>
    }
}

#[component]
fn OnePerson() -> impl IntoView {
    let (workspace, options) = (Workspace::get(), Options::get());
    let person = Memo::new(move |_| {
        workspace
            .person()
            .or_else(|| Some(workspace.annotators().first()?.0))
    });
    let query = Memo::new(move |_| Some(options.own_query(person.get()?)));
    view! {
        <div class="predict-heading one-person">
            <h2>"One person's way of reading"</h2>
            <AnnotatorSelect label="Person" chosen=person.into() on_choose=move |person| workspace.look_at(person) />
        </div>
        <div class="halves">
            <ProfileCard query />
            <CurveCard query />
        </div>
    }
}

#[component]
fn Nobody() -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <div class="empty">
            <h2>"There is nobody to compare yet"</h2>
            <p>"Label a few texts, and have someone else label some too."</p>
            <a class="button primary" href=move || navigation.href(Page::Annotate)>"Start annotating"</a>
        </div>
    }
}

/// Downloads a file that is named after the project.
fn save(workspace: Workspace, ending: &str, content: &str, media_type: &str) {
    if let Some(name) = workspace.read(|project| seat_formats::file_name(&[project.name()], ending))
    {
        browser::download(&name, content.as_bytes(), media_type);
    }
}
