//! Where the keyboard's focus goes.

use leptos::{prelude::*, task};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub const TEXT_ID: &str = "text";
pub const FIND_ID: &str = "find-label";
pub const PANEL_ID: &str = "layer-panel";
pub const NOTE_ID: &str = "note";
pub const SUMMARY_ID: &str = "premise-summary";

/// Focuses an element once pending changes are drawn, which is before the next key arrives.
pub fn focus(id: &'static str) {
    task::spawn_local(async move {
        task::tick().await;
        let scrolled = window().scroll_y().unwrap_or_default();
        if let Some(element) = document().get_element_by_id(id) {
            let _ = element.unchecked_ref::<HtmlElement>().focus();
        }
        // The panel is taller than the window, so focusing it would make the page jump.
        if id == PANEL_ID {
            window().scroll_to_with_x_and_y(0.0, scrolled);
        }
    });
}
