//! The keyboard. Labels have no letters of their own, so no codebook can collide with a shortcut.

use leptos::{ev, prelude::*};
use seat_core::{Answer, Layer, Level};
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{
    desk::Desk,
    focus::{NOTE_ID, SUMMARY_ID, focus},
    settle,
};
use crate::{components::Dialog, pages::predict::PREDICT_FOCUS_ID, route::Page, state::Navigation};

type Shortcut = (&'static [&'static str], &'static str);

const ANNOTATING: &[Shortcut] = &[
    (&["1", "2", "3", "4", "5"], "Choose a sentiment"),
    (&["R"], "Reveal Lens's guess, once you have answered"),
    (&["Q"], "Mark the text as unsure"),
    (&["C"], "Write a note on the text"),
];

const SETTLING: &[Shortcut] = &[
    (
        &["1", "2", "3", "…"],
        "Take that coder's answer as the agreed one, and go on",
    ),
    (&["M"], "Take the majority's answer, and go on"),
];

const SHEET: &[Shortcut] = &[
    (
        &["S", "E", "A", "T", "V"],
        "Open Sentiment, Emotions, Arguments, Topics or Values",
    ),
    (
        &["Enter"],
        "Go on to the next layer, and then to the next unfinished text",
    ),
    (
        &["↑", "↓", "Enter"],
        "In a find field: move, and choose or unchoose a label",
    ),
    (&["Esc"], "Leave a field, or drop a selection"),
    (
        &["←", "→", "Home", "End"],
        "In Arguments: move by word. Shift extends, Enter marks",
    ),
    (&["W"], "Write a premise in your own words"),
    (&["Backspace"], "In Arguments: remove the last premise"),
    (&["0"], "None applies in this layer"),
    (&["X"], "Skip this layer"),
    (&["Shift X"], "Skip the rest of this text"),
    (&["J", "K"], "Next or previous text"),
    (&["N"], "Next unfinished text"),
    (&["U", "Ctrl Z"], "Undo"),
    (&["P"], "Predict this text"),
    (&["?"], "Show this list"),
];

/// Labels are ticked with Space, and the open tab has nothing left to do.
const USES_ENTER: &str = "a, summary, button:not([aria-checked], [aria-selected=true])";

pub fn layer_key(layer: Layer) -> &'static str {
    &layer.key()[..1]
}

pub fn is_undo(event: &ev::KeyboardEvent) -> bool {
    (event.ctrl_key() || event.meta_key())
        && !event.shift_key()
        && event.key().eq_ignore_ascii_case("z")
}

#[component]
pub fn Shortcuts() -> impl IntoView {
    let (desk, navigation) = (Desk::get(), Navigation::get());
    let listener = window_event_listener(ev::keydown, move |event| {
        if untrack(|| press(desk, navigation, &event)) {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
    let (opening, rest) = SHEET.split_at(2);
    let own = desk.settling.map_or(ANNOTATING, |_| SETTLING);
    let row = |&(keys, action): &Shortcut| {
        let keys = keys
            .iter()
            .map(|&key| view! { <kbd>{key}</kbd> })
            .collect_view();
        view! {
            <dt>{keys}</dt>
            <dd>{action}</dd>
        }
    };
    view! {
        <Show when=move || desk.shows_shortcuts.get()>
            <Dialog title="Keyboard shortcuts" on_close=move |()| desk.shows_shortcuts.set(false)>
                <dl class="shortcut-sheet">{opening.iter().chain(own).chain(rest).map(row).collect_view()}</dl>
            </Dialog>
        </Show>
    }
}

/// Returns whether the key was ours.
fn press(desk: Desk, navigation: Navigation, event: &ev::KeyboardEvent) -> bool {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    let is_within = |selector| {
        target
            .as_ref()
            .is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
    };
    if event.default_prevented() || event.alt_key() || is_within("input, textarea, dialog") {
        return false;
    }
    let key = event.key().to_lowercase();
    // A menu keeps its arrows, but not letters: `e` would silently choose another annotator.
    if is_within("select") && key.chars().count() > 1 {
        return false;
    }
    if event.ctrl_key() || event.meta_key() {
        return is_undo(event).then(|| desk.undo()).is_some();
    }
    if desk.layer.get() == Layer::Arguments && press_in_arguments(desk, &key, event) {
        return true;
    }
    match key.as_str() {
        "j" => desk.step(1),
        "k" => desk.step(-1),
        // A key held down must not answer over and over.
        _ if event.repeat() => return false,
        "n" => desk.go_to_unfinished(),
        "u" => desk.undo(),
        "m" if desk.settling.is_some() => settle::take(desk, desk.layer.get(), None, true),
        "q" if desk.settling.is_none() => desk.toggle_unsure(),
        "c" => focus(NOTE_ID),
        "r" => desk.suggestions.reveal(),
        "0" => desk.toggle_answer(Answer::NoneApplies),
        "x" if event.shift_key() => desk.skip_text(),
        "x" => desk.toggle_answer(Answer::Skipped),
        "p" => {
            navigation.go(Page::Predict, navigation.place());
            focus(PREDICT_FOCUS_ID);
        }
        "?" => desk.shows_shortcuts.set(true),
        "w" => {
            desk.show(Layer::Arguments);
            focus(SUMMARY_ID);
        }
        "escape" => desk.selection.clear(),
        "enter" if is_within(USES_ENTER) => return false,
        "enter" if desk.can_mark() => desk.mark_selection(),
        "enter" => {
            desk.advance();
            desk.focus_layer();
        }
        _ => return open_layer(desk, &key) || choose_by_number(desk, &key),
    }
    true
}

fn press_in_arguments(desk: Desk, key: &str, event: &ev::KeyboardEvent) -> bool {
    let words = match key {
        "arrowright" => 1,
        "arrowleft" => -1,
        "end" => isize::MAX,
        "home" => isize::MIN,
        "backspace" if !event.repeat() => {
            let answer = desk.answer(Layer::Arguments).unwrap_or_default();
            return answer
                .premises()
                .last()
                .map(|last| desk.remove_premise(last))
                .is_some();
        }
        _ => return false,
    };
    desk.selection.move_cursor(words, event.shift_key());
    desk.focus_layer();
    true
}

fn open_layer(desk: Desk, key: &str) -> bool {
    let Some(layer) = desk
        .layers
        .get()
        .into_iter()
        .find(|&layer| layer_key(layer) == key)
    else {
        return false;
    };
    desk.show(layer);
    desk.focus_field();
    true
}

/// A sentiment, or in settling a coder's answer.
fn choose_by_number(desk: Desk, key: &str) -> bool {
    let index = key
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    if desk.settling.is_some() && index.is_some() {
        settle::take(desk, desk.layer.get(), index, true);
        return true;
    }
    let label = desk.workspace.read(|project| {
        project
            .codebook()
            .offered(Layer::Sentiment, Level::Categories)
            .into_iter()
            .nth(index?)
            .map(|(id, _)| id)
    });
    label
        .flatten()
        .map(|label| desk.toggle_label(Layer::Sentiment, label))
        .is_some()
}
