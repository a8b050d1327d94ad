//! Every format, through the one function that reads files.

mod plain_text;
mod pooling;
mod predictions;
mod project_file;
mod round_trips;
mod sheet;
mod study;
mod study_data;
mod table;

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

/// A line for each labelled layer, such as `007 Ann values: Face, Hedonism`.
fn answers(project: &Project) -> Vec<String> {
    let mut lines = Vec::new();
    for text in project.texts().ids() {
        for (annotator, person) in project.annotators().iter() {
            for layer in Layer::ALL {
                let key = CellKey {
                    text,
                    annotator,
                    layer,
                };
                if let Some(answer) = project.answer(key).filter(Answer::is_labelled) {
                    let id = seat_formats::outward_id(project, text);
                    let words = project.wordings(text, &answer).join(", ");
                    lines.push(format!("{id} {} {layer}: {words}", person.name));
                }
            }
        }
    }
    lines
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}
