use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// A modal dialog, open for as long as it is drawn.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| drop(dialog.show_modal()));
    // A dialog that is removed, not closed, does not give the focus back by itself.
    let opener = StoredValue::new_local(document().active_element());
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            queue_microtask(move || drop(opener.unchecked_ref::<HtmlElement>().focus()));
        }
    });
    view! {
        <dialog
            node_ref=dialog
            aria-label=title.clone()
            on:close=move |_: web_sys::Event| on_close.run(())
        >
            <div class="stack">
                <h2>{title.clone()}</h2>
                {children()}
            </div>
            <button class="quiet dismiss" aria-label="Close" on:click=move |_| on_close.run(())>
                "×"
            </button>
        </dialog>
    }
}

/// Asks before something that cannot be undone. Cancel comes first, so it has the focus.
#[component]
pub fn Confirm(
    action: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    view! {
        <div class="row">
            <button on:click=move |_| on_cancel.run(())>"Cancel"</button>
            <button class="danger" on:click=move |_| on_confirm.run(())>
                {action}
            </button>
        </div>
    }
}
