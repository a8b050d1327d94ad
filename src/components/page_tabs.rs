use leptos::prelude::*;

use crate::{route::Page, state::Navigation};

/// Links between the pages of one section, each with its title.
#[component]
pub fn PageTabs(label: &'static str, tabs: &'static [(Page, &'static str)]) -> impl IntoView {
    let navigation = Navigation::get();
    let tab = move |&(page, title): &(Page, &'static str)| {
        view! {
            <a href=move || navigation.href(page) aria-current=move || (navigation.page() == page).then_some("true")>
                {title}
            </a>
        }
    };
    view! { <nav aria-label=label>{tabs.iter().map(tab).collect_view()}</nav> }.into_any()
}
