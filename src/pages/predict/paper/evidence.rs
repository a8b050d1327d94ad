//! What went into a prediction, and what came out before the vote.

use leptos::prelude::*;
use seat_core::method::{Example, Task};

use super::values::ValueList;
use crate::components::count_of;

/// An example with its words.
pub struct Quoted {
    text: String,
    similarity: f32,
    /// Only where the setting shows them to the model.
    values: Option<Vec<String>>,
}

pub fn quote(examples: &[Example], task: &Task) -> Vec<Quoted> {
    let quote = |example: &Example| {
        let text = task.texts.iter().find(|text| text.id == example.text_id)?;
        Some(Quoted {
            text: text.text.clone(),
            similarity: example.similarity,
            values: text
                .values
                .clone()
                .filter(|_| task.setting.shows_example_values()),
        })
    };
    examples.iter().filter_map(quote).collect()
}

#[component]
pub fn Examples(examples: Vec<Quoted>, dropped: Vec<Quoted>) -> impl IntoView {
    let used = (!examples.is_empty()).then(|| {
        view! {
            <div>
                <h3>"Examples used"</h3>
                <p class="muted small">"The person's most similar texts, nearest first."</p>
                <ol class="examples" aria-label="Examples used">{items(examples)}</ol>
            </div>
        }
    });
    let dropped = (!dropped.is_empty()).then(|| {
        let count = count_of(dropped.len(), "example");
        view! {
            <div>
                <p class="caution">
                    {format!("The prompt was too long for the model, so it lost {count}.")}
                </p>
                <ul class="examples dropped" aria-label="Examples left out">
                    {items(dropped)}
                </ul>
            </div>
        }
    });
    (used, dropped)
}

fn items(examples: Vec<Quoted>) -> impl IntoView {
    let item = |Quoted {
                    text,
                    similarity,
                    values,
                }| {
        let values = values.map(
            |values| view! { <ValueList label="Its values" values none="No value applies" /> },
        );
        view! {
            <li>
                <p dir="auto">{text}</p>
                <div class="row small">
                    <span class="muted">{format!("Similarity {similarity:.2}")}</span>
                    {values}
                </div>
            </li>
        }
    };
    examples.into_iter().map(item).collect_view()
}

#[component]
pub fn Samples(samples: Vec<Vec<String>>) -> impl IntoView {
    let item = |values| view! { <li><ValueList label="Its values" values none="No value" /></li> };
    view! {
        <details>
            <summary>"Each answer"</summary>
            <ol class="examples small" aria-label="Answers">
                {samples.into_iter().map(item).collect_view()}
            </ol>
        </details>
    }
}

#[component]
pub fn ExactPrompt(prompt: String) -> impl IntoView {
    view! {
        <details>
            <summary>"The exact prompt"</summary>
            <pre class="prompt" role="document" aria-label="Prompt" tabindex="0">
                {prompt}
            </pre>
        </details>
    }
}
