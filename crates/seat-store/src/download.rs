//! Completes a file from wherever it stopped.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use seat_protocol::catalogue::ModelFile;

use crate::{Check, Error, Result, Watcher};

/// Before each new connection. Getting further than ever before starts the list again.
const WAITS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];

/// What has arrived so far. It is read from its start to its end, and then written to.
pub trait Partial: Read + Write {
    fn clear(&mut self) -> io::Result<()>;
}

impl Partial for File {
    fn clear(&mut self) -> io::Result<()> {
        self.set_len(0)?;
        self.rewind()
    }
}

/// One file on an HTTP server. It fails with [`Error::Connection`].
pub trait Source {
    /// Sends `range` as the `Range` header, and returns the status.
    async fn request(&mut self, range: Option<&str>) -> Result<u16>;

    /// Of the latest response, until it ends.
    async fn next_bytes(&mut self) -> Result<Option<Vec<u8>>>;

    async fn wait(&self, time: Duration);
}

/// On success `partial` is the published file. After a failure it keeps what can be built on.
pub async fn download(
    file: &ModelFile,
    source: &mut impl Source,
    partial: &mut impl Partial,
    mut watch: impl Watcher,
) -> Result<()> {
    let mut check = Check::of(partial, &mut watch).await?;
    let (mut waits, mut furthest) = (WAITS.iter(), check.bytes);
    while check.bytes < file.bytes {
        match receive(file, source, partial, &mut check, &mut watch).await {
            Err(error @ (Error::Connection(_) | Error::Refused(500..))) => {
                if check.bytes > furthest {
                    (waits, furthest) = (WAITS.iter(), check.bytes);
                }
                source.wait(*waits.next().ok_or(error)?).await;
            }
            ending => {
                ending?;
                break;
            }
        }
    }
    let verdict = check.against(file);
    if verdict.is_err() {
        partial.clear()?;
    }
    partial.flush()?;
    verdict
}

async fn receive(
    file: &ModelFile,
    source: &mut impl Source,
    partial: &mut impl Partial,
    check: &mut Check,
    watch: &mut impl Watcher,
) -> Result<()> {
    // A browser sends a range of this form without a preflight, which the hub's file servers fail.
    let range = (check.bytes > 0).then(|| format!("bytes={}-", check.bytes));
    match source.request(range.as_deref()).await? {
        206 => {}
        // The server knows no ranges, and sends the whole file.
        200 => {
            partial.clear()?;
            *check = Check::default();
        }
        429 => return Err(Error::Throttled),
        status => return Err(Error::Refused(status)),
    }
    while let Some(bytes) = source.next_bytes().await? {
        check.add(&bytes);
        if check.bytes > file.bytes {
            break;
        }
        partial.write_all(&bytes)?;
        check.step(false).tell(watch).await?;
    }
    Ok(())
}
