//! The options that correct how input is read.

use serde_json::{Value, json};

use crate::{Desk, assert_refuses};

#[test]
fn guesses_can_be_corrected_and_a_misspelt_name_is_refused() {
    let desk = Desk::new();
    desk.write(
        "a.csv",
        "id,why,mood,email\n1,Sun,suprise,a@example.org\n2,,,",
    );
    assert_refuses(&mut desk.command("convert a.csv"), "--column NAME=ROLE");

    let line = "convert a.csv --column why=text --column mood=emotions";
    let (output, notes) = desk.run(line);
    assert!(!output.contains("example.org"));
    for note in [
        "1 row taken, 1 left out",
        "without a text (Line 3)",
        "means “surprise”",
    ] {
        assert!(notes.contains(note), "{notes}");
    }

    let more = "--keep-identifying --label suprise=surprise --labelled-by a=Ann";
    let row: Value = serde_json::from_str(&desk.run(&format!("{line} {more}")).0).unwrap();
    assert_eq!(
        json!([row["annotator"], row["emotions"], row["metadata"]["email"]]),
        json!(["Ann", ["surprise"], "a@example.org"])
    );
    let misspelt = format!("{line} --column emial=left-out");
    assert_refuses(&mut desk.command(&misspelt), "no column named “emial”");
}
