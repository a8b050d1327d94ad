//! The open project's choice of MiniLM.

use leptos::prelude::*;
use seat_core::{EmbedderChoice, Project};
use seat_light::{Analysis, Finding};
use seat_protocol::{catalogue::CATALOGUE, size};

use super::LensClient;
use crate::{
    components::Select,
    route::Page,
    state::{Navigation, Workspace},
};

/// Draws nothing for English texts, or once someone has chosen.
#[component]
pub fn LanguageOffer() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let is_open = Memo::new(move |_| workspace.read(Project::chosen_embedder) == Some(None));
    let asked = LensClient::get().analyse(move || is_open.get().then_some(Analysis::Language));
    let is_offered = move || asked.finding().as_deref() == Some(&Finding::Language(true));
    let size = size(CATALOGUE.embedder(EmbedderChoice::Multilingual).bytes());
    view! {
        <Show when=is_offered>
            <section class="notice language-offer" aria-label="Language of the texts">
                <strong>"Some of these texts do not seem to be in English."</strong>
                <p>
                    {format!(
                        "The model that finds similar texts was made for English. The multilingual \
                         one knows about 50 languages, and matches texts across them. It takes {size} to load. "
                    )}
                    "You can change this project's choice under "
                    <a href=move || navigation.href(Page::Models)>"Models"</a> "."
                </p>
                <div class="row">
                    <button on:click=move |_| choose(workspace, EmbedderChoice::Multilingual)>
                        "Use the multilingual model"
                    </button>
                    <button class="quiet" on:click=move |_| choose(workspace, EmbedderChoice::English)>
                        "Keep the English one"
                    </button>
                </div>
            </section>
        </Show>
    }
}

/// Draws nothing without an open project.
#[component]
pub fn EmbedderSelect() -> impl IntoView {
    let workspace = Workspace::get();
    let chosen = Memo::new(move |_| workspace.read(Project::embedder));
    let option = |choice| (choice, CATALOGUE.embedder(choice).title.clone());
    view! {
        <Show when=move || chosen.read().is_some()>
            <Select
                label="This project uses"
                options=EmbedderChoice::ALL.map(option).to_vec()
                chosen=Signal::derive(move || chosen.get().unwrap_or_default())
                on_choose=move |choice| choose(workspace, choice)
            />
        </Show>
    }
}

fn choose(workspace: Workspace, choice: EmbedderChoice) {
    // It fails only without an open project, and then there is nothing to choose for.
    let _ = workspace.edit(|project, stamps| Ok(((), project.choose_embedder(choice, stamps))));
}
