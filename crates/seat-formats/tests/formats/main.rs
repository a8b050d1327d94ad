//! Every format, through the one function that reads files.

mod plain_text;
mod project_file;
mod study;
mod study_data;

use seat_core::{Answer, CellKey, Layer, Project, Stamps, Timestamp};
use seat_formats::{Import, ReadError};

const CLEAN: &str = include_str!("../fixtures/clean.csv");
const UNTIDY_STUDY: &str = include_str!("../fixtures/untidy-study.json");

fn read(file_name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, ReadError> {
    seat_formats::read(
        file_name,
        bytes.as_ref(),
        &mut Stamps::new(1, Timestamp(1_000)),
    )
}

fn refusal(file_name: &str, bytes: impl AsRef<[u8]>) -> ReadError {
    read(file_name, bytes)
        .map(|import| import.notes)
        .expect_err("the file is refused")
}

fn first_cell(project: &Project, annotator: &str, layer: Layer) -> CellKey {
    let text = project.texts().id_at(0).expect("a text");
    CellKey {
        text,
        annotator: project.find_annotator(annotator).expect("an annotator"),
        layer,
    }
}

fn first_answer(project: &Project, annotator: &str, layer: Layer) -> Answer {
    project
        .answer(first_cell(project, annotator, layer))
        .expect("no conflict")
}

fn contents(project: &Project) -> Vec<&str> {
    let texts = project.texts().iter();
    texts.map(|(_, text)| text.content.as_str()).collect()
}
