//! The page's side of scoring. The light worker reads files of replies, holds a run's trials, and
//! answers questions about them.

use std::borrow::Cow;

use futures::StreamExt;
use gloo::file::{File, ObjectUrl};
use leptos::prelude::*;
use seat_core::reading::Reader;
use seat_light::{
    Analysis, Errand, ErrandNews, HeldId, Request, Scoring, StudyPart, StudyQuestion,
};
use seat_study::{Options, Replies, export::Export};

use super::{RunKey, Runs, TrialNews};
use crate::{
    engine::Engine,
    lens::{Asked, LensClient, failure},
};

/// Reads files as parts of one run of the open project. An error is a message for the user.
pub fn read_replies(files: Vec<File>) -> impl Future<Output = Result<Replies, String>> {
    let address = |file: File| (file.name(), ObjectUrl::from(file));
    let files = Vec::from_iter(files.into_iter().map(address));
    let named = files
        .iter()
        .map(|(name, url)| (name.clone(), url.to_string()));
    let mut news = LensClient::get().run_errand(Errand::ReadReplies(named.collect()));
    async move {
        // The addresses last as long as this does.
        let _files = files;
        let mut trials = Vec::new();
        loop {
            match news.next().await {
                Some(ErrandNews::Trials(more)) => trials.extend(more),
                Some(ErrandNews::Read(rest)) => return Ok(Replies { trials, ..*rest }),
                other => return Err(failure(other)),
            }
        }
    }
}

/// A run whose trials the light worker holds, the new ones included.
#[derive(Clone, Copy)]
pub struct HeldRun {
    lens: LensClient,
    engine: Engine,
    id: HeldId,
    /// The worker has all the trials that were stored when it began to hold them.
    is_ready: RwSignal<bool>,
}

impl HeldRun {
    /// For as long as the calling component lives.
    pub fn new(key: RunKey) -> Self {
        let (lens, runs) = (LensClient::get(), Runs::get());
        let (id, is_ready) = (lens.next_id(), RwSignal::new(false));
        let hear = move |news| match news {
            TrialNews::Restarted => {
                let record = untrack(|| runs.find(key.id)).and_then(|run| run.record.map(Box::new));
                is_ready.set(false);
                lens.send(&Request::Hold { run: id, record });
            }
            TrialNews::Trials(trials) => {
                let trials = Cow::Borrowed(&trials[..]);
                lens.send(&Request::AddTrials { run: id, trials });
            }
            TrialNews::CaughtUp => is_ready.set(true),
        };
        // A worker that replaces another holds nothing yet.
        Effect::new(move || {
            lens.track_worker();
            untrack(|| runs.follow(key, hear));
        });
        on_cleanup(move || lens.send(&Request::Release(id)));
        Self {
            lens,
            engine: Engine::get(),
            id,
            is_ready,
        }
    }

    /// Keeps a part of the results answered, as `Finding::Study`. The answer stays while only the
    /// options, the baselines or a cell's page differ.
    ///
    /// With `with_models`, the engine reads what the nearest-neighbour vote and Lens need, and
    /// `<ReadingStatus />` shows that. Give every question of a page the same options.
    pub fn ask(
        self,
        with_models: Signal<bool>,
        part: impl Fn() -> Option<(Options, StudyPart)> + Send + Sync + 'static,
    ) -> Asked {
        let is_ready = Memo::new(move |_| self.is_ready.get());
        self.lens.analyse(move || {
            let (options, part) = part().filter(|_| is_ready.get())?;
            let scoring = self.scoring(options, with_models.get());
            Some(Analysis::Study(StudyQuestion { scoring, part }))
        })
    }

    /// Takes the options and `with_models` of a question that has been answered. An error is a
    /// message for the user.
    pub async fn download(
        self,
        (options, with_models): (Options, bool),
        export: Export,
        file_name: &str,
    ) -> Result<(), String> {
        let errand = Errand::Write(untrack(|| self.scoring(options, with_models)), export);
        self.lens.download(errand, file_name).await.map(drop)
    }

    fn scoring(self, options: Options, with_models: bool) -> Scoring {
        let reads = |&reader: &Reader| {
            with_models && (reader == Reader::MiniLm || self.lens.uses_llama.get())
        };
        Scoring {
            run: self.id,
            options,
            readers: Reader::ALL.into_iter().filter(reads).collect(),
            language_model: self.engine.choice.read().model.clone(),
        }
    }
}
