//! The browser's clock, randomness, scrolling, clipboard and downloads.

use gloo::{
    file::{Blob, ObjectUrl},
    timers::callback::Timeout,
    utils::{document, window},
};
use seat_core::{Project, Stamps, Timestamp};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlAnchorElement, ScrollIntoViewOptions, ScrollLogicalPosition};

#[wasm_bindgen]
extern "C" {
    /// Fails without HTTPS, or if the user forbids it.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    pub async fn copy(text: &str) -> Result<JsValue, JsValue>;
}

pub fn now() -> Timestamp {
    Timestamp(js_sys::Date::now() as u64)
}

pub fn fresh_stamps() -> Stamps {
    let mut seed = [0; 8];
    (window().crypto())
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut seed))
        .expect("the browser gives random numbers");
    Stamps::new(u64::from_le_bytes(seed), now())
}

/// A moment as the user's own locale writes it.
pub fn describe_time(time: Timestamp) -> String {
    let date = js_sys::Date::new(&(time.0 as f64).into());
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}

/// Scrolls just far enough to show an element.
pub fn reveal(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn download_project(project: &Project) {
    download_json(
        &seat_formats::project_file_name(project),
        &seat_formats::write_project(project),
    );
}

pub fn download_json(file_name: &str, json: &str) {
    download(file_name, json.as_bytes(), "application/json");
}

pub fn download(file_name: &str, bytes: &[u8], media_type: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(bytes, Some(media_type)));
    download_from(file_name, &url);
    // The browser may ask where to save before it reads the URL.
    Timeout::new(300_000, move || drop(url)).forget();
}

pub fn download_from(file_name: &str, url: &str) {
    let link: HtmlAnchorElement = document()
        .create_element("a")
        .expect("`a` is a valid tag")
        .unchecked_into();
    link.set_href(url);
    link.set_download(file_name);
    link.click();
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

/// The device's memory, roughly, where the browser tells.
pub fn gigabytes() -> Option<f64> {
    js_sys::Reflect::get(&window().navigator(), &"deviceMemory".into())
        .ok()?
        .as_f64()
}
