//! The Models page.

mod catalogue;
mod choice;
mod consent;
mod device;
mod from_disk;
mod measure;
mod progress;
mod row;

use leptos::{prelude::*, task::spawn_local};

use catalogue::{EmbedderCard, LanguageModelCard};
use consent::HubConsent;
use device::DeviceCard;
use measure::MeasureCard;

use crate::models::Shelf;

#[component]
pub fn ModelsPage() -> impl IntoView {
    spawn_local(Shelf::get().look());
    view! {
        <div class="models-page stack">
            <div>
                <h1>"Models"</h1>
                <p class="muted">
                    "Models run on this device, and no text leaves it. They come from this site, \
                     from your disk, or from Hugging Face if you agree."
                </p>
            </div>
            <DeviceCard />
            <LanguageModelCard />
            <EmbedderCard />
            <MeasureCard />
            <HubConsent />
        </div>
    }
}
