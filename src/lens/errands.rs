//! Waiting for what the light worker does once.

use futures::StreamExt;
use seat_light::{Errand, ErrandNews};

use super::LensClient;
use crate::browser;

const STOPPED: &str = "The work stopped before it was done, perhaps for lack of memory. Try again.";

impl LensClient {
    /// Saves the file that the errand writes. Its notes, and an error, are messages for the user.
    pub async fn download(self, errand: Errand, file_name: &str) -> Result<Vec<String>, String> {
        let (mut news, mut notes) = (self.run_errand(errand), Vec::new());
        loop {
            match news.next().await {
                Some(ErrandNews::Notes(more)) => notes.extend(more),
                Some(ErrandNews::Written(address)) => {
                    browser::download_from(file_name, &address);
                    return Ok(notes);
                }
                other => return Err(failure(other)),
            }
        }
    }
}

/// Why an errand ended without its result.
pub fn failure(news: Option<ErrandNews>) -> String {
    match news {
        Some(ErrandNews::Failed(message)) => message,
        _ => STOPPED.to_owned(),
    }
}
