//! The Team page: who has which texts, and what has come back.

mod coders;
mod hand_out;
mod pile;
mod teamwork;

use leptos::prelude::*;
use seat_core::Project;
use seat_light::{Analysis, Finding};
pub use teamwork::Teamwork;

use super::annotate::SettlingDesk;
use crate::{
    components::{PageTabs, WithProject},
    lens::{LensClient, ReadingStatus},
    route::Page,
    state::{Navigation, Workspace},
};

const TABS: [(Page, &str); 2] = [(Page::Team, "Coders"), (Page::Settle, "Settle")];

#[component]
pub fn TeamPage() -> impl IntoView {
    let (navigation, teamwork) = (Navigation::get(), Teamwork::get());
    let content = move || {
        match (teamwork.activity(), navigation.page()) {
        (Some(doing), _) => view! {
            <p class="job-progress muted" role="status">{doing} <progress aria-label=doing value=move || teamwork.fraction() /></p>
        }
        .into_any(),
        (None, Page::Settle) => view! { <SettlingDesk /> }.into_any(),
        _ if teamwork.has_pile() => view! { <pile::PilePreviewCard /> }.into_any(),
        _ => view! { <Coding /> }.into_any(),
    }
    };
    view! {
        <WithProject>
            <div class="team-page stack">
                <div class="view-bar">
                    <h1>"Team"</h1>
                    <PageTabs label="Teamwork" tabs=&TABS />
                </div>
                {content}
            </div>
        </WithProject>
    }
}

#[component]
fn Coding() -> impl IntoView {
    let workspace = Workspace::get();
    let asked = LensClient::get().analyse(|| Some(Analysis::Team));
    let overview = Memo::new(move |_| match &*asked.finding()? {
        Finding::Team(overview) => Some(overview.clone()),
        _ => None,
    });
    let is_ready = move || overview.read().is_some();
    let overview = Memo::new(move |_| overview.get().unwrap_or_default());
    let is_share = Memo::new(move |_| workspace.read(Project::is_share) == Some(true));
    view! {
        <Show when=is_ready fallback=|| view! { <p class="muted">"Counting…"</p> <ReadingStatus /> }>
            <coders::Coders overview is_share />
            <div class="halves">
                <Show when=move || !is_share.get()>
                    <hand_out::HandOut overview />
                </Show>
                <pile::PileChooser is_share />
            </div>
        </Show>
    }
}
