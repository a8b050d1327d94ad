use seat_agreement::{Disputes, Options};
use seat_core::{Answer, CellKey, Layer, Project, Remark};

use crate::{read, report, stamps};

const TABLE: &str = "id,annotator,text,values,arguments
same,A,Sun,Face,none
same,B,Sun,Face,none
near,A,Sea,Be just,
near,B,Sea,Have equality,
far,A,Wind is free and clean,Face;Tradition,Wind is free
far,B,Wind is free and clean,Hedonism;Tradition,is free and clean
far,C,Wind is free and clean,Humility,none
apart,A,Coal,Face,
apart,B,Coal,none,
alone,A,Gas,Face,";

fn ranking(project: &Project, layer: Option<Layer>) -> Vec<String> {
    let texts = Disputes::of(project, layer).texts.into_iter();
    Vec::from_iter(texts.filter_map(|text| project.texts().get(text)?.source_id.clone()))
}

#[test]
fn texts_come_in_order_of_disagreement_and_doubt_comes_last() {
    let mut project = read("a.csv", TABLE);
    assert_eq!(ranking(&project, None), ["far", "apart", "near"]);
    let (alone, coder) = (
        project.texts().id_at(4).unwrap(),
        project.find_annotator("A").unwrap(),
    );
    let doubt = Remark {
        unsure: true,
        ..Remark::default()
    };
    project
        .set_remark(alone, coder, doubt, &mut stamps())
        .unwrap();
    assert_eq!(
        ranking(&project, Some(Layer::Values)),
        ["apart", "far", "near", "alone"]
    );
}

#[test]
fn the_majority_is_taken_label_by_label_and_word_by_word() {
    let project = read("a.csv", TABLE);
    let majority = |index, layer| {
        let text = project.texts().id_at(index).unwrap();
        Some(project.wordings(text, &project.majority_answer(text, layer)?))
    };
    assert_eq!(majority(2, Layer::Values).unwrap(), ["Tradition"]);
    assert_eq!(majority(2, Layer::Arguments).unwrap(), ["is free"]);
    assert_eq!(majority(0, Layer::Arguments), Some(vec![]));
    assert_eq!(majority(3, Layer::Values), None);
}

#[test]
fn agreed_answers_settle_texts_and_change_no_agreement() {
    let mut project = read("a.csv", TABLE);
    let (before, open) = (
        report(&project, &Options::default()),
        Disputes::of(&project, None),
    );
    let key = CellKey::agreed(open.texts[1], Layer::Values);
    project
        .annotate(key, Answer::NoneApplies, &mut stamps())
        .unwrap();

    let after = Disputes::of(&project, None);
    assert_eq!((open.settled, after.settled), (0, 1));
    assert_eq!(after.texts, open.texts);
    assert_eq!(
        report(&project, &Options::default()).to_csv(),
        before.to_csv()
    );
}
