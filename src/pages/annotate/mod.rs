//! The Annotate page: one text, and one person's reading of it in five layers.

mod conflict;
mod desk;
mod focus;
mod label_picker;
mod layer_panel;
mod layer_tabs;
mod moving;
mod order;
mod premises;
mod remark;
mod selection;
mod settings;
mod settle;
mod shortcuts;
mod suggestions;
mod text_card;
mod toolbar;
mod who;

use leptos::prelude::*;

use crate::components::{NoTexts, WithProject};
use desk::Desk;
pub use settle::SettlingDesk;

#[component]
pub fn AnnotatePage() -> impl IntoView {
    view! {
        <WithProject>
            <OpenProject />
        </WithProject>
    }
}

#[component]
fn OpenProject() -> impl IntoView {
    let desk = Desk::provide(None);
    let workspace = desk.workspace;
    let has_texts = move || workspace.read(|project| project.texts().is_empty()) == Some(false);
    view! {
        <Show when=has_texts fallback=NoTexts>
            <Show when=move || workspace.annotator().is_some() fallback=who::WhoIsAnnotating>
                <toolbar::Toolbar />
                <conflict::ConflictBanner />
                <div class="desk">
                    <div class="desk-reading">
                        <text_card::TextCard />
                        <layer_tabs::LayerTabs />
                        <remark::RemarkFields />
                        <settings::Settings />
                    </div>
                    <layer_panel::LayerPanel />
                </div>
                <shortcuts::Shortcuts />
            </Show>
        </Show>
    }
}
