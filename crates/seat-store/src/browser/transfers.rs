//! Carries out a transfer in a worker, and tells the page how it goes.

use seat_protocol::catalogue::ModelFile;

use super::cache::{check_room, delete, store, stored};
use super::http::Http;
use crate::{Check, News, Result, Source, Step, Transfer};

const REPORT_MILLISECONDS: f64 = 100.0;

pub async fn run(transfer: Transfer) {
    let mut last_report = 0.0;
    let report = move |step| {
        let now = js_sys::Date::now();
        if now - last_report >= REPORT_MILLISECONDS {
            last_report = now;
            seat_scope::send(&News::Step(step));
        }
    };
    seat_scope::send(&News::Ended(match transfer {
        Transfer::Store(files) => store_all(&files, report).await.map(|()| None),
        Transfer::Hash(url) => hash(&url, report).await.map(Some),
    }));
}

async fn store_all(files: &[(ModelFile, String)], mut report: impl FnMut(Step)) -> Result<()> {
    let mut missing = Vec::new();
    for (file, _) in files {
        missing.push((file, file.bytes.saturating_sub(stored(file).await.bytes)));
    }
    check_room(missing.iter().map(|(_, bytes)| bytes).sum(), true).await?;

    let mut before = 0;
    for (file, url) in files {
        let mut watch = async |step: Step| {
            let bytes = before + step.bytes;
            report(Step { bytes, ..step });
            true
        };
        store(file, url, &mut watch).await?;
        before += file.bytes;
    }

    // Another download may have counted on the same space.
    let room = check_room(0, true).await;
    for (file, _) in (missing.iter()).filter(|(_, bytes)| room.is_err() && *bytes > 0) {
        delete(file).await?;
    }
    room
}

async fn hash(url: &str, mut report: impl FnMut(Step)) -> Result<String> {
    let (mut source, mut check) = (Http::new(url), Check::default());
    source.request(None).await?;
    while let Some(bytes) = source.next_bytes().await? {
        check.add(&bytes);
        report(check.step(true));
    }
    Ok(check.sha256())
}
