//! Published data, which is not in the repository.

use indexmap::IndexMap;
use seat_core::{Answer, Layer, Project};
use seat_formats::{Import, Note, write_project};

use crate::read;

fn data_file(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        println!("skipped: SEAT_DATA_DIR is not set, so {name} is not available");
        return None;
    };
    let path = std::path::Path::new(&folder).join(name);
    Some(std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

#[test]
fn every_cell_and_premise_is_kept() {
    let Some(bytes) = data_file("seat-study/annotations.json") else {
        return;
    };
    let import = read("annotations.json", bytes).unwrap();
    let project = &import.project;
    assert_eq!((project.texts().len(), project.annotators().len()), (50, 5));

    let answers: Vec<_> = project
        .records()
        .cells()
        .filter_map(|(key, _)| project.answer(key))
        .collect();
    assert_eq!(
        answers.iter().filter(|answer| answer.is_labelled()).count(),
        50 * 5 * 5
    );
    let premises: Vec<_> = answers.iter().flat_map(Answer::premises).collect();
    let spans = premises
        .iter()
        .filter(|premise| premise.span().is_some())
        .count();
    assert_eq!((premises.len(), spans), (174, 163));

    let [
        Note::NewLabels {
            layer: Layer::Emotions,
            names,
        },
        Note::OwnLabelSet { .. },
        Note::Summaries(11),
    ] = &import.notes[..]
    else {
        panic!("{:?}", import.notes);
    };
    assert_eq!(names.len(), 2);
    assert!(read("again.json", write_project(project)).unwrap().project == *project);
}

#[test]
fn the_fine_values_roll_up_to_the_authors_categories() {
    let Some(fine) = data_file("seat-study/annotations.json") else {
        return;
    };
    let Some(coarse) = data_file("seat-study/annotations_level_2.json") else {
        return;
    };
    let categories = |project: Project| -> Vec<_> {
        let keys = project.records().cells().map(|(key, _)| key);
        keys.filter(|key| key.layer == Layer::Values)
            .map(|key| (key, project.categories(key)))
            .collect()
    };
    let [fine, coarse] =
        [fine, coarse].map(|bytes| categories(read("a.json", bytes).unwrap().project));
    assert_eq!(fine.len(), 250);
    assert_eq!(fine, coarse);
}

#[test]
fn the_codebook_has_the_authors_mapping_in_its_order() {
    let Some(bytes) = data_file("seat-study/values_level_2_mapping.json") else {
        return;
    };
    let expected: IndexMap<String, String> = serde_json::from_slice(&bytes).unwrap();
    let project = read("a.txt", "A text.").unwrap().project;
    let codebook = project.codebook();
    let mapping: Vec<_> = (codebook.in_layer(Layer::Values))
        .filter_map(|(_, value)| Some((&value.name, &codebook.get(value.parent?)?.name)))
        .collect();
    assert_eq!(mapping, expected.iter().collect::<Vec<_>>());
}

#[test]
fn the_workers_judgements_bring_their_own_values() {
    let Some(bytes) = data_file("worker-values/judgements.csv") else {
        return;
    };
    let Import { project, notes } = read("judgements.csv", bytes).unwrap();
    let counts = [
        project.texts().len(),
        project.annotators().len(),
        project.records().cells().count(),
        project.codebook().in_layer(Layer::Values).count(),
    ];
    assert_eq!(counts, [2781, 4, 6482, 8]);
    assert!(matches!(
        notes[..],
        [Note::OwnLabelSet {
            layer: Layer::Values,
            ..
        }]
    ));
}
