//! Editing the prompts' wording, with a preview.

use leptos::prelude::*;
use seat_core::method::{Part, Placeholder, Setting, Templates};

use super::{Outlined, draft::Draft, fields::titled};
use crate::components::Select;

#[component]
pub fn TemplateEditor(outline: Outlined) -> impl IntoView {
    let draft = Draft::get();
    let replace = move |templates| draft.write().replace_templates(templates);
    let restore = move |_| {
        draft.update(|draft| {
            if let Some(own) = draft.set_aside.take() {
                draft.replace_templates(own);
            }
        });
    };
    let summary = move || match &draft.read().templates {
        templates if templates.check().is_err() => "Prompt templates: there is an error",
        templates if *templates == Templates::published() => "Prompt templates: as published",
        templates if *templates == Templates::repeating() => "Prompt templates: for small models",
        _ => "Prompt templates: edited",
    };
    let placeholders = (Part::WithExamples.placeholders().iter()).chain([&Placeholder::Values]);
    let explain = |one: &Placeholder| view! { <dt><code>{one.to_string()}</code></dt> <dd>{one.meaning()}</dd> };
    view! {
        <details class="templates" open=draft.read_untracked().templates.check().is_err()>
            <summary>{summary}</summary>
            <div class="stack">
                <div class="row" role="group" aria-label="Built-in templates">
                    <button on:click=move |_| replace(Templates::published())>"Reset to published"</button>
                    <button on:click=move |_| replace(Templates::repeating())>"Reset for small models"</button>
                    <Show when=move || draft.read().set_aside.is_some()>
                        <button on:click=restore>"Bring back my wording"</button>
                    </Show>
                </div>
                <p class="muted small">
                    "The templates for small models give the text again after the examples, which \
                     keeps such a model's reply about that text. A line is left out when its \
                     placeholder has nothing to show."
                </p>
                <dl class="small">{placeholders.map(explain).collect_view()}</dl>
                {Part::ALL.map(|part| view! { <TemplateField part /> })}
                <Preview outline />
            </div>
        </details>
    }
}

#[component]
fn TemplateField(part: Part) -> impl IntoView {
    let draft = Draft::get();
    let words = Memo::new(move |_| draft.read().templates.get(part).to_owned());
    let error = Memo::new(move |_| {
        part.check(&words.read())
            .err()
            .map(|error| error.to_string())
    });
    let error_id = format!("template-error-{part:?}");
    view! {
        <div class="field">
            <label class="field">
                <span>{format!("Template “{part}”")}</span>
                <textarea
                    rows=move || words.read().lines().count().clamp(3, 20) + 1
                    spellcheck="false"
                    aria-describedby=error_id.clone()
                    aria-invalid=move || error.read().is_some().then_some("true")
                    prop:value=words
                    on:input:target=move |event| *draft.write().templates.get_mut(part) = event.target().value()
                />
            </label>
            <p id=error_id class="error small" aria-live="polite">{error}</p>
        </div>
    }
}

#[component]
fn Preview(outline: Outlined) -> impl IntoView {
    let draft = Draft::get();
    let settings = Memo::new(move |_| draft.read().settings());
    let asked = RwSignal::new(Setting::FEWEST_EXAMPLES);
    let shown = Memo::new(move |_| match settings.read().first() {
        Some(&first) if !settings.read().contains(&asked.get()) => first,
        _ => asked.get(),
    });
    let prompt = move || match &*outline.read() {
        Some(Ok(outline)) => {
            let sample = (outline.samples.iter()).find(|(setting, _)| *setting == shown.get());
            sample.map(|(_, prompt)| prompt.clone()).unwrap_or_default()
        }
        Some(Err(_)) => "There is no preview while the design has an error.".to_owned(),
        None => String::new(),
    };
    view! {
        <div>
            <Select
                label="Preview"
                options=Signal::derive(move || titled(settings.get().into_iter().map(|one| (one, one))))
                chosen=shown
                on_choose=move |setting| asked.set(setting)
            />
            <pre class="prompt" role="document" aria-label="Sample prompt" tabindex="0">{prompt}</pre>
            <p class="muted small">"The preview takes any texts as its examples. A run takes the most similar."</p>
        </div>
    }
}
