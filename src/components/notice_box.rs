use leptos::{html, prelude::*};

use crate::{
    browser,
    state::{Notice, Notices},
};

#[component]
pub fn NoticeBox() -> impl IntoView {
    let notices = Notices::get();
    let draw = move |Notice {
                         is_problem,
                         headline,
                         details,
                     }| {
        let element = NodeRef::<html::Div>::new();
        element.on_load(|element| browser::reveal(&element));
        view! {
            <div
                node_ref=element
                class="notice"
                class:problem=is_problem
                role=if is_problem { "alert" } else { "status" }
            >
                <strong>{headline}</strong>
                {details.into_iter().map(|detail| view! { <p>{detail}</p> }).collect_view()}
                <button
                    class="quiet dismiss"
                    aria-label="Dismiss"
                    on:click=move |_| notices.dismiss()
                >
                    "×"
                </button>
            </div>
        }
    };
    move || notices.current().map(draw)
}
