//! The question before any request to the hub.

use leptos::prelude::*;
use seat_protocol::{
    catalogue::{Model, Terms},
    size,
};

use crate::{
    components::Dialog,
    models::{Shelf, language_model},
};

#[component]
pub fn HubConsent() -> impl IntoView {
    let shelf = Shelf::get();
    let cancel = move |()| shelf.asking.set(None);
    let ask = move |model: Model| {
        let bytes = size(untrack(|| shelf.missing_bytes(&model)));
        let facts = format!(
            "It is {bytes}, from {} on huggingface.co, under the {} licence. It is checked, and \
             kept in this browser{}.",
            model.repository,
            model.licence,
            language_model(&model.name).map_or("", |_| ", and then becomes the language model"),
        );
        let terms = model.terms.as_ref().map(terms);
        view! {
            <Dialog title=format!("Download {}?", model.title) on_close=cancel>
                <p>{facts}</p>
                <p>"Hugging Face sees your IP address and the name of this site. None of your texts or labels are sent."</p>
                {terms}
                <div class="row">
                    <button on:click=move |_| cancel(())>"Cancel"</button>
                    <button class="primary" on:click=move |_| shelf.agree(model.clone())>
                        {format!("Download {bytes}")}
                    </button>
                </div>
            </Dialog>
        }
    };
    move || shelf.asking.get().map(ask)
}

pub fn terms(terms: &Terms) -> AnyView {
    let link = |title: &'static str, url: &str| view! { <a href=url.to_owned() target="_blank" rel="noreferrer">{title}</a> };
    view! {
        <p class="muted small">
            {terms.notice.clone()} " Using it means accepting " {link("that licence", &terms.licence_url)}
            " and its " {link("use policy", &terms.policy_url)} "."
        </p>
    }
    .into_any()
}
