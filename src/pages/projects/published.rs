//! The annotations that the paper's authors published.

use std::error::Error;

use gloo::net::http::Request;
use js_sys::Uint8Array;
use leptos::{prelude::*, task::spawn_local};
use seat_core::Project;
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use web_sys::{AbortSignal, ReferrerPolicy};

use super::{import::Reader, opening::Opener};
use crate::browser;

pub const NAME: &str = "Taking a SEAT (published data)";
pub const CREDIT: &str = "The data is by Dobrinoiu, Marcu, Homayounirad, Siebert and Liscio \
    (“Taking a SEAT”, arXiv 2510.01976), under the MIT licence. Five students labelled its texts, \
    which are answers to the Energy Transition PVE survey in Súdwest-Fryslân.";
const URL: &str = "https://raw.githubusercontent.com/adina-dobrinoiu/SEAT/c4d8cc3e86eaf83dbdb55cfa69182bda80acf41d/data/annotations.json";
const SHA256: &str = "b3c6670cbf43ebc2b92d4e7cdbb3ea434816c9b1da7b5288e61ccc2334f99021";
const PATIENCE_MS: u32 = 30_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["crypto", "subtle"], catch)]
    async fn digest(algorithm: &str, data: Uint8Array) -> Result<JsValue, JsValue>;
}

#[component]
pub fn PublishedStudy() -> impl IntoView {
    let opener = Opener::new();
    let open = move |_| {
        if !opener.is_busy() {
            spawn_local(opener.open_published_study());
        }
    };
    let note = move || match opener.is_busy() {
        true => "Fetching…",
        false => "Fetches the 50 labelled texts of “Taking a SEAT” from its authors' GitHub.",
    };
    view! {
        <div class="row published-study">
            <button on:click=open>"Open the published study"</button>
            <span class="muted small" aria-live="polite">{note}</span>
        </div>
    }
}

pub async fn fetch(reader: Reader) -> Result<Project, Box<dyn Error>> {
    let bytes = download().await.map_err(|reason| {
        format!(
            "{reason} Download the file from {URL} and choose it under “Open a file” on the \
             Projects page."
        )
    })?;
    let stamps = &mut browser::fresh_stamps();
    let mut project = reader.read_project("annotations.json", &bytes).await?;
    project.rename(NAME, stamps)?;
    Ok(project)
}

async fn download() -> Result<Vec<u8>, String> {
    let unreachable = |_| "GitHub could not be reached.".to_owned();
    let request = Request::get(URL)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .abort_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MS)));
    let response = request.send().await.map_err(unreachable)?;
    if !response.ok() {
        return Err(format!("GitHub answered {}.", response.status()));
    }
    let bytes = response.binary().await.map_err(unreachable)?;
    let hash = (digest("SHA-256", bytes[..].into()).await)
        .map_err(|_| "Its hash can only be checked on a site with HTTPS, or on localhost.")?;
    let hash = Uint8Array::new(&hash).to_vec().into_iter();
    if String::from_iter(hash.map(|byte| format!("{byte:02x}"))) != SHA256 {
        return Err(format!(
            "What arrived is not the authors' file, whose SHA-256 is {SHA256}."
        ));
    }
    Ok(bytes)
}
