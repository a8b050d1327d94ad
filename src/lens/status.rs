//! Says what the models are reading for Lens, and why they are not.

use leptos::prelude::*;
use seat_core::reading::Reader;
use seat_protocol::Stage;

use super::LensClient;
use crate::{
    engine::{Failure, Reading, failure_details, wording},
    route::Page,
    state::Navigation,
};

/// From this many seconds, or before there is an estimate this many passages, Llama takes long.
const LONG_WAIT: f64 = 20.0;
const MANY_PASSAGES: f64 = 50.0;

/// Draws nothing when there is nothing to say.
#[component]
pub fn ReadingStatus() -> impl IntoView {
    let lens = LensClient::get();
    let readers = lens.readers;
    let is_wanted = move |reader| reader == Reader::MiniLm || lens.uses_llama.get();
    let at_work = Memo::new(move |_| {
        (Reader::ALL.into_iter()).find(|&reader| is_wanted(reader) && readers.is_reading(reader))
    });
    let failure = Memo::new(move |_| {
        let of_reader = |reader| {
            readers.progress(reader).filter(|_| is_wanted(reader))?;
            Some((Some(reader), readers.activity(reader).failure()?))
        };
        let own = lens.failure.get().map(|failure| (None, failure));
        own.or_else(|| Reader::ALL.into_iter().find_map(of_reader))
    });
    let alone = move || {
        view! {
            <p class="reading-status">
                <span>"Lens is using MiniLM alone."</span>
                <button class="quiet" on:click=move |_| lens.uses_llama.set(true)>
                    "Use Llama too"
                </button>
            </p>
        }
    };
    view! {
        {move || at_work.get().map(|reader| view! { <ReaderProgress reader /> })}
        {move || failure.get().map(|(reader, failure)| view! { <Problem reader failure /> })}
        {move || (!lens.uses_llama.get()).then(alone)}
    }
}

/// For a view that uses no readings: says only that the light worker has failed, if it has.
#[component]
pub fn WorkerFailure() -> impl IntoView {
    let failure = LensClient::get().failure;
    move || (failure.get()).map(|failure| view! { <Problem reader=None failure /> })
}

#[component]
fn ReaderProgress(reader: Reader) -> impl IntoView {
    let readers = LensClient::get().readers;
    let reading = Memo::new(move |_| {
        let activity = readers.activity(reader);
        let loading = (activity.reading())
            .filter(|reading| activity.is_running() && reading.progress.stage != Stage::Reading);
        loading.or_else(|| readers.progress(reader))
    });
    let words = move || {
        let name = match reader {
            Reader::MiniLm => "MiniLM",
            Reader::Llama => "Llama",
        };
        (reading.get())
            .map(|reading| wording::progress_of(&reading, &format!(" and labels with {name}")))
    };
    let share = move || reading.get().map_or(0.0, |reading| reading.share());
    // Once offered it stays, so that it does not vanish under the pointer.
    let takes_long = Memo::new(move |did: Option<&bool>| {
        let is_long = |Reading {
                           progress,
                           seconds_left,
                       }| match seconds_left {
            Some(seconds) => seconds >= LONG_WAIT,
            None => progress.total - progress.done >= MANY_PASSAGES,
        };
        did == Some(&true) || readers.progress(reader).is_some_and(is_long)
    });
    view! {
        <p class="reading-status">
            <progress aria-label="Reading" aria-valuetext=words value=share />
            <span>{words}</span>
            <Show when=move || reader == Reader::Llama && takes_long.get()>
                <UseMiniLmAlone />
            </Show>
        </p>
    }
}

#[component]
fn UseMiniLmAlone() -> impl IntoView {
    let lens = LensClient::get();
    view! { <button on:click=move |_| lens.uses_llama.set(false)>"Use MiniLM alone"</button> }
}

/// Without a reader, it is the light worker that failed.
#[component]
fn Problem(reader: Option<Reader>, failure: Failure) -> impl IntoView {
    let (lens, navigation) = (LensClient::get(), Navigation::get());
    let is_llama = reader == Some(Reader::Llama);
    let consequence = if is_llama {
        "Lens goes on with MiniLM, and with what Llama has read so far. "
    } else {
        "Your labels are untouched. "
    };
    let models = reader.map(|_| {
        let href = move || navigation.href(Page::Models);
        view! { <a href=href>"Go to the Models page"</a> }
    });
    let details = failure.details.map(failure_details);
    view! {
        <div class="notice problem reading-problem" role="alert">
            <strong>{failure.message}</strong>
            <p>{consequence}{models}</p>
            {details}
            <div class="row">
                <button on:click=move |_| lens.retry()>"Try again"</button>
                {is_llama.then(|| view! { <UseMiniLmAlone /> })}
            </div>
        </div>
    }
}
