//! The form's smaller groups of fields.

use leptos::prelude::*;
use seat_core::{AnnotatorId, Level, study::MOST_SEEDS};
use seat_protocol::Quantization;

use super::draft::{Draft, set_member};
use crate::{
    components::Select,
    engine::{Engine, wording},
    models::{can_be_quantized, language_models},
    route::Page,
    state::{Navigation, Workspace},
};

/// `people` are those with values to predict.
#[component]
pub fn People(people: Memo<Vec<AnnotatorId>>) -> impl IntoView {
    let (workspace, draft) = (Workspace::get(), Draft::get());
    let everyone = Memo::new(move |_| workspace.annotators());
    let tick = move |(id, person): (AnnotatorId, seat_core::Annotator)| {
        let has_values = people.read().contains(&id);
        view! {
            <label class="inline-field" class:muted=!has_values>
                <input
                    type="checkbox"
                    disabled=!has_values
                    prop:checked=move || has_values && !draft.read().left_out.contains(&id)
                    on:change:target=move |event| {
                        set_member(&mut draft.write().left_out, id, !event.target().checked());
                    }
                />
                <bdi>{person.name} {(!has_values).then_some(" (no values yet)")}</bdi>
            </label>
        }
    };
    view! {
        <fieldset>
            <legend>"Annotators"</legend>
            <div class="field-row">{move || everyone.get().into_iter().map(tick).collect_view()}</div>
        </fieldset>
    }
}

#[component]
pub fn Switches() -> impl IntoView {
    let draft = Draft::get();
    let switch = move |name: &'static str,
                       meaning: &'static str,
                       field: fn(&mut Draft) -> &mut bool| {
        view! {
            <label class="switch">
                <input
                    type="checkbox"
                    prop:checked=move || *field(&mut draft.get())
                    on:change:target=move |event| *field(&mut draft.write()) = event.target().checked()
                />
                <span>{name} <small>{meaning}</small></span>
            </label>
        }
    };
    let showings = [
        (None, "As published"),
        (Some(true), "Always"),
        (Some(false), "Never"),
    ];
    view! {
        <fieldset>
            <legend>"Prompting"</legend>
            {switch(
                "Chat template",
                "The model answers as an assistant. Otherwise it just continues the prompt.",
                |draft| &mut draft.decoding.chat_template,
            )}
            {switch(
                "Constrained decoding",
                "A reply can only be a list of the values. Small models rarely keep to that unaided.",
                |draft| &mut draft.decoding.constrained,
            )}
            <Select
                label="Examples show their values"
                options=titled(showings)
                chosen=Signal::derive(move || draft.read().example_values)
                on_choose=move |shown| draft.write().example_values = shown
            />
        </fieldset>
    }
}

#[component]
pub fn SamplingFields() -> impl IntoView {
    let draft = Draft::get();
    let up_to = |most: usize| titled((1..=most).map(|count| (count, count)));
    let typed = move |name: &'static str,
                      hint: &'static str,
                      field: fn(&mut Draft) -> &mut String| {
        view! {
            <label class="inline-field">
                <span>{name}</span>
                <input
                    type="text"
                    inputmode="numeric"
                    size="5"
                    placeholder=hint
                    prop:value=move || field(&mut draft.get()).clone()
                    on:input:target=move |event| *field(&mut draft.write()) = event.target().value()
                />
            </label>
        }
    };
    // The threshold follows, as a majority.
    let set_seed_count = move |count| {
        draft.update(|draft| (draft.seed_count, draft.votes_needed) = (count, count / 2 + 1));
    };
    view! {
        <fieldset>
            <legend>"Votes"</legend>
            <p class="muted small">
                "Each prompt gets one reply for each seed, and a value is predicted when enough \
                 replies name it."
            </p>
            <div class="field-row">
                <Select
                    label="Seeds"
                    options=up_to(MOST_SEEDS)
                    chosen=Signal::derive(move || draft.read().seed_count)
                    on_choose=set_seed_count
                />
                {typed("First seed", "", |draft| &mut draft.first_seed)}
                <Select
                    label="Votes needed"
                    options=Signal::derive(move || up_to(draft.read().seed_count))
                    chosen=Signal::derive(move || draft.read().votes_needed)
                    on_choose=move |votes| draft.write().votes_needed = votes
                />
            </div>
        </fieldset>
        <fieldset>
            <legend>"What is predicted"</legend>
            <div class="field-row">
                <Select
                    label="Value level"
                    options=titled([(Level::Categories, "Categories"), (Level::Fine, "Fine values")])
                    chosen=Signal::derive(move || draft.read().level)
                    on_choose=move |level| draft.write().level = level
                />
                {typed("Number of texts", "All", |draft| &mut draft.text_limit)}
            </div>
        </fieldset>
    }
}

#[component]
pub fn ModelFields() -> impl IntoView {
    let (choice, navigation) = (Engine::get().choice, Navigation::get());
    let models = Memo::new(|_| language_models());
    let options = move || titled(models.read().iter().map(|model| &model.title).enumerate());
    let chosen = move || {
        models
            .read()
            .iter()
            .position(|model| model.name == choice.read().model)
    };
    let quantizations = [Quantization::Q8_0, Quantization::Q4_0, Quantization::F32];
    view! {
        <fieldset>
            <legend>"Model"</legend>
            <div class="field-row">
                <Select
                    label="Language model"
                    options=Signal::derive(options)
                    chosen=Signal::derive(move || chosen().unwrap_or_default())
                    on_choose=move |place: usize| choice.write().model = models.get()[place].name.clone()
                />
                <div hidden=move || !can_be_quantized(&choice.read().model)>
                    <Select
                        label="Quantization"
                        options=titled(quantizations.map(|one| (one, wording::quantization(one))))
                        chosen=Signal::derive(move || choice.read().quantization)
                        on_choose=move |chosen| choice.write().quantization = chosen
                    />
                </div>
            </div>
            <p class="muted small">
                "This is also the model of the other pages. "
                <a href=move || navigation.href(Page::Models)>"Download a model, or choose the device"</a>
            </p>
        </fieldset>
    }
}

pub fn titled<T>(options: impl IntoIterator<Item = (T, impl ToString)>) -> Vec<(T, String)> {
    (options
        .into_iter()
        .map(|(value, title)| (value, title.to_string())))
    .collect()
}
