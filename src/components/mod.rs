//! Pieces that several pages use.

mod annotator_select;
mod chart;
mod choose_person;
mod columns;
mod data_table;
mod dialog;
mod labels;
mod name_form;
mod notice_box;
mod options;
mod page_tabs;
mod pager;
mod save_status;
mod select;
mod share;
mod text_chooser;
mod unanswered;
mod with_project;
mod wording;

pub use annotator_select::AnnotatorSelect;
pub use chart::{Axis, LineChart, Scale, Series, Share, ShareBars};
pub use choose_person::ChoosePerson;
pub use columns::columns;
pub use data_table::DataTable;
pub use dialog::{Confirm, Dialog};
pub use labels::{LabelList, LabelName, given, label_name, none_applies};
pub use name_form::NameForm;
pub use notice_box::NoticeBox;
pub use options::{
    LayerFields, LevelSelect, LlamaSwitch, Options, OptionsRow, PredictionMethod, options_summary,
};
pub use page_tabs::PageTabs;
pub use pager::{Pager, Paging};
pub use save_status::{SaveFailure, SaveIndicator};
pub use select::{Select, or_any};
pub use share::{SendBack, download_share};
pub use text_chooser::{TextChoice, TextChooser, numbered};
pub use unanswered::{Unanswered, prediction_of};
pub use with_project::{NoTexts, StorageProblem, WithProject, unreadable};
pub use wording::{count_of, has, name_of, percent, signed, whose};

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
