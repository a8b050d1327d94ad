use leptos::{ev::SubmitEvent, prelude::*};
use seat_core::EditError;

/// Asks for one name, and says why if it is refused.
#[component]
pub fn NameForm(
    label: &'static str,
    action: &'static str,
    #[prop(optional)] initial: String,
    on_submit: impl Fn(&str) -> Result<(), EditError> + 'static,
) -> impl IntoView {
    let name = RwSignal::new(initial);
    let refusal = RwSignal::new(None::<String>);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let outcome = on_submit(&name.get());
        if outcome.is_ok() {
            name.set(String::new());
        }
        refusal.set(outcome.err().map(|error| error.to_string()));
    };
    view! {
        <form class="name-form" on:submit=submit>
            <label class="field">
                <span>{label}</span>
                <input type="text" autocomplete="off" bind:value=name />
            </label>
            <button type="submit" class="primary">
                {action}
            </button>
            {move || refusal.get().map(|reason| view! { <p class="error" role="alert">{reason}</p> })}
        </form>
    }
}
