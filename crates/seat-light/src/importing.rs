//! Reads files for the page, and holds what they would add until it is taken.

use std::cell::{Cell, RefCell};

use seat_core::{Project, Records};
use seat_formats::{Attempt, MAX_FILE_BYTES, MAX_FILES, Pooled, ReadError};
use seat_light::{
    Batch, ErrandNews, Event, ImportErrand, ImportNews, Preview, Proposal, QuestionId,
};
use wasm_bindgen_futures::spawn_local;

use crate::studies::files::fetch_bytes;

thread_local! {
    static HELD: RefCell<Option<Records>> = RefCell::default();
    /// Of several corrections in quick succession, only the last is worked out.
    static LATEST: Cell<QuestionId> = Cell::default();
}

/// Files that have been loaded, and wait for the project that they go into.
pub struct Loaded {
    id: QuestionId,
    files: Vec<(String, Vec<u8>)>,
    batch: Box<Batch>,
}

pub fn run(id: QuestionId, errand: ImportErrand, then: fn(Loaded)) {
    LATEST.set(id);
    let held = HELD.take();
    spawn_local(async move {
        match (errand, held) {
            (ImportErrand::Read(batch), _) => match load(&batch.files).await {
                Ok(files) => then(Loaded { id, files, batch }),
                Err(message) => tell(id, Err(message)),
            },
            (ImportErrand::Take, Some(change)) => hand_over(id, change).await,
            // This worker has replaced the one that read the files.
            (ImportErrand::Take, None) => tell(id, Err("The work was interrupted.".to_owned())),
            (ImportErrand::Discard, _) => {}
        }
    });
}

async fn load(addresses: &[(String, String)]) -> Result<Vec<(String, Vec<u8>)>, String> {
    if addresses.len() > MAX_FILES {
        return Err(ReadError::TooManyFiles.to_string());
    }
    let (mut files, mut room) = (Vec::new(), MAX_FILE_BYTES);
    for (name, address) in addresses {
        let bytes = match fetch_bytes(address, room).await {
            Ok(Some(bytes)) => bytes,
            Ok(None) if files.is_empty() => return Err(format!("{name}: {}", ReadError::TooLarge)),
            Ok(None) => return Err(ReadError::TooLargeTogether.to_string()),
            Err(_) => {
                return Err(format!(
                    "{name} cannot be read. Is it a folder, or changed?"
                ));
            }
        };
        room -= bytes.len() as u64;
        files.push((name.clone(), bytes));
    }
    Ok(files)
}

impl Loaded {
    pub fn read(mut self, open: Option<&Project>) {
        if LATEST.get() != self.id {
            return tell(self.id, Err("A later import took its place.".to_owned()));
        }
        let mut copies =
            (self.files.iter()).filter_map(|(_, bytes)| seat_formats::project_in(bytes));
        let pooled_into = match open {
            Some(open) => copies.next().map(|_| open.id()),
            None => copies.find(|id| self.batch.stored.contains(id)),
        };
        if let Some(project) = pooled_into {
            return tell(self.id, Ok(ImportNews::ForPooling(project)));
        }
        let Batch {
            choices, stamps, ..
        } = &mut *self.batch;
        let Attempt { accounts, outcome } =
            seat_formats::import(&self.files, open, choices, stamps);
        let outcome = outcome.map(hold).map_err(|refusal| refusal.to_string());
        let preview = Preview { accounts, outcome };
        tell(self.id, Ok(ImportNews::Preview(preview.into())));
    }
}

fn hold(mut pooled: Pooled) -> Proposal {
    let (project, name) = (pooled.project.id(), pooled.project.name().to_owned());
    let change = (pooled.added).unwrap_or_else(|| pooled.project.into_records());
    let mut pairs = Vec::from_iter(change.cells().map(|(key, _)| (key.text, key.annotator)));
    pairs.dedup();
    pooled
        .unknown_labels
        .retain(|label| label.nearest.is_some());
    let proposal = Proposal {
        project,
        name,
        texts: change.texts().len(),
        annotators: change.annotators().len(),
        annotations: pairs.len(),
        adds_anything: !change.is_empty(),
        notes: pooled.notes.iter().map(ToString::to_string).collect(),
        offers: pooled.unknown_labels,
    };
    HELD.set(Some(change));
    proposal
}

async fn hand_over(id: QuestionId, change: Records) {
    let mut pieces = change.into_pieces().into_iter();
    while let Some(piece) = pieces.next() {
        let (records, is_last) = (piece.into(), pieces.len() == 0);
        tell(id, Ok(ImportNews::Piece { records, is_last }));
        seat_scope::pause().await;
    }
}

fn tell(id: QuestionId, news: Result<ImportNews, String>) {
    let news = news.map_or_else(ErrandNews::Failed, ErrandNews::Import);
    seat_scope::send(&Event::Errand { id, news });
}
