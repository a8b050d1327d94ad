//! One module for each page.

mod annotate;
mod codebook;
mod compare;
mod models;
mod predict;
mod projects;
mod study;
mod team;
mod texts;

pub use annotate::AnnotatePage;
pub use codebook::CodebookPage;
pub use compare::ComparePage;
pub use models::ModelsPage;
pub use predict::{AllTextsLink, PredictPage};
pub use projects::ProjectsPage;
pub use study::{StudyLink, StudyPage};
pub use team::{TeamPage, Teamwork};
pub use texts::TextsPage;
