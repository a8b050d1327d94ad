//! `seat agreement`

use crate::{Desk, assert_refuses, number};

/// Ann and Bo agree on three texts of four, where chance gives 17 in 32.
const CODED: &str = "id,text,annotator,sentiment,values
1,A,Ann,Neutral,Be creative
1,A,Bo,Neutral,Be curious
2,B,Ann,Neutral,
2,B,Bo,Neutral,
3,C,Ann,Very positive,
3,C,Bo,Very positive,
4,D,Ann,Neutral,
4,D,Bo,Very positive,
4,D,Cy,Very negative,
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("coded.csv", CODED);
    desk
}

#[test]
fn json_has_every_layer_with_a_figure_or_a_reason() {
    let json = desk().json("agreement coded.csv --annotator ann --annotator Bo");
    assert_eq!(json.as_object().unwrap().len(), 5);
    assert!((number(&json["sentiment"]["fleiss_kappa"]) - 7.0 / 15.0).abs() < 1e-12);
    assert_eq!(json["values"]["text_f1"], 1.0);
    assert!(json["emotions"]["fleiss_kappa"].is_null());
    assert!(json["emotions"]["fleiss_kappa_reason"].is_string());

    let json = desk().json("agreement coded.csv --level fine");
    assert_eq!(json["sentiment"]["answers"], 9);
    assert_eq!(json["values"]["text_f1"], 0.0);
}

#[test]
fn each_format_prints_its_own() {
    for (options, words) in [
        ("--published", "0.2447"),
        ("--format summary", "Answers left out: 3 not seen."),
        ("--format full", "Self-direction: thought"),
        ("--format csv", "sentiment,categories,,Bo,Cy,text_f1"),
        ("--format latex", "\\toprule"),
    ] {
        let (output, _) = desk().run(&format!("agreement coded.csv {options}"));
        assert!(
            output.contains(words) && !output.contains("NaN"),
            "{output}"
        );
    }
    let line = "agreement coded.csv --annotator Di";
    assert_refuses(&mut desk().command(line), "It has: Ann, Bo, Cy.");
}
