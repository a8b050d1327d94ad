use std::fs;

use seat_core::{EmbedderChoice, Stamps, Timestamp};
use serde_json::Value;

use crate::Desk;

const MIXED: &str = "id,annotator,text,values
a,Green,Laat het moeras over aan de vogels.,Universalism: nature
b,Green,Ik kan de verwarming niet meer betalen.,Power: resources
c,Green,Leave the marsh to the birds.,Universalism: nature
d,Green,I can no longer afford the heating.,Power: resources
";

const TEMPLATES: &str = "[without examples]\nText: {text}\n{marks}\nValues:
[with examples]\n{examples}\nText: {text}\n{marks}\nValues:
[example]\nText: {text}\n{marks}\nValues: {values}\n";

#[test]
fn other_languages_get_a_note_and_a_flag_that_overrules_the_project() {
    let desk = Desk::new();
    desk.write("mixed.csv", MIXED);
    let evaluate = |rest| desk.run(&format!("evaluate --model none --readings kept {rest}"));
    let (english, notes) = evaluate("mixed.csv");
    assert!(notes.contains("--embedder multilingual"), "{notes}");

    let stamps = &mut Stamps::new(0, Timestamp(0));
    let mut project = seat_formats::read("mixed.csv", MIXED.as_bytes(), stamps)
        .unwrap()
        .project;
    project.choose_embedder(EmbedderChoice::Multilingual, stamps);
    desk.write("mixed.seat.json", &seat_formats::write_project(&project));
    let (output, notes) = evaluate("mixed.seat.json --embedder english");
    assert_eq!((output, &*notes), (english, ""));

    // Each text's nearest is the row of its translation, and the record says which model found that.
    desk.write("short.txt", TEMPLATES);
    desk.run("study mixed.seat.json --templates short.txt --settings FS-5-values --seeds 1 --votes 1 --constrained -o out.jsonl");
    let replies = fs::read_to_string(desk.path("out.jsonl")).unwrap();
    assert!(replies.contains(r#""embedder":"multilingual","embedder_sha256":"eaa086f0"#));
    let lines = replies
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut nearest =
        Vec::from_iter(lines.map(|line| format!("{} {}", line["id"], line["examples"][0])));
    nearest.sort();
    assert_eq!(nearest.join(" ").replace('"', ""), "a 2 b 3 c 0 d 1");
}
