//! One radio button, for one field of the engine's choice.

use leptos::prelude::*;
use seat_protocol::EngineChoice;

use crate::engine::Engine;

/// `choose` makes the change. The button is on when that would change nothing.
#[component]
pub fn Choice(
    group: &'static str,
    #[prop(into)] title: String,
    choose: impl Fn(&mut EngineChoice) + Copy + Send + Sync + 'static,
    /// Follows the title.
    #[prop(optional, into)]
    badge: ViewFn,
    children: Children,
) -> impl IntoView {
    let choice = Engine::get().choice;
    let is_chosen = move || {
        let mut changed = choice.get();
        choose(&mut changed);
        changed == *choice.read()
    };
    view! {
        <label class="engine-choice">
            <input type="radio" name=group prop:checked=is_chosen on:change=move |_| choice.update(choose) />
            <span><strong>{title}</strong>" "{badge.run()}</span>
            <span class="muted small">{children()}</span>
        </label>
    }
}
