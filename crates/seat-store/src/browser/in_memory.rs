//! A download that the browser holds outside wasm's memory, for when it cannot be stored.

use std::io::{self, Read, Write};

use js_sys::{Array, Uint8Array};
use seat_protocol::catalogue::ModelFile;
use web_sys::Blob;

use super::{file_system::refused, http::Http};
use crate::{Partial, Result, Watcher, download};

pub async fn load(file: &ModelFile, url: &str, watch: impl Watcher) -> Result<Blob> {
    let mut parts = Parts(Array::new());
    download(file, &mut Http::new(url), &mut parts, watch).await?;
    Blob::new_with_u8_array_sequence(&parts.0).map_err(refused)
}

struct Parts(Array);

/// It starts empty.
impl Read for Parts {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }
}

impl Write for Parts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Partial for Parts {
    fn clear(&mut self) -> io::Result<()> {
        self.0.set_length(0);
        Ok(())
    }
}
