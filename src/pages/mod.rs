//! One module for each page.

mod annotate;
mod models;
mod predict;
mod projects;

pub use annotate::AnnotatePage;
pub use models::ModelsPage;
pub use predict::PredictPage;
pub use projects::ProjectsPage;
