//! Annotators' own sheets, with a column for each label.

use seat_formats::{Choices, Note};

use crate::{answers, contents, import, names, read, refusal};

#[test]
fn one_persons_sheets_join_on_ids() {
    let start = "id,dutch,english";
    let sun = "1,De zon is gratis,The sun is free for us all";
    let wind = "2,Wind is er genoeg,There is enough wind";
    let sheets = [
        format!("{start},joy,pride,suprise,neutral\n{sun},1,,x,\n{wind},,,,\n{sun},,,,"),
        format!("{start},Values,Face,Hedonism\n{sun},Fase,1,0\n{wind},,0,0"),
        format!("{start},\"Very negative = 0, Neutral=2, \"\n{sun},0\n{wind},2.0"),
        format!("{start},Arguments\n{sun},(The sun) AND ( free)\n{wind},None"),
        format!("{start},Costs,View,Noise\n{sun}!,1,,\n{wind},,,"),
    ];
    let files = sheets.map(|sheet| ("Ann.csv", sheet));
    let pooled = import(&files, None, &Choices::default()).outcome.unwrap();
    assert_eq!(
        contents(&pooled.project),
        ["The sun is free for us all", "There is enough wind"]
    );
    assert_eq!(
        answers(&pooled.project),
        [
            "1 Ann sentiment: Very negative",
            "1 Ann emotions: joy, suprise",
            "1 Ann arguments: The sun, free",
            "1 Ann topics: Costs",
            "1 Ann values: Face",
            "2 Ann sentiment: Neutral",
            "2 Ann arguments: ",
            "2 Ann values: "
        ]
    );
    for note in [
        Note::Overruled(names(&["Values"])),
        Note::Reworded(names(&["1"])),
    ] {
        assert!(pooled.notes.contains(&note), "{:?}", pooled.notes);
    }
}

#[test]
fn a_layer_may_stand_in_front_of_its_labels() {
    let sheet = "coder,text,owner,topics: Face,values: Power: dominance,values: none\nA,Sun,1,1,,\nB,Sun,1,0,1,0";
    assert_eq!(
        answers(&read("a.csv", sheet).unwrap().project),
        [
            "1 A topics: Face",
            "1 B topics: ",
            "1 B values: Power: dominance"
        ]
    );
}

#[test]
fn a_surveys_own_numbers_are_no_labels() {
    for survey in [
        "text,anger,fear\nSun,5,1\nWind,2,7",
        "text,owner,tenant,consent\nSun,1,0,1\nWind,0,1,1",
    ] {
        let import = read("a.csv", survey).unwrap();
        assert!(
            matches!(import.notes[..], [Note::Metadata(_)]),
            "{:?}",
            import.notes
        );
    }
}

#[test]
fn a_stray_mark_is_refused() {
    assert_eq!(
        refusal("a.csv", "text,joy,fear,pride\nSun,1,0,0\nWind,0,?,1").to_string(),
        "Line 3 has “?” under “fear”, which takes 1, 0 or nothing."
    );
}
