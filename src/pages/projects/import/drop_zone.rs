//! The two ways in which files arrive: dropped, or chosen.

use gloo::file::{File, FileList};
use leptos::{ev, prelude::*};
use seat_core::ProjectId;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Element, HtmlInputElement};

use super::Importer;

/// Files dropped on an element with `data-project` go into that project, and others into a new one.
#[component]
pub fn DropZone(on_drop: Callback<()>) -> impl IntoView {
    let importer = Importer::get();
    let hovered = RwSignal::new(None::<Option<ProjectId>>);
    let listeners = [
        window_event_listener(ev::dragover, move |event| {
            if carries_files(&event) {
                event.prevent_default();
                hovered.set(Some(project_under(&event)));
            }
        }),
        window_event_listener(ev::dragleave, move |_| hovered.set(None)),
        window_event_listener(ev::drop, move |event| {
            hovered.set(None);
            if carries_files(&event) {
                event.prevent_default();
                let files = event.data_transfer().and_then(|data| data.files());
                importer.start(listed(files), project_under(&event));
                on_drop.run(());
            }
        }),
    ];
    on_cleanup(|| listeners.into_iter().for_each(WindowListenerHandle::remove));
    let hint = |project: Option<ProjectId>| {
        let hint = match project {
            Some(_) => "Drop to add to this project",
            None => "Drop to open. Drop on a project to add to it",
        };
        view! { <div class="drop-hint"><p>{hint}</p></div> }
    };
    move || hovered.get().map(hint)
}

/// Dragged words are left to the field that they land in.
fn carries_files(event: &DragEvent) -> bool {
    (event.data_transfer()).is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

fn project_under(event: &DragEvent) -> Option<ProjectId> {
    let element = event.target()?.dyn_into::<Element>().ok()?;
    let holder = element.closest("[data-project]").ok()??;
    holder.get_attribute("data-project")?.parse().ok()
}

fn listed(files: Option<web_sys::FileList>) -> Vec<File> {
    files.map_or_else(Vec::new, |files| FileList::from(files).to_vec())
}

#[component]
pub fn FileButton(label: &'static str, on_choose: impl Fn(Vec<File>) + 'static) -> impl IntoView {
    let choose = move |input: HtmlInputElement| {
        let files = listed(input.files());
        // Otherwise choosing the same file again would do nothing.
        input.set_value("");
        on_choose(files);
    };
    view! {
        <label class="button file-button">
            {label}
            <input
                type="file"
                multiple
                class="visually-hidden"
                on:change:target=move |event| choose(event.target())
            />
        </label>
    }
}
