//! Pooling and handing out.

use std::{cell::RefCell, error::Error};

use seat_core::{Project, Records, Round};
use seat_formats::{MAX_FILE_BYTES, MAX_PILE_BYTES, Pile, ReadError};
use seat_light::{ErrandNews, Event, QuestionId, RoundOutline, TeamErrand, TeamNews};
use wasm_bindgen_futures::spawn_local;

use crate::{deliver, session::Input, studies::files::fetch_bytes};

/// The bytes of each file that an errand names, or why there are none.
pub type Fetched = Vec<Result<Vec<u8>, String>>;

thread_local! {
    /// The pieces of the prepared change, the next one last.
    static HELD: RefCell<Vec<Records>> = RefCell::default();
}

/// Files are fetched first, so that the project is borrowed only while nothing waits.
pub fn fetch_files(id: QuestionId, errand: TeamErrand) {
    spawn_local(async move {
        let mut fetched = Fetched::new();
        if let TeamErrand::Pool { files, .. } = &errand {
            let mut room = MAX_PILE_BYTES;
            for (_, address) in files {
                fetched.push(match fetch_bytes(address, room.min(MAX_FILE_BYTES)).await {
                    Ok(Some(bytes)) => {
                        room -= bytes.len() as u64;
                        Ok(bytes)
                    }
                    Ok(None) if room < MAX_FILE_BYTES => Err(
                        "There is too much to pool at once. Pool it after the others.".to_owned(),
                    ),
                    Ok(None) => Err(ReadError::TooLarge.to_string()),
                    Err(_) => Err("It cannot be read. Has it been moved or changed?".to_owned()),
                });
            }
        }
        deliver(Input::Teamwork(id, Box::new(errand), fetched));
    });
}

/// Returns the piece that the page was given, if any.
pub fn run(
    id: QuestionId,
    errand: TeamErrand,
    fetched: Fetched,
    project: &Project,
) -> Option<Records> {
    let news = (attempt(errand, fetched, project)).map_or_else(
        |error| ErrandNews::Failed(error.to_string()),
        ErrandNews::Team,
    );
    let event = Event::Errand { id, news };
    seat_scope::send(&event);
    match event {
        Event::Errand {
            news: ErrandNews::Team(TeamNews::Piece { records, .. }),
            ..
        } => Some(*records),
        _ => None,
    }
}

fn attempt(
    errand: TeamErrand,
    fetched: Fetched,
    project: &Project,
) -> Result<TeamNews, Box<dyn Error>> {
    let hold = |change: Records| {
        HELD.set(change.into_pieces().into_iter().rev().collect());
        TeamNews::Done
    };
    Ok(match errand {
        TeamErrand::Pool { files, decisions } => {
            HELD.take();
            let mut pile = Pile::new(project);
            for ((name, _), bytes) in files.into_iter().zip(fetched) {
                pile.add(name, bytes.as_deref().map_err(String::clone));
            }
            let (preview, change) = pile.pool(&decisions)?;
            hold(change);
            TeamNews::Preview(preview)
        }
        TeamErrand::HandOut(round, mut stamps) => hold(round.handing_out(project, &mut stamps)?),
        TeamErrand::Discard => hold(Records::default()),
        TeamErrand::NextPiece => HELD.with_borrow_mut(|held| {
            // A worker that was replaced since the preview holds nothing.
            let records = held
                .pop()
                .ok_or("The work was interrupted. Try again.")?
                .into();
            let left = held.len();
            Ok::<_, &str>(TeamNews::Piece { records, left })
        })?,
    })
}

pub fn outline(project: &Project, round: &Round) -> RoundOutline {
    let drawn = round.draw(project);
    let load = |&coder| {
        let theirs = drawn.iter().filter(|(_, coders)| coders.contains(&coder));
        (coder, theirs.count())
    };
    RoundOutline {
        texts: drawn.len(),
        shared: drawn.iter().filter(|(_, coders)| coders.len() > 1).count(),
        loads: round.coders.iter().map(load).collect(),
    }
}
