//! The authors' 26,250 replies, which are not in the repository.

use std::collections::BTreeMap;

use seat_study::{Options, Rules, read_replies};

use crate::{Study, assert_near, open, row, text_f1};

fn data_file(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        println!("skipped: SEAT_DATA_DIR is not set, so {name} is not available");
        return None;
    };
    let path = std::path::Path::new(&folder).join("seat-study").join(name);
    Some(std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

fn published() -> Option<Study> {
    let project = open("annotations.json", &data_file("annotations.json")?);
    let replies = read_replies(&project, &[("replies", data_file("replies.jsonl.gz")?)]);
    Some(Study {
        trials: replies.expect("a valid file").trials,
        record: None,
        project,
    })
}

#[test]
fn the_published_rules_give_all_105_cells_of_table_3() {
    let (Some(study), Some(table)) = (published(), data_file("table3.json")) else {
        return;
    };
    let table: BTreeMap<String, BTreeMap<String, f64>> = serde_json::from_slice(&table).unwrap();
    let options = Options {
        rules: Rules::Published,
        ..Options::default()
    };
    let report = study.scored(options).report();
    assert_eq!((report.rows.len(), report.annotators.len()), (21, 5));
    for row in &report.rows {
        for (person, cell) in report.annotators.iter().zip(&row.annotators) {
            // The table has four decimals.
            assert_near(
                text_f1(cell),
                table[&row.method.key()][&person.name],
                0.000_051,
            );
        }
    }
    assert_eq!(
        (report.counts.replies, report.counts.unclosed),
        (26_250, 393)
    );
    let [warning] = &report.warnings()[..] else {
        panic!("{:?}", report.warnings())
    };
    let copying = "for a text in FS-10-E, FS-10-A, FS-10-T, FS-15-E, FS-15-A, FS-15-T,";
    assert!(warning.contains(copying), "{warning}");
}

#[test]
fn the_default_rules_give_the_figures_of_an_independent_count() {
    let Some(study) = published() else { return };
    let report = study.report();
    for (setting, text, micro) in [("FS-10-all", 0.3545, 0.3741), ("ZS", 0.2174, 0.2475)] {
        let scores = row(&report, setting).mean.scores.unwrap();
        assert_near(scores.text.value, text, 0.000_051);
        assert_near(scores.micro.value, micro, 0.000_051);
    }
}
