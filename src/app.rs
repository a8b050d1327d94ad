//! The frame around every page.

use leptos::prelude::*;

use crate::{
    components::{NoticeBox, SaveFailure, SaveIndicator},
    engine::{Predictions, ScoringLink},
    lens::LensClient,
    pages::{AnnotatePage, ModelsPage, PredictPage, ProjectsPage},
    route::Page,
    state::{self, Navigation},
};

#[component]
pub fn App() -> impl IntoView {
    state::provide();
    // From the start, so that removing a text or a person erases the prompts that quote them.
    Predictions::get();
    // Likewise for their readings. It starts no worker until something asks.
    LensClient::get();
    let navigation = Navigation::get();
    let page = move || match navigation.page() {
        Page::Projects => view! { <ProjectsPage /> }.into_any(),
        Page::Annotate => view! { <AnnotatePage /> }.into_any(),
        Page::Predict => view! { <PredictPage /> }.into_any(),
        Page::Models => view! { <ModelsPage /> }.into_any(),
    };
    view! {
        <div id="app">
            <SaveFailure />
            <header class="top-bar">
                <span class="brand">"SEAT Lens"</span>
                <nav aria-label="Pages">
                    {Page::ALL.map(|page| view! { <PageLink page /> })}
                </nav>
                <ScoringLink />
                <SaveIndicator />
            </header>
            <main>
                <NoticeBox />
                {page}
            </main>
        </div>
    }
}

#[component]
fn PageLink(page: Page) -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <a
            href=move || navigation.href(page)
            aria-current=move || (navigation.page() == page).then_some("page")
        >
            {page.title()}
        </a>
    }
}
