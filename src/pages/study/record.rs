//! How a run's replies came about.

use leptos::prelude::*;
use seat_core::study::Record;

use super::departures::Departures;
use crate::{browser, components::name_of, state::Workspace, study::Run};

#[component]
pub fn RecordDetails(run: Memo<Run>) -> impl IntoView {
    let workspace = Workspace::get();
    let Run {
        record, started, ..
    } = run.get_untracked();
    let Some(record) = record else {
        let words = "The file does not say which model, prompts or annotations gave its replies.";
        return view! { <p class="muted small">{words}</p> }.into_any();
    };
    let Record { design, model, .. } = &record;
    let name = |&person| workspace.read_untracked(|project| name_of(project, person));
    let people = (design.annotators.iter().filter_map(name)).filter(|name| !name.is_empty());
    let decoding = format!(
        "{}, {}, temperature {}, top-p {}",
        if design.decoding.chat_template {
            "Chat template"
        } else {
            "Plain completion"
        },
        if design.decoding.constrained {
            "constrained decoding"
        } else {
            "free sampling"
        },
        record.temperature,
        record.top_p
    );
    let facts = [
        ("Annotators", listed(people)),
        ("Settings", listed(&design.settings)),
        ("Seeds", listed(&design.seeds)),
        ("Votes needed", design.votes_needed.to_string()),
        ("Decoding", decoding),
        ("Model", format!("{}, {}", model.name, model.quantization)),
        ("Model's SHA-256", model.sha256.clone()),
        ("MiniLM", model.embedder.published_name().to_owned()),
        ("MiniLM's SHA-256", model.embedder_sha256.clone()),
        ("Hash of the data", record.data_hash.clone()),
        ("SEAT Lens", record.version.clone()),
        ("In this browser since", browser::describe_time(started)),
    ];
    let devices = move || match listed(&run.read().devices) {
        devices if devices.is_empty() => "Not recorded".to_owned(),
        devices => devices,
    };
    let templates = design.templates.to_string();
    let compared = Some((design.clone(), model.name.clone()));
    view! {
        <details class="run-record">
            <summary>"Details"</summary>
            <div class="stack">
                <dl>
                    {facts.map(|(term, fact)| view! { <dt>{term}</dt> <dd>{fact}</dd> })}
                    <dt>"Device"</dt>
                    <dd>{devices}</dd>
                </dl>
                <Departures of=compared />
                <pre class="prompt" role="document" aria-label="Templates" tabindex="0">{templates}</pre>
            </div>
        </details>
    }
    .into_any()
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
