//! One model: what it is, where it is, and what can be done about that.

use leptos::{prelude::*, task::spawn_local};
use seat_protocol::{catalogue::Model, size};

use super::progress::TaskProgress;
use crate::{
    components::{Confirm, Dialog},
    engine::Engine,
    models::{Capacity, Setback, Shelf, Whereabouts},
};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Download,
    Resume,
    Keep,
    Pause,
    Delete,
    Remove,
}

impl Action {
    fn title(self) -> &'static str {
        match self {
            Self::Download => "Download",
            Self::Resume => "Resume",
            Self::Keep => "Keep a copy",
            Self::Pause => "Pause",
            Self::Delete => "Delete",
            Self::Remove => "Remove",
        }
    }
}

/// `children` name the model.
#[component]
pub fn ModelRow(model: Model, children: Children) -> impl IntoView {
    let (shelf, engine) = (Shelf::get(), Engine::get());
    let (task, title) = (shelf.task(&model), model.title.clone());
    let model = StoredValue::new(model);
    let is_downloading = Memo::new(move |_| shelf.task(&model.read_value()).is_running());
    let whereabouts = Memo::new(move |_| shelf.whereabouts(&model.read_value()));
    let stored_bytes = move || shelf.stored_bytes(&model.read_value());
    let fit = Memo::new(move |_| Some(Capacity::of(engine)?.refusal(&model.read_value())));

    let state = move || {
        let part = || {
            format!(
                "Paused at {} of {}.",
                size(stored_bytes()),
                size(model.read_value().bytes())
            )
        };
        match (fit.get().flatten(), whereabouts.get()) {
            _ if is_downloading.get() => "Downloading.".to_owned(),
            (Some(reason), _) => format!("Too large here: it {reason}"),
            (_, Some(Whereabouts::Site | Whereabouts::Hub)) if stored_bytes() > 0 => part(),
            (_, known) => known.map_or("Looking…", describe).to_owned(),
        }
    };
    let actions = Memo::new(move |_| {
        let fits = fit.get() == Some(None);
        let getting = match whereabouts.get() {
            _ if is_downloading.get() => return vec![Action::Pause],
            Some(Whereabouts::Site | Whereabouts::Hub) if stored_bytes() > 0 => {
                Some(Action::Resume)
            }
            Some(Whereabouts::Site | Whereabouts::Hub) => Some(Action::Download),
            Some(Whereabouts::Open) => Some(Action::Keep),
            _ => None,
        };
        let removing = match stored_bytes() {
            0 => (!model.read_value().is_published()).then_some(Action::Remove),
            _ => Some(Action::Delete),
        };
        getting
            .filter(|_| fits)
            .into_iter()
            .chain(removing)
            .collect()
    });
    let is_deleting = RwSignal::new(false);
    let remove = move |()| {
        is_deleting.set(false);
        spawn_local(shelf.remove(model.get_value()));
    };
    // A button keeps its place as its action changes, and so keeps the focus.
    let button = move |place: usize| {
        let action = move || actions.read().get(place).copied();
        let act = move |_| match action() {
            Some(Action::Pause) => shelf.pause(&model.read_value()),
            Some(Action::Delete) => is_deleting.set(true),
            Some(Action::Remove) => remove(()),
            _ => shelf.request(model.get_value()),
        };
        let label = move || {
            Some(format!(
                "{}: {}",
                action()?.title(),
                model.read_value().title
            ))
        };
        view! {
            <button hidden=move || action().is_none() aria-label=label on:click=act>
                {move || action().map(Action::title)}
            </button>
        }
    };
    let confirmation = move || {
        let cancel = move |()| is_deleting.set(false);
        let title = format!("Delete {} from this browser?", model.read_value().title);
        view! {
            <Dialog title on_close=cancel>
                <p>
                    "This frees " {size(untrack(stored_bytes))}
                    ". Your labels, predictions and files on disk stay as they are."
                </p>
                <Confirm action="Delete" on_confirm=remove on_cancel=cancel />
            </Dialog>
        }
    };
    let setback = Memo::new(move |_| shelf.setback(&model.read_value()));
    view! {
        <li class="model-row" aria-label=title>
            {children()}
            <div class="row model-actions">{[0, 1].map(button)}</div>
            <p class="small model-state" role="status">{state}</p>
            <TaskProgress task />
            {move || setback.get().map(|setback| view! { <SetbackNotice model=model.get_value() setback /> })}
            {move || is_deleting.get().then(confirmation)}
        </li>
    }
    .into_any()
}

fn describe(whereabouts: Whereabouts) -> &'static str {
    match whereabouts {
        Whereabouts::Stored => "Kept in this browser.",
        Whereabouts::Open => "Open from your disk, until this page is closed or reloaded.",
        Whereabouts::Closed => "Not open. Choose its file again, with “Open from disk”.",
        Whereabouts::Site => "Loads from this site when it is first needed.",
        Whereabouts::Hub => "Not downloaded.",
    }
}

#[component]
fn SetbackNotice(model: Model, setback: Setback) -> impl IntoView {
    let (shelf, message) = (Shelf::get(), setback.message.clone());
    let offer = move || {
        let other = shelf.alternative(&model, &setback)?;
        let must_download = shelf.whereabouts(other) == Some(Whereabouts::Hub);
        let take = move |_| match must_download {
            true => shelf.request(other.clone()),
            false => shelf.put_to_use(other),
        };
        let verb = if must_download { "Download" } else { "Use" };
        Some(
            view! { <div><button on:click=take>{format!("{verb} {} instead", other.title)}</button></div> },
        )
    };
    view! { <div class="notice problem" role="alert"><p>{message}</p>{offer}</div> }
}
