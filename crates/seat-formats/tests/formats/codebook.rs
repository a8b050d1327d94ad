//! The codebook as a sheet.

use seat_core::{Layer, Level, Project, Stamps, Timestamp};
use seat_formats::codebook::{self, CodebookSheet};

use crate::{answers, read};

const OWN: &str = "Our codebook;;;\n\
    Layer;Category;Label;Definition\n\
    Sentiment;;Against;\n\
    ;;Neutral;On the fence.\n\
    ;;For;\n\
    Values;Care;Health;Staying well.\n\
    ;Care;Nature;\n";

fn stamps() -> Stamps {
    Stamps::new(9, Timestamp(2_000))
}

fn coded() -> Project {
    let table = "id,annotator,text,sentiment,values\n1,A,a,Very positive,Face; Have pleasure";
    read("a.csv", table).expect("a clean table").project
}

/// Returns the changes in words, or the refusal.
fn adopt(
    project: &mut Project,
    name: &str,
    sheet: impl AsRef<[u8]>,
) -> Result<Vec<String>, String> {
    let sheet = CodebookSheet::read(name, sheet.as_ref());
    let (changes, edit) = (sheet.and_then(|sheet| sheet.changes_to(project, &mut stamps())))
        .map_err(|error| error.to_string())?;
    project.merge(edit);
    assert_eq!(project.check(), Ok(()));
    Ok(changes.iter().map(ToString::to_string).collect())
}

fn outline(project: &Project, layer: Layer) -> Vec<String> {
    let labels = project.codebook().outline(layer).into_iter();
    let line = |(_, label, depth): (_, &seat_core::Label, _)| {
        format!(
            "{}{} {} {}",
            ">".repeat(depth),
            label.name,
            label.definition,
            label.retired
        )
    };
    labels.map(line).collect()
}

fn offered(project: &Project, layer: Layer) -> Vec<&str> {
    let labels = project.codebook().offered(layer, Level::Fine).into_iter();
    labels.map(|(_, label)| label.name.as_str()).collect()
}

#[test]
fn a_sheet_beside_the_texts_starts_a_project_in_place_of_the_papers() {
    let files = [
        ("a.csv", "id,annotator,text,values\n1,A,a,health"),
        ("codebook.csv", OWN),
    ];
    let project = seat_formats::import(&files, None, &Default::default(), &mut stamps())
        .outcome
        .unwrap()
        .project;
    assert!(project.layers().eq([Layer::Sentiment, Layer::Values]));
    assert_eq!(
        offered(&project, Layer::Sentiment),
        ["Against", "Neutral", "For"]
    );
    assert_eq!(
        outline(&project, Layer::Values),
        [
            "Care  false",
            ">Health Staying well. false",
            ">Nature  false"
        ]
    );
    assert_eq!(
        (project.name(), answers(&project)),
        ("a", vec!["1 A values: Health".to_owned()])
    );
}

#[test]
fn another_codebook_retires_the_old_labels_and_keeps_the_answers() {
    let mut project = coded();
    let before = answers(&project);
    adopt(&mut project, "a.csv", OWN).unwrap();
    assert_eq!(
        offered(&project, Layer::Sentiment),
        ["Against", "Neutral", "For"]
    );
    assert_eq!(offered(&project, Layer::Values), ["Health", "Nature"]);
    assert_eq!((answers(&project), project.layers().count()), (before, 5));
    assert_eq!(adopt(&mut project, "a.csv", OWN), Ok(Vec::new()));
}

#[test]
fn an_exported_sheet_changes_nothing_and_carries_everything() {
    let mut project = coded();
    assert_eq!(
        adopt(&mut project, "a.xlsx", codebook::write(&coded()).unwrap()),
        Ok(Vec::new())
    );
    adopt(&mut project, "a.csv", OWN).unwrap();
    project
        .switch_layer(Layer::Emotions, false, &mut stamps())
        .unwrap();
    let sheet = codebook::write(&project).unwrap();
    assert_eq!(adopt(&mut project, "a.xlsx", &sheet), Ok(Vec::new()));
    let copy = read("a.xlsx", sheet).unwrap().project;
    assert!(copy.layers().eq(project.layers()));
    for layer in Layer::ALL {
        assert_eq!(outline(&copy, layer), outline(&project, layer));
    }
}

#[test]
fn a_row_with_an_id_renames_its_label_and_a_copy_of_the_row_is_new() {
    let mut project = read("a.csv", "id,annotator,text,topics\n1,A,a,Cost; Wind")
        .unwrap()
        .project;
    let [cost, wind] =
        ["Cost", "Wind"].map(|name| project.codebook().find(Layer::Topics, name).unwrap());
    let sheet = format!(
        "layer,label,under,id\ntopics,Price,,label-{cost}\ntopics,Sun,,label-{wind}\ntopics,Wind,Sun,label-{wind}"
    );
    let changes = [
        "Renamed in topics (1): Cost → Price.",
        "Added in topics (1): Sun.",
        "Moved in topics (1): Wind.",
    ];
    assert_eq!(adopt(&mut project, "a.csv", &sheet).unwrap(), changes);
    assert_eq!(answers(&project), ["1 A topics: Price, Wind"]);

    project.remove_label(cost, Some(wind)).unwrap();
    assert_eq!(adopt(&mut project, "a.csv", &sheet), Ok(Vec::new()));
}

#[test]
fn a_refusal_names_its_cause_and_line() {
    for (rows, cause) in [
        ("moods,Glad,,", "Line 2: “moods” is no layer"),
        (",Glad,,", "Line 2: the label has no layer"),
        ("topics,A,,\ntopics,a,,", "“A” is already in this project"),
        ("topics,A,B,\ntopics,B,A,", "cannot stand under itself"),
        ("topics,None,,", "cannot be named “none”"),
        ("topics,A,,maybe", "“maybe” is no status"),
    ] {
        let refusal = adopt(
            &mut coded(),
            "a.csv",
            format!("layer,label,under,status\n{rows}"),
        );
        assert!(
            refusal.as_ref().is_err_and(|words| words.contains(cause)),
            "{refusal:?}"
        );
    }
    assert!(
        adopt(&mut coded(), "a.csv", "id,text\n1,a")
            .is_err_and(|words| words.contains("“layer” and “label”"))
    );
}
