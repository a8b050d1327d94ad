//! The progress of a download, a check or a measurement.

use leptos::prelude::*;

use crate::{engine::wording, models::Task};

/// Draws nothing unless it is running.
#[component]
pub fn TaskProgress(task: Task) -> impl IntoView {
    let task = StoredValue::new(task);
    let reading = move || task.read_value().reading();
    let words = move || {
        reading().map_or_else(
            || "Starting".to_owned(),
            |reading| wording::progress(&reading),
        )
    };
    let share = move || reading().map_or(0.0, |reading| reading.share());
    view! {
        <Show when=move || task.read_value().is_running()>
            <div class="job-progress">
                <span>{words}</span>
                <progress aria-label="Progress" aria-valuetext=words value=share />
            </div>
        </Show>
    }
    .into_any()
}
