use std::fs;

use crate::Desk;

/// For a table with no comma inside a cell.
fn cell<'a>(csv: &'a str, row: usize, column: &str) -> &'a str {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    rows[row][rows[0]
        .iter()
        .position(|name| *name == column)
        .expect("a column")]
}

#[test]
fn new_texts_are_predicted_as_each_person_would_read_them() {
    let desk = Desk::new();
    desk.write("new.txt", "Herons nest in the reeds and must not be disturbed.\n=My salary does not cover the bills.\n");
    let (output, _) = desk.run("predict town.csv --texts new.txt --model none -o out.csv");
    let csv = fs::read_to_string(desk.path("out.csv")).unwrap();
    assert!(output.is_empty());
    let first_label = |row| {
        cell(&csv, row, "predicted_values")
            .split(';')
            .next()
            .unwrap()
    };
    assert_eq!(
        [1, 2, 4].map(first_label),
        [
            "Universalism: nature",
            "Security: personal",
            "Universalism: concern"
        ]
    );
    let tradition = |row| cell(&csv, row, "p_Tradition").parse::<f64>().unwrap();
    assert!(tradition(3) > 0.5 && tradition(1) < 0.1, "{csv}");
    assert!(!cell(&csv, 2, "text").starts_with('='));
}

#[test]
fn a_project_of_one_text_gets_a_general_reading() {
    let desk = Desk::new();
    desk.write(
        "one.csv",
        "annotator,text,sentiment\nNew,We have to stop polluting the oceans.,Neutral\n",
    );
    let (csv, notes) = desk.run("predict one.csv --model none");
    assert!(notes.contains("general reading"), "{notes}");
    assert!(
        cell(&csv, 1, "predicted_values").starts_with("Universalism: nature"),
        "{csv}"
    );
    assert_eq!(cell(&csv, 1, "learned_from"), "0");
}
