//! The way to the light worker that reads the files.

use std::collections::BTreeMap;

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver, UnboundedSender},
};
use gloo::file::{File, ObjectUrl};
use leptos::prelude::*;
use seat_core::{Merge, Project, ProjectId, Records};
use seat_formats::Choices;
use seat_light::{Batch, Errand, ErrandNews, Event, ImportErrand, ImportNews, QuestionId, Request};

use crate::{
    browser,
    lens::{LensClient, failure},
    worker::Worker,
};

/// The open project's worker has a copy to import into. A new project needs a worker without one.
#[derive(Clone, Copy)]
pub struct Reader {
    lens: LensClient,
    own: StoredValue<Own, LocalStorage>,
}

#[derive(Default)]
struct Own {
    worker: Option<Worker>,
    errands: BTreeMap<QuestionId, UnboundedSender<ErrandNews>>,
}

impl Reader {
    pub fn new() -> Self {
        Self {
            lens: LensClient::get(),
            own: StoredValue::new_local(Own::default()),
        }
    }

    /// A preview, or the news that the files are for pooling. An error is a message for the user.
    pub async fn read(
        self,
        files: &[File],
        into_open: bool,
        choices: Choices,
        stored: Vec<ProjectId>,
    ) -> Result<ImportNews, String> {
        let urls = Vec::from_iter(files.iter().cloned().map(ObjectUrl::from));
        let named = files.iter().zip(&urls);
        let batch = Batch {
            files: Vec::from_iter(named.map(|(file, url)| (file.name(), url.to_string()))),
            choices,
            stored,
            stamps: browser::fresh_stamps(),
        };
        let mut news = self.run(ImportErrand::Read(batch.into()), into_open)?;
        match news.next().await {
            Some(ErrandNews::Import(news)) => Ok(news),
            other => Err(failure(other)),
        }
    }

    /// All that the last preview would add.
    pub async fn take(self, into_open: bool) -> Result<Records, String> {
        let mut news = self.run(ImportErrand::Take, into_open)?;
        let mut change = Records::default();
        loop {
            match news.next().await {
                Some(ErrandNews::Import(ImportNews::Piece { records, is_last })) => {
                    change.merge(*records);
                    if is_last {
                        return Ok(change);
                    }
                }
                other => return Err(failure(other)),
            }
        }
    }

    /// A file of the site's own choosing, which needs no preview.
    pub async fn read_project(self, name: &str, bytes: &[u8]) -> Result<Project, String> {
        let file = [File::new(name, bytes)];
        let read = async {
            match self
                .read(&file, false, Choices::default(), Vec::new())
                .await?
            {
                ImportNews::Preview(preview) => {
                    let id = preview.outcome?.project;
                    Ok(Project::from_records(id, self.take(false).await?))
                }
                _ => Err(failure(None)),
            }
        };
        let project = read.await;
        self.stop(false);
        project
    }

    /// Frees what the worker holds.
    pub fn stop(self, into_open: bool) {
        self.own.try_set_value(Own::default());
        if into_open {
            drop(self.run(ImportErrand::Discard, true));
        }
    }

    fn run(
        self,
        errand: ImportErrand,
        into_open: bool,
    ) -> Result<UnboundedReceiver<ErrandNews>, String> {
        let errand = Errand::Import(errand);
        if into_open {
            return Ok(self.lens.run_errand(errand));
        }
        let mut own = self.own.try_write_value().ok_or_else(|| failure(None))?;
        let worker = match own.worker.take() {
            Some(worker) => worker,
            None => Worker::start("light", move |event| self.hear(event))
                .map_err(|failure| failure.message)?,
        };
        let (id, (sender, news)) = (self.lens.next_id(), mpsc::unbounded());
        worker.send(&Request::Errand { id, errand });
        own.worker = Some(worker);
        own.errands.insert(id, sender);
        Ok(news)
    }

    fn hear(self, event: Result<Event, String>) {
        match event {
            Ok(Event::Errand { id, news }) => {
                if let Some(sender) = self.own.read_value().errands.get(&id) {
                    // The import may have been cancelled.
                    let _ = sender.unbounded_send(news);
                }
            }
            // It has crashed, and its errands end with it.
            _ => self.stop(false),
        }
    }
}
