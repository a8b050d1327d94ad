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

#[test]
fn the_annotators_sheets_agree_with_the_json() {
    let Some(json) = data_file("seat-study/annotations.json") else {
        return;
    };
    let paths = ["argument", "emotion", "sentiment", "topic", "values"].map(|layer| {
        (1..=5).map(move |person| format!("seat-study/sheets/{layer}/Annotator_{person}.csv"))
    });
    let paths = Vec::from_iter(paths.into_iter().flatten());
    let mut files = Vec::from_iter(paths.iter().map(|path| (&**path, data_file(path).unwrap())));
    let sheets = crate::import(&files, None, &Default::default())
        .outcome
        .unwrap();
    assert!(
        sheets
            .notes
            .contains(&Note::Reworded(vec!["1_118262".into()]))
    );
    let sheets = sheets.project;
    assert_eq!((sheets.texts().len(), sheets.annotators().len()), (438, 5));
    // The rows with a filled cell after the English text, as Python's csv module counts them.
    let per_layer = Layer::ALL.map(|layer| {
        let cells = sheets.records().cells();
        cells.filter(|(key, _)| key.layer == layer).count()
    });
    assert_eq!(per_layer, [250, 224, 224, 250, 249]);

    // Two different answers in one cell would be refused.
    files.push(("annotations.json", json));
    let both = crate::import(&files, None, &Default::default())
        .outcome
        .unwrap()
        .project;
    assert_eq!((both.texts().len(), both.annotators().len()), (438, 5));
    // The JSON lacks the first text, which everyone labelled in every layer.
    assert_eq!(both.records().cells().count(), 51 * 5 * 5);
}

#[test]
fn value_evals_labels_join_its_arguments_in_any_order() {
    let names = ["labels", "arguments", "level1-labels"].map(|kind| format!("{kind}-training.tsv"));
    let files =
        (names.iter()).map(|name| Some((&**name, data_file(&format!("valueeval23/{name}"))?)));
    let Some(files) = files.collect::<Option<Vec<_>>>() else {
        return;
    };
    let pooled = crate::import(&files, None, &Default::default())
        .outcome
        .unwrap();
    let project = pooled.project;
    assert_eq!(project.texts().len(), 5393);
    assert_eq!(project.records().cells().count(), 2 * 5393);
    assert_eq!(pooled.unknown_labels, []);
    assert_eq!(
        crate::answers(&project)[..2],
        [
            "A01002 labels-training values: Security: societal",
            "A01002 level1-labels-training values: Have a stable society"
        ]
    );
}

#[test]
fn the_study_comes_back_from_every_export() {
    if let Some(bytes) = data_file("seat-study/annotations.json") {
        crate::export::assert_reads_back(&read("annotations.json", bytes).unwrap().project);
    }
}
