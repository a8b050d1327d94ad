//! The frame around every page.

use leptos::prelude::*;

use crate::{
    components::{NoticeBox, SaveFailure, SaveIndicator},
    engine::{Predictions, ScoringLink},
    lens::LensClient,
    pages::{
        AllTextsLink, AnnotatePage, CodebookPage, ComparePage, ModelsPage, PredictPage,
        ProjectsPage, StudyLink, StudyPage, TeamPage, TextsPage,
    },
    route::Page,
    state::{self, Navigation},
    study::Runner,
};

#[component]
pub fn App() -> impl IntoView {
    state::provide();
    // From the start, so that removing a text or a person erases the prompts that quote them.
    Predictions::get();
    Runner::get();
    // Likewise for their readings. It starts no worker until something asks.
    LensClient::get();
    let navigation = Navigation::get();
    let section = Memo::new(move |_| navigation.page().section());
    let page = move || match section.get() {
        Page::Projects => view! { <ProjectsPage /> }.into_any(),
        Page::Codebook => view! { <CodebookPage /> }.into_any(),
        Page::Texts => view! { <TextsPage /> }.into_any(),
        Page::Annotate => view! { <AnnotatePage /> }.into_any(),
        Page::Predict | Page::Score | Page::AllTexts => view! { <PredictPage /> }.into_any(),
        Page::Compare | Page::Agreement | Page::Frequencies => view! { <ComparePage /> }.into_any(),
        Page::Team | Page::Settle => view! { <TeamPage /> }.into_any(),
        Page::Study => view! { <StudyPage /> }.into_any(),
        Page::Models => view! { <ModelsPage /> }.into_any(),
    };
    view! {
        <div id="app">
            <SaveFailure />
            <header class="top-bar">
                <span class="brand">"SEAT Lens"</span>
                <nav aria-label="Pages">
                    {Page::SECTIONS.map(|page| view! { <PageLink page /> })}
                </nav>
                <ScoringLink />
                <AllTextsLink />
                <StudyLink />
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
            aria-current=move || (navigation.page().section() == page).then_some("page")
        >
            {page.title()}
        </a>
    }
}
