//! The Compare page: people side by side.

mod agreement;
mod circle;
mod curve;
mod other_eyes;
mod profile;

use leptos::prelude::*;

use crate::{
    components::{AnnotatorSelect, Options, OptionsRow, PageTabs, WithProject},
    route::Page,
    state::{Navigation, Workspace},
};
use agreement::{Agreement, ChoicesRow};
use curve::CurveCard;
use other_eyes::OtherEyes;
use profile::ProfileCard;

const TABS: [(Page, &str); 2] = [(Page::Compare, "Readings"), (Page::Agreement, "Agreement")];

#[component]
pub fn ComparePage() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let is_agreement = move || navigation.page() == Page::Agreement;
    view! {
        <WithProject>
            <div class="predict-page stack">
                <h1>"Compare"</h1>
                <div class="view-bar">
                    <PageTabs label="Comparisons" tabs=&TABS />
                    <Show when=is_agreement fallback=OptionsRow>
                        <ChoicesRow />
                    </Show>
                </div>
                <Show when=move || !workspace.annotators().is_empty() fallback=Nobody>
                    <Show when=move || !is_agreement() fallback=Agreement>
                        <OtherEyes />
                        <OnePerson />
                    </Show>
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
