//! Files, to and from the browser.

use std::{cell::Cell, fmt::Display};

use js_sys::{Array, Uint8Array};
use seat_core::Project;
use seat_formats::{
    MAX_FILE_BYTES, ReadError,
    codebook::{self, CodebookSheet},
    export,
};
use seat_learn::Lens;
use seat_light::{Errand, ErrandNews, Event, QuestionId};
use seat_scope::{pause, scope, send};
use seat_study::{MAX_REPLIES_BYTES, Problem, Replies, RepliesReader};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Response, Url};

use super::Studies;
use crate::{deliver, session::Input};

/// About a megabyte.
const TRIALS_AT_ONCE: usize = 200;

thread_local! {
    static WRITTEN: Cell<String> = Cell::default();
}

pub fn run(id: QuestionId, errand: Errand, studies: &mut Studies, lens: &mut Lens) {
    let tell = move |news| send(&Event::Errand { id, news });
    match errand {
        Errand::Import(errand) => {
            crate::importing::run(id, errand, |loaded| deliver(Input::Import(loaded)))
        }
        Errand::Team(errand) => crate::teamwork::fetch_files(id, errand),
        Errand::ReadReplies(files) => {
            let project = lens.project().clone();
            spawn_local(async move {
                let mut replies = match read(&project, files).await {
                    Ok(replies) => replies,
                    Err(message) => return tell(ErrandNews::Failed(message)),
                };
                let mut trials = std::mem::take(&mut replies.trials).into_iter();
                while trials.len() > 0 {
                    tell(ErrandNews::Trials(
                        trials.by_ref().take(TRIALS_AT_ONCE).collect(),
                    ));
                    pause().await;
                }
                tell(ErrandNews::Read(Box::new(replies)));
            });
        }
        Errand::Write(scoring, export) => tell(written(studies.write(lens, &scoring, export))),
        Errand::WriteCodebook => tell(written(codebook::write(lens.project()))),
        Errand::ReadCodebook {
            name,
            address,
            mut stamps,
        } => {
            let project = lens.project().codebook_only();
            spawn_local(async move {
                let news = load(&name, &address, MAX_FILE_BYTES, ReadError::TooLarge)
                    .await
                    .and_then(|bytes| {
                        let (changes, edit) = CodebookSheet::read(&name, &bytes)
                            .and_then(|sheet| sheet.changes_to(&project, &mut stamps))
                            .map_err(|error| error.to_string())?;
                        let changes = changes.iter().map(ToString::to_string).collect();
                        Ok(ErrandNews::Codebook {
                            changes,
                            edit: edit.into(),
                        })
                    });
                tell(news.unwrap_or_else(ErrandNews::Failed));
            });
        }
        Errand::WriteShare(person, columns) => {
            let share = lens.project().share_of(person, &columns);
            tell(written(Ok::<_, String>(
                seat_formats::write_project(&share).into_bytes(),
            )));
        }
        Errand::Export(format, scope) => {
            let file = export::write(lens.project(), format, scope).map(|export| {
                tell(ErrandNews::Notes(export.notes));
                export.bytes
            });
            tell(written(file));
        }
    }
}

fn written(file: Result<Vec<u8>, impl ToString>) -> ErrandNews {
    let refused = |_| "The browser could not make the file.".to_owned();
    (file.map_err(|error| error.to_string()))
        .and_then(|file| publish(&file).map_err(refused))
        .map_or_else(ErrandNews::Failed, ErrandNews::Written)
}

async fn read(project: &Project, files: Vec<(String, String)>) -> Result<Replies, String> {
    let mut reader = RepliesReader::new(project);
    for (name, address) in files {
        let bytes = load(&name, &address, MAX_REPLIES_BYTES, Problem::TooLarge).await?;
        (reader.read(&name, &bytes[..])).map_err(|error| error.to_string())?;
    }
    reader.finish(project).map_err(|error| error.to_string())
}

/// An error is a message for the user.
async fn load(
    name: &str,
    address: &str,
    limit: u64,
    too_large: impl Display,
) -> Result<Vec<u8>, String> {
    let unreadable = |_| format!("{name} cannot be read. Has it been moved or changed?");
    let bytes = fetch_bytes(address, limit).await.map_err(unreadable)?;
    bytes.ok_or_else(|| format!("{name}: {too_large}"))
}

/// Nothing if the file is larger than `limit`.
pub async fn fetch_bytes(address: &str, limit: u64) -> Result<Option<Vec<u8>>, JsValue> {
    let response = JsFuture::from(scope().fetch_with_str(address)).await?;
    let blob = JsFuture::from(response.unchecked_into::<Response>().blob()?).await?;
    let blob: Blob = blob.unchecked_into();
    if blob.size() > limit as f64 {
        return Ok(None);
    }
    let buffer = JsFuture::from(blob.array_buffer()).await?;
    Ok(Some(Uint8Array::new(&buffer).to_vec()))
}

fn publish(bytes: &[u8]) -> Result<String, JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let address = Url::create_object_url_with_blob(&blob)?;
    Url::revoke_object_url(&WRITTEN.replace(address.clone()))?;
    Ok(address)
}
