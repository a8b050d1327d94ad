//! The Models page.

mod catalogue;
mod choice;
mod device;

use leptos::prelude::*;

use catalogue::{EmbedderCard, LanguageModelCard};
use device::DeviceCard;

#[component]
pub fn ModelsPage() -> impl IntoView {
    view! {
        <div class="models-page stack">
            <div>
                <h1>"Models"</h1>
                <p class="muted">
                    "Models load from this site when a prediction first needs them, and run on \
                     this device. No text leaves it."
                </p>
            </div>
            <DeviceCard />
            <LanguageModelCard />
            <EmbedderCard />
        </div>
    }
}
