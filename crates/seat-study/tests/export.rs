//! What is exported and presented.

#![allow(clippy::unwrap_used)]

use std::{collections::BTreeMap, path::Path};

use seat_core::{
    Project, Stamps, Timestamp,
    method::Setting,
    study::{Design, ModelRecord, Plan, Record, Reply, Trial},
};
use seat_study::{
    Options, Report, Rules, Scored,
    export::{Entry, Export, Presentation, Results},
    read_replies,
};

const HOSTILE: &str = "=1+1 <script>&\\input{x}%";
const TEXTS: usize = 12;

struct Study {
    project: Project,
    record: Option<Record>,
    trials: Vec<Trial>,
    options: Options,
}

fn open(name: &str, bytes: &[u8]) -> Project {
    let stamps = &mut Stamps::new(1, Timestamp(0));
    seat_formats::read(name, bytes, stamps).unwrap().project
}

impl Study {
    /// Everyone gives every text Face. Settings that show value labels find that, and the others
    /// add Hedonism, for text F1 2/3.
    fn new(people: &[impl AsRef<str>], settings: impl IntoIterator<Item = Setting>) -> Self {
        let mut csv = "id,annotator,text,values\n".to_owned();
        for (text, person) in (0..TEXTS).flat_map(|text| people.iter().map(move |one| (text, one)))
        {
            csv += &format!("t{text},{},Text {text},Face\n", person.as_ref());
        }
        let project = open("texts.csv", csv.as_bytes());
        let design = Design {
            settings: settings.into_iter().collect(),
            seeds: vec![7, 8],
            votes_needed: 2,
            ..Design::published(project.annotators().ids().collect())
        };
        let plan = Plan::new(&project, design).unwrap();
        let trials = plan.trials().into_iter().map(|key| {
            let text = match key.setting.shows_example_values() {
                true => r#"["Face"]"#,
                false => r#"["Face", "Hedonism"]"#,
            };
            let reply = |seed| Reply {
                seed,
                text: text.to_owned(),
            };
            Trial {
                replies: [7, 8].map(reply).to_vec(),
                ..Trial::too_long(key)
            }
        });
        let model = ModelRecord {
            name: "tiny".to_owned(),
            sha256: "abc123".to_owned(),
            quantization: "Q8_0".to_owned(),
            embedder: Default::default(),
            embedder_sha256: "def456".to_owned(),
        };
        Self {
            trials: trials.collect(),
            record: Some(Record::new(&plan, model)),
            options: Options::default(),
            project,
        }
    }

    fn quick(people: &[&str]) -> Self {
        Self::new(people, Design::<()>::published(Vec::new()).quick().settings)
    }

    fn score(&self) -> (Scored, Report) {
        let record = self.record.as_ref();
        let scored = Scored::new(&self.project, record, &self.trials, self.options).unwrap();
        let report = scored.report();
        (scored, report)
    }

    fn present(&self) -> Presentation {
        Presentation::new(&self.score().1, &self.project)
    }

    fn files(&self) -> BTreeMap<String, String> {
        let (scored, report) = &self.score();
        let results = Results {
            project: &self.project,
            trials: &self.trials,
            scored,
            report,
        };
        let text = |export| String::from_utf8(results.file(export)).unwrap();
        let exports = Export::offered_by(report).into_iter();
        exports.map(|one| (one.file_name(), text(one))).collect()
    }
}

#[track_caller]
fn assert_has(file: &str, parts: &[&str]) {
    for part in parts {
        assert!(file.contains(part), "{part} is not in:\n{file}");
    }
}

fn words<'a>(svg: &'a roxmltree::Document, tag: &str) -> Vec<&'a str> {
    let elements = svg.descendants().filter(|node| node.has_tag_name(tag));
    elements
        .filter_map(|node| node.text())
        .map(str::trim)
        .collect()
}

fn entries(presentation: &Presentation, block: usize) -> impl Iterator<Item = &Entry> {
    let lines = presentation.table.blocks[block].lines.iter();
    lines.flat_map(|line| line.entries.iter().flatten())
}

#[test]
fn the_table_has_the_papers_layout_and_names_its_test() {
    assert_has(
        &Study::quick(&["A", "B"]).files()["table-3.tex"],
        &[
            r"Annotator & Method & All & Values alone & All without values \\",
            r"Mean & Few-shot (5) & \textbf{1.000} & \underline{1.000} & 0.667 \\",
            r" & Zero-shot & \multicolumn{3}{c}{0.667} \\",
            "sign-flip permutation test over texts, with Holm's correction",
        ],
    );
}

#[test]
fn a_table_too_large_for_a_page_continues_and_loses_no_cell() {
    let people = Vec::from_iter((0..9).map(|number| format!("Coder {number}")));
    let latex = &Study::new(&people, Setting::every().step_by(2)).files()["table-3.tex"];
    assert_eq!(latex.matches(r"\begin{table}").count(), 4);
    let figures = latex.matches("1.000").count() + latex.matches("0.667").count();
    // Zero-shot stands under both sets of columns.
    assert_eq!(figures, (20 + 1) * (9 + 1));
}

#[test]
fn a_point_stands_where_its_axis_says() {
    let files = Study::quick(&["A"]).files();
    let svg = roxmltree::Document::parse(&files["figure-1.svg"]).unwrap();
    let find = |words: &str| {
        let has_them = |node: &roxmltree::Node| node.text().map(str::trim) == Some(words);
        (svg.descendants().filter(|node| node.is_element()))
            .find(has_them)
            .unwrap()
    };
    let tick = |words| find(words).attribute("y").unwrap().parse::<f64>().unwrap() - 4.5;
    let marker = find("All without values, Few-shot (5): 0.667 (0.667–0.667)");
    let path = marker
        .prev_sibling_element()
        .unwrap()
        .attribute("d")
        .unwrap();
    let y: f64 = path.split([' ', 'm']).nth(1).unwrap().parse().unwrap();
    let height = (tick("0.0") - y) / (tick("0.0") - tick("1.0"));
    assert!((height - 2.0 / 3.0).abs() < 0.001, "{height}");
    assert_has(words(&svg, "desc")[0], &["95%", "dashed line is zero-shot"]);
}

#[test]
fn names_stay_text_in_every_file() {
    let files = Study::quick(&[HOSTILE, "Bell\u{7}\u{ffff}"]).files();
    let svg = roxmltree::Document::parse(&files["figure-2.svg"]).unwrap();
    assert!(words(&svg, "text").contains(&HOSTILE));
    assert!(!files["table-3.tex"].contains(r"\input"));
    for name in ["scores", "contrasts", "figures", "labels", "predictions"] {
        let csv = &files[&format!("{name}.csv")];
        assert!(csv.contains(",'=1+1") && !csv.contains(",=1+1"), "{name}");
    }
}

#[test]
fn tidy_files_hold_scores_and_what_is_left_out() {
    let mut study = Study::quick(&["A", "B"]);
    study.trials.remove(0);
    let files = study.files();
    let score = ",0.666667,0.666667,0.666667";
    assert_has(
        &files["scores.csv"],
        &[&format!("\nZS,annotator,A{score}{score},0.5")],
    );
    assert_has(
        &files["predictions.csv"],
        &[
            "\nZS,A,t0,missing,Face,,\n",
            "\nZS,A,t1,scored,Face,Hedonism;Face,0.666667\n",
        ],
    );
    assert_has(
        &files["labels.csv"],
        &["\nZS,everyone,,Hedonism,false,0,23,0,0.000000,,0.000000\n"],
    );
    assert_has(&files["table-3.tex"], &["{0.667†}", "†: some texts lack"]);
    assert_has(&files["methods.txt"], &["Replies missing: 2."]);
    let replies = read_replies(&study.project, &[("file", &files["replies.jsonl"])]).unwrap();
    assert_eq!(
        (replies.trials, replies.record),
        (study.trials, study.record)
    );
}

#[test]
fn the_controls_tell_which_input_helps() {
    let uncontrolled = Study::new(&["A"], [Setting::ZERO_SHOT, Setting::FEWEST_EXAMPLES]);
    assert!(!uncontrolled.present().has_controls);
    let presentation = Study::quick(&["A", "B"]).present();
    assert!(presentation.has_controls);
    let line = |one: &seat_study::export::Comparison| format!("{} {}", one.question, one.answer);
    assert_eq!(
        Vec::from_iter(presentation.comparisons.iter().map(line)),
        [
            "Do the dimensions and value labels help together, with 4 examples? Yes",
            "Do the four dimensions add anything to the value labels, with 4 examples? No clear difference",
            "Do the value labels add anything to the four dimensions, with 4 examples? Yes",
            "Do the examples' value labels help on their own, with 4 examples? Yes",
            "Do the four dimensions help without value labels, with 4 examples? No clear difference",
        ]
    );
}

#[test]
fn the_methods_state_what_was_run_or_that_it_is_unknown() {
    let mut study = Study::quick(&["A", "B"]);
    let record = study.record.as_mut().unwrap();
    record.design.templates.example.push('.');
    record.design.decoding.constrained = true;
    record.data_hash = "0123".to_owned();
    study.options.votes_needed = Some(1);
    assert_has(
        &study.present().methods,
        &[
            "2 annotators gave 12 texts, out of 20 value categories",
            "ZS, FS-5-all, FS-5-values and FS-5-all-novalues",
            "tiny (weights' SHA-256 abc123) in Q8_0",
            "edited templates",
            "2 seeds (7 and 8), one reply per seed was sampled at temperature 0.6 and top-p 0.9, constrained to",
            "at least 1 vote (the run was planned with 2)",
            "the hash 0123",
            "stale",
        ],
    );

    study.record = None;
    let methods = study.present().methods;
    assert_has(&methods, &["are unknown", "2 seeds (7 and 8)"]);
    assert!(!methods.contains("temperature") && !methods.contains("SHA"));
}

#[test]
fn zero_shot_alone_gives_a_table_and_no_empty_files() {
    let files = Study::new(&["A"], [Setting::ZERO_SHOT]).files();
    assert_eq!(
        Vec::from_iter(files.keys()),
        [
            "labels.csv",
            "methods.txt",
            "predictions.csv",
            "replies.jsonl",
            "scores.csv",
            "table-3.tex"
        ]
    );
    assert_has(&files["table-3.tex"], &["A & Zero-shot", "0.667"]);
}

#[test]
fn a_namesake_of_the_papers_annotator_gets_only_its_mean() {
    let presentation = Study::quick(&["Annotator_1", "Annotator_2"]).present();
    assert!(entries(&presentation, 0).all(|entry| entry.printed.is_none()));
    let zero_shot = entries(&presentation, 2).last().unwrap();
    assert!((zero_shot.printed.unwrap() - 0.217).abs() < 0.0005);

    let alone = Study::quick(&["Annotator_1"]).present();
    assert_eq!(
        entries(&alone, 0).last().unwrap().printed,
        zero_shot.printed
    );
}

#[test]
fn study_data_reproduces_each_printed_cell() {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        return println!("skipped: SEAT_DATA_DIR is not set, so the study is not available");
    };
    let read = |name| std::fs::read(Path::new(&folder).join("seat-study").join(name)).unwrap();
    let project = open("annotations.json", &read("annotations.json"));
    let replies = read_replies(&project, &[("replies", read("replies.jsonl.gz"))]).unwrap();
    let study = Study {
        project,
        record: None,
        trials: replies.trials,
        options: Options {
            rules: Rules::Published,
            ..Options::default()
        },
    };
    let presentation = study.present();
    let cells = Vec::from_iter((0..5).flat_map(|block| entries(&presentation, block)));
    assert_eq!(cells.len(), 105);
    // The paper rounds twice: 0.28346 is printed as 0.284.
    for entry in cells {
        let ours = entry.cell.scores.unwrap().text.value;
        assert!(
            (ours - entry.printed.unwrap()).abs() <= 0.00055,
            "{entry:?}"
        );
    }
}
