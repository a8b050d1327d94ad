//! Every format, through the one function that reads files.

mod choices;
mod codebook;
mod export;
mod limits;
mod other_tools;
mod plain_text;
mod pooling;
mod predictions;
mod project_file;
mod round_trips;
mod sheet;
mod spans;
mod study;
mod study_data;
mod table;
mod wide;
mod workbook;

use proptest::test_runner::{Config, RngSeed};
use seat_core::{Answer, CellKey, Layer, Project, Stamps, Timestamp};
use seat_formats::{Attempt, Choices, Import, ReadError};

const CLEAN: &str = include_str!("../fixtures/clean.csv");
const UNTIDY_STUDY: &str = include_str!("../fixtures/untidy-study.json");

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn read(file_name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, ReadError> {
    seat_formats::read(
        file_name,
        bytes.as_ref(),
        &mut Stamps::new(1, Timestamp(1_000)),
    )
}

fn import(
    files: &[(&str, impl AsRef<[u8]>)],
    open: Option<&Project>,
    choices: &Choices,
) -> Attempt {
    // As in the page, no two imports into a project draw the same ids.
    static SEED: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(2);
    let seed = SEED.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    seat_formats::import(
        files,
        open,
        choices,
        &mut Stamps::new(seed, Timestamp(2_000)),
    )
}

/// A line for the rows taken from each file, and one for each reason to leave others out.
fn accounts(attempt: &Attempt) -> Vec<String> {
    let tallies = attempt.accounts.iter().filter_map(|one| one.rows.as_ref());
    let lines = tallies.flat_map(|tally| {
        let reasons = tally.left_out.iter();
        let reasons = reasons.map(|(reason, places)| format!("{reason:?}: {}", places.listed(9)));
        [tally.to_string()].into_iter().chain(reasons)
    });
    lines.collect()
}

fn zipped(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        (zip.start_file(name, zip::write::SimpleFileOptions::default())).expect("a new name");
        std::io::Write::write_all(&mut zip, content.as_ref()).expect("room in memory");
    }
    zip.finish().expect("room in memory").into_inner()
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
