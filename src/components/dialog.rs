use leptos::{html, prelude::*};

/// A modal dialog, open for as long as it is drawn.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| drop(dialog.show_modal()));
    // Closing it, unlike removing it, gives the focus back to where it was.
    let close = move |_| {
        if let Some(dialog) = dialog.get() {
            dialog.close();
        }
    };
    view! {
        <dialog node_ref=dialog aria-label=title.clone() on:close=move |_: web_sys::Event| on_close.run(())>
            <div class="stack">
                <h2>{title.clone()}</h2>
                {children()}
            </div>
            <button class="quiet dismiss" aria-label="Close" on:click=close>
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
