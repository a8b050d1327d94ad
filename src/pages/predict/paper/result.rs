//! One prediction: its values, the person's own, and the votes.

use leptos::prelude::*;
use seat_core::method::{Prediction, SAMPLES, Task, VOTES_NEEDED, Vote};

use super::{
    Subject,
    evidence::{ExactPrompt, Examples, Samples, quote},
    target::target_of,
    values::{ValueList, ValueName},
};
use crate::engine::{StoredPrediction, wording};

pub fn prediction_view(stored: &StoredPrediction, subject: &Subject, task: &Task) -> AnyView {
    let prediction = &stored.prediction;
    let own = target_of(task).values.clone().map(|values| {
        let label = format!("Labelled by {}", subject.name);
        view! {
            <div>
                <h2>{label.clone()}</h2>
                <ValueList label values none="None applies" />
            </div>
        }
    });
    let none = format!("No value got {VOTES_NEEDED} of the {SAMPLES} votes");
    let provenance = format!(
        "Predicted by {} on {}.",
        wording::model(&subject.run.model, subject.run.quantization),
        wording::device(&stored.device),
    );
    let doubt = task.looks_copied(prediction).then(|| {
        view! {
            <p class="caution">
                "The model named most of the possible values, so this says little about the text. "
                {advice(prediction, task)}
            </p>
        }
    });
    view! {
        <div class="prediction stack">
            {doubt}
            <div class="side-by-side">
                <div>
                    <h2>"Predicted values"</h2>
                    <ValueList label="Predicted values" values=prediction.labels.clone() none />
                </div>
                {own}
            </div>
            <p class="muted small">{provenance}</p>
            <Votes votes=prediction.votes.clone() />
            <Examples
                examples=quote(&prediction.examples, task)
                dropped=quote(&prediction.dropped, task)
            />
            <div>
                <Samples samples=prediction.samples.clone() />
                <ExactPrompt prompt=prediction.prompt.clone() />
            </div>
        </div>
    }
    .into_any()
}

/// What is most likely to stop the model from copying the list of values.
fn advice(prediction: &Prediction, task: &Task) -> &'static str {
    let has_labelled_others = || {
        let wording = target_of(task).wording();
        (task.texts.iter()).any(|text| text.values.is_some() && text.wording() != wording)
    };
    match task.setting.shows_example_values() {
        false if has_labelled_others() => {
            "It helps to choose a setting whose examples show values, such as FS-10-all."
        }
        false => {
            "It helps to label the values of two or three other texts, and then to choose a \
                  setting that shows them, such as FS-10-all."
        }
        true if !prediction.dropped.is_empty() => {
            "Not all examples fitted in the prompt. Shorter texts leave room for more."
        }
        true if prediction.examples.is_empty() => {
            "It had no examples. It helps to label the values of two or three other texts."
        }
        true if prediction.examples.len() < task.setting.neighbours() => {
            "It had few examples. It helps to label the values of more texts."
        }
        true => "It had all its examples, so try another model on the Models page.",
    }
}

#[component]
fn Votes(votes: Vec<Vote>) -> impl IntoView {
    let row = |Vote { label, count }| {
        let pip = |place| view! { <i class:cast={place < count} /> };
        view! {
            <li class:elected={count >= VOTES_NEEDED}>
                <ValueName name=label />
                <span class="pips" aria-hidden="true">{(0..SAMPLES).map(pip).collect_view()}</span>
                <span class="tally">{format!("{count} of {SAMPLES}")}</span>
            </li>
        }
    };
    let rule = if votes.is_empty() {
        format!("The model answered {SAMPLES} times, and never named a value.")
    } else {
        format!("The model answered {SAMPLES} times. A value needs {VOTES_NEEDED} votes.")
    };
    view! {
        <div>
            <h3>"Votes"</h3>
            <p class="muted small">{rule}</p>
            <ul class="votes" aria-label="Votes">{votes.into_iter().map(row).collect_view()}</ul>
        </div>
    }
}
