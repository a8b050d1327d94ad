//! How much help the annotator wants from Lens.

use leptos::prelude::*;

use super::{desk::Desk, suggestions::Mode};
use crate::{
    components::Select,
    lens::{LanguageOffer, ReadingStatus},
};

#[component]
pub fn Settings() -> impl IntoView {
    let Desk {
        suggestions, order, ..
    } = Desk::get();
    let modes = Mode::ALL.map(|mode| (mode, mode.title().to_owned()));
    let orders = [(false, "In order"), (true, "Most informative first")];
    let orders = orders.map(|(is_by_information, title)| (is_by_information, title.to_owned()));
    let uses_lens = Memo::new(move |_| suggestions.is_in_use() || order.is_by_information.get());
    // Whoever waits for a guess has the status in its place.
    let has_status = move || uses_lens.get() && !suggestions.is_waiting();
    view! {
        <section class="lens-settings" aria-label="Help from Lens">
            <div class="row">
                <Select
                    label="Suggestions"
                    options=modes.to_vec()
                    chosen=suggestions.mode
                    on_choose=move |mode| suggestions.mode.set(mode)
                />
                <Select
                    label="Order"
                    options=orders.to_vec()
                    chosen=order.is_by_information
                    on_choose=move |chosen| order.is_by_information.set(chosen)
                />
            </div>
            <Show when=move || suggestions.mode.get() == Mode::PreFill>
                <p class="muted">"Pre-filled answers are marked as assisted, and stay out of scores."</p>
            </Show>
            <Show when=move || order.is_preparing()>
                <p class="muted">"Texts come in order until Lens has compared them."</p>
            </Show>
            <Show when=has_status>
                <ReadingStatus />
            </Show>
            <Show when=move || uses_lens.get()>
                <LanguageOffer />
            </Show>
        </section>
    }
}
