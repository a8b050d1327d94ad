//! Pieces that several pages use.

mod annotator_select;
mod dialog;
mod name_form;
mod notice_box;
mod save_status;
mod with_project;

pub use annotator_select::AnnotatorSelect;
pub use dialog::{Confirm, Dialog};
pub use name_form::NameForm;
pub use notice_box::NoticeBox;
pub use save_status::{SaveFailure, SaveIndicator};
pub use with_project::{StorageProblem, WithProject};

use seat_core::{Codebook, LabelId, Layer};

/// The CSS colour of a value, which is that of its category's place on the Schwartz circle.
pub fn value_colour(codebook: &Codebook, value: LabelId) -> String {
    let category = codebook.category_of(value);
    match codebook
        .categories(Layer::Values)
        .position(|(id, _)| id == category)
    {
        Some(place) => format!("var(--value-{}, var(--muted))", place + 1),
        None => "var(--muted)".to_owned(),
    }
}

/// "1 text", "2 texts".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
