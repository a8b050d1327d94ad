use leptos::{ev::SubmitEvent, html, prelude::*};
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
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| {
        let _ = input.focus();
        input.select();
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let outcome = on_submit(&name.get());
        if outcome.is_ok() {
            name.set(String::new());
        }
        refusal.set(outcome.err().map(|error| error.to_string()));
    };
    let explain = |reason| view! { <p class="error" role="alert">{reason}</p> };
    view! {
        <form class="name-form" on:submit=submit>
            <label class="field">
                <span>{label}</span>
                <input node_ref=input type="text" autocomplete="off" bind:value=name />
            </label>
            <button type="submit" class="primary">
                {action}
            </button>
            {move || refusal.get().map(explain)}
        </form>
    }
}
