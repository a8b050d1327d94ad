//! Each file lies under its hash, and an empty file beside it says that it has been checked.

use seat_protocol::catalogue::ModelFile;
use seat_scope::Lock;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::file_system::{Folder, refused};
use super::{http::Http, sleep};
use crate::{Error, Result, Step, Watcher, download};

/// Left free for annotations and readings.
const RESERVE_BYTES: u64 = 300_000_000;
/// A smaller file hardly dents the reserve, so the browser's estimate will do.
const LARGE_BYTES: u64 = 10_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    async fn estimate() -> Result<Estimate, JsValue>;

    type Estimate;
    #[wasm_bindgen(method, getter)]
    fn quota(this: &Estimate) -> f64;
    #[wasm_bindgen(method, getter)]
    fn usage(this: &Estimate) -> f64;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    pub bytes: u64,
    pub is_checked: bool,
}

/// Blocked storage holds nothing.
pub async fn stored(file: &ModelFile) -> Stored {
    let part = async { Folder::open().await.ok()?.read(&file.sha256).await };
    Stored {
        bytes: part.await.map_or(0, |part| part.size() as u64),
        is_checked: stored_file(file).await.is_some(),
    }
}

/// Only if it is whole and checked.
pub async fn stored_file(file: &ModelFile) -> Option<Blob> {
    let folder = Folder::open().await.ok()?;
    folder.read(&mark(file)).await?;
    (folder.read(&file.sha256).await).filter(|blob| blob.size() == file.bytes as f64)
}

/// False if a download still holds the file after a few seconds.
pub async fn delete(file: &ModelFile) -> Result<bool> {
    let mut waits = 0..15;
    match lock(file, &mut async |_| waits.next().is_some()).await {
        Ok(_lock) => remove(&Folder::open().await?, file).await.map(|()| true),
        Err(Error::Stopped) => Ok(false),
        Err(error) => Err(error),
    }
}

/// If another tab or worker is at it, this follows its progress, and takes over if that one stops.
pub async fn store(file: &ModelFile, url: &str, watch: &mut impl Watcher) -> Result<Blob> {
    let folder = Folder::open().await?;
    let _lock = lock(file, watch).await?;
    if let Some(blob) = stored_file(file).await {
        return Ok(blob);
    }
    folder.remove(&mark(file)).await?;
    let missing = file.bytes.saturating_sub(stored(file).await.bytes);
    check_room(missing, missing > LARGE_BYTES).await?;

    let ending = async {
        let mut partial = folder.edit(&file.sha256).await?;
        download(file, &mut Http::new(url), &mut partial, async |step| {
            watch(step).await
        })
        .await?;
        folder.edit(&mark(file)).await.map(drop)
    };
    if let Err(error) = ending.await {
        // A part that has filled the disk would leave annotations no room.
        if matches!(error, Error::Storage(_) | Error::Corrupt) {
            remove(&folder, file).await?;
        }
        return Err(error);
    }
    (stored_file(file).await).ok_or_else(|| Error::Storage("the file has gone".to_owned()))
}

/// Whether `bytes` more would leave the reserve free. An estimate can promise more than there is,
/// so `for_certain` also claims the space for a moment.
pub async fn check_room(bytes: u64, for_certain: bool) -> Result<()> {
    let (estimate, needed) = (estimate().await.map_err(refused)?, bytes + RESERVE_BYTES);
    if estimate.quota() - estimate.usage() < needed as f64 {
        return Err(Error::NoRoom);
    }
    if for_certain {
        let claim = Folder::open().await?.edit("claim").await?;
        let granted = claim.resize(needed);
        claim.resize(0)?;
        granted.map_err(|_| Error::NoRoom)?;
    }
    Ok(())
}

async fn lock(file: &ModelFile, watch: &mut impl Watcher) -> Result<Lock> {
    let name = format!("seat-lens/model/{}", file.sha256);
    loop {
        if let Some(lock) = Lock::take(&name).await.map_err(refused)? {
            return Ok(lock);
        }
        let (bytes, is_checking) = (stored(file).await.bytes, false);
        Step { bytes, is_checking }.tell(watch).await?;
        sleep(200).await;
    }
}

async fn remove(folder: &Folder, file: &ModelFile) -> Result<()> {
    folder.remove(&mark(file)).await?;
    folder.remove(&file.sha256).await
}

fn mark(file: &ModelFile) -> String {
    format!("{}.checked", file.sha256)
}
