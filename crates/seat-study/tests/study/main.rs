//! Files of replies and their scores. The replies here are written by the tests: those of the
//! command line come from a real model.

mod files;
mod gaps;
mod oracles;
mod report;
mod rules;
mod study_data;

use seat_core::{
    Project, Stamps, Timestamp,
    study::{Design, ModelRecord, Plan, Record, Reply, Trial, TrialKey},
};
use seat_study::{Options, Report, Scored};

/// Value categories of the paper's codebook, in its order.
const LABELS: [&str; 6] = [
    "Stimulation",
    "Hedonism",
    "Achievement",
    "Face",
    "Tradition",
    "Humility",
];

fn open(file_name: &str, bytes: &[u8]) -> Project {
    let import = seat_formats::read(file_name, bytes, &mut Stamps::new(0, Timestamp(0)));
    import.expect("a valid file").project
}

/// A project with the trials of a run.
struct Study {
    project: Project,
    record: Option<Record>,
    trials: Vec<Trial>,
}

impl Study {
    /// Takes each person's `values` cells, by text. People are named `A`, `B`…, and texts `t0`….
    fn new(people: &[Vec<impl AsRef<str>>]) -> Self {
        let mut table = "id,annotator,text,values\n".to_owned();
        for (name, cells) in ('A'..).zip(people) {
            for (row, cell) in cells.iter().enumerate() {
                let cell = cell.as_ref().replace('"', "\"\"");
                table += &format!("t{row},{name},Text {row},\"{cell}\"\n");
            }
        }
        Self {
            project: open("study.csv", table.as_bytes()),
            record: None,
            trials: Vec::new(),
        }
    }

    /// Two people who gave every text `Face`.
    fn of_faces(texts: usize) -> Self {
        Self::new(&[vec!["Face"; texts], vec!["Face"; texts]])
    }

    /// With a reply for each seed from 0.
    fn add(&mut self, setting: &str, person: usize, row: usize, replies: &[impl AsRef<str>]) {
        let reply = |(seed, text): (u32, &_)| Reply {
            seed,
            text: AsRef::<str>::as_ref(text).to_owned(),
        };
        self.trials.push(Trial {
            replies: (0..).zip(replies).map(reply).collect(),
            ..Trial::too_long(TrialKey {
                text: self.project.texts().id_at(row).expect("a row"),
                setting: setting.parse().expect("a setting"),
                annotator: self.project.annotators().id_at(person).expect("a person"),
            })
        });
    }

    /// Five like replies for every person and row.
    fn fill(&mut self, setting: &str, list: impl Fn(usize, usize) -> String) {
        for row in 0..self.project.texts().len() {
            for person in 0..self.project.annotators().len() {
                self.add(setting, person, row, &vec![list(person, row); 5]);
            }
        }
    }

    fn plan(&mut self, settings: &[&str], change: impl FnOnce(&mut Design)) {
        let mut design = Design::published(self.project.annotators().ids().collect());
        design.settings = (settings.iter().map(|one| one.parse().expect("a setting"))).collect();
        change(&mut design);
        let model = ModelRecord {
            name: "model".into(),
            sha256: "1".into(),
            quantization: "Q8_0".into(),
            embedder: Default::default(),
            embedder_sha256: "2".into(),
        };
        let plan = Plan::new(&self.project, design).expect("a valid design");
        self.record = Some(Record::new(&plan, model));
    }

    fn scored(&self, options: Options) -> Scored {
        Scored::new(&self.project, self.record.as_ref(), &self.trials, options).expect("scores")
    }

    fn report(&self) -> Report {
        self.scored(Options::default()).report()
    }
}

fn row<'a>(report: &'a Report, key: &str) -> &'a seat_study::Row {
    (report.rows.iter().find(|row| row.method.key() == key)).expect("a row of the report")
}

fn text_f1(cell: &seat_study::Cell) -> f64 {
    cell.scores.expect("a scored cell").text.value
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}
