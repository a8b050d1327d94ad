//! The jobs' host in a browser.

use seat_jobs::{Host, Result};
use seat_protocol::Event;
use seat_protocol::catalogue::{Model, ModelFile};

use crate::download::{Downloaded, download};

pub struct Browser;

impl Host for Browser {
    type File = Downloaded;

    fn send(&self, event: Event) {
        seat_scope::send(&event);
    }

    async fn pause(&self) {
        seat_scope::pause().await;
    }

    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        inspect: impl AsyncFnMut(&[u8]) -> Result<()>,
    ) -> Result<Downloaded> {
        download(model, file, inspect).await
    }
}
