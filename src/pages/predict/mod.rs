//! The Predict page.

mod all_texts;
mod one_text;
mod paper;
mod score;
mod score_report;

use leptos::prelude::*;
use seat_learn::Query;

use crate::{
    components::{
        AnnotatorSelect, ChoosePerson, Options, OptionsRow, PageTabs, PredictionMethod, Select,
        WithProject,
    },
    lens::LanguageOffer,
    route::Page,
    state::{Navigation, Workspace},
};
use all_texts::AllTexts;
pub use all_texts::{AllTextsLink, Batch};
use one_text::OneText;
use paper::{PaperCards, SettingSelect};
use score::Score;

/// Where the keyboard arrives from Annotate: Lens's card, or the button of the paper's method.
pub const PREDICT_FOCUS_ID: &str = "predict";

const TABS: [(Page, &str); 3] = [
    (Page::Predict, "One text"),
    (Page::Score, "Score"),
    (Page::AllTexts, "All texts"),
];

#[component]
pub fn PredictPage() -> impl IntoView {
    let (workspace, method) = (Workspace::get(), Options::get().method);
    let is_paper = Memo::new(move |_| method.get() == PredictionMethod::Paper);
    let methods = PredictionMethod::ALL.map(|method| (method, method.title().to_owned()));
    view! {
        <WithProject>
            <div class="predict-page stack">
                <header class="predict-heading">
                    <h1>"Predict"</h1>
                    <AnnotatorSelect
                        label="Person"
                        chosen=Signal::derive(move || workspace.person())
                        on_choose=move |person| workspace.look_at(person)
                    />
                    <Select label="Method" options=methods.to_vec() chosen=method on_choose=move |chosen| method.set(chosen) />
                    <Show when=move || is_paper.get()>
                        <SettingSelect />
                    </Show>
                </header>
                <LanguageOffer />
                <Show when=move || is_paper.get() fallback=LensTabs>
                    <PaperCards />
                </Show>
            </div>
        </WithProject>
    }
}

#[component]
fn LensTabs() -> impl IntoView {
    let (workspace, navigation, options) = (Workspace::get(), Navigation::get(), Options::get());
    let query = Memo::new(move |_| options.query(workspace.person().unwrap_or(Query::NOBODY)));
    let shown = Memo::new(move |_| {
        let page = navigation.page();
        let is_general = page == Page::Predict && workspace.annotators().is_empty();
        (is_general || workspace.person().is_some()).then_some(page)
    });
    let panel = move || match shown.get() {
        Some(Page::Predict) => view! { <OneText query /> }.into_any(),
        Some(Page::Score) => view! { <Score query /> }.into_any(),
        Some(Page::AllTexts) => view! { <AllTexts query /> }.into_any(),
        Some(_) => ().into_any(),
        None => view! { <ChoosePerson /> }.into_any(),
    };
    view! {
        <div class="view-bar">
            <PageTabs label="Predictions" tabs=&TABS />
            <OptionsRow />
        </div>
        <p class="caution" hidden=move || options.method.get() != PredictionMethod::LensTeam>
            "This method also uses other people's labels on the same text, so its results cannot \
             be compared with those of Lens alone."
        </p>
        {panel}
    }
}
