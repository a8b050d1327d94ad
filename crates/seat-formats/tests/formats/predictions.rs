use seat_core::{Layer, Project};
use seat_formats::{Note, write_predicted_names, write_predictions};
use seat_learn::{Guess, Guesses, Query};

use crate::{answers, contents, read};

/// Predicts both labels for the first text, and none for the others.
fn export(project: &Project) -> Vec<u8> {
    let find = |name| project.codebook().find(Layer::Values, name).expect("known");
    let labels = vec![find("Face"), find("Hedonism")];
    let guess = |is_first| Guess {
        chosen: if is_first { labels.clone() } else { Vec::new() },
        probabilities: vec![0.75, 1.0 / 3.0],
        learned_from: 4,
        used_llama: is_first,
    };
    let texts = project.texts().ids().enumerate();
    let guesses = Guesses {
        texts: texts.map(|(index, id)| (id, guess(index == 0))).collect(),
        labels,
    };
    let people = project.annotators().ids();
    write_predictions(project, "lens", people.map(|id| (Query::new(id), &guesses)))
}

#[test]
fn each_text_and_person_has_a_row() {
    let table = "id,question,annotator,text\n007,Q1,=Ann,Eén\n,,=Ann,Two";
    let project = read("a.csv", table).unwrap().project;
    assert_eq!(
        String::from_utf8(export(&project)).unwrap(),
        "\u{feff}id,question,annotator,text,method,used_llama,learned_from,predicted_values,\
         p_Face,p_Hedonism\n\
         007,Q1,'=Ann,Eén,lens,true,4,Face; Hedonism,0.7500,0.3333\n\
         2,,'=Ann,Two,lens,false,4,none,0.7500,0.3333\n"
    );
}

#[test]
fn names_alone_have_no_probabilities() {
    let project = read("a.csv", "annotator,text\nAnn,Sun").unwrap().project;
    let person = project.annotators().id_at(0).unwrap();
    let names = crate::names(&["Face"]);
    let rows = project.texts().ids().map(|text| (person, text, &names[..]));
    assert_eq!(
        write_predicted_names(&project, "ZS", Layer::Values, rows),
        "\u{feff}id,annotator,text,method,predicted_values\n1,Ann,Sun,ZS,Face\n".as_bytes()
    );
}

#[test]
fn texts_stay_text_and_come_back_without_labels() {
    let table = include_str!("../fixtures/stays-text.csv");
    let mut project = read("a.csv", table).unwrap().project;
    let stamps = &mut seat_core::Stamps::new(2, seat_core::Timestamp(0));
    project
        .add_annotator(seat_core::Annotator::new("Ann"), stamps)
        .unwrap();
    let bytes = export(&project);
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let written: Vec<_> = reader
        .records()
        .map(|row| row.unwrap()[2].to_owned())
        .collect();
    assert_eq!(
        [0, 1, 4, 5].map(|row| &written[row]),
        [
            "'=1+1",
            "'- cheaper\n'- cleaner",
            "42",
            "'@council please listen"
        ]
    );

    let again = read("predictions.csv", bytes).unwrap();
    assert_eq!(contents(&again.project), contents(&project));
    assert_eq!(answers(&again.project), [""; 0]);
    assert_eq!(again.notes, [Note::PredictionsLeftOut]);
}
