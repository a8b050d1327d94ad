//! The data model, through its public interface.

mod browsing;
mod codebook;
mod editing;
mod merging;
mod pooling;
mod rounds;
mod spans;
mod succession;
mod team;

use proptest::test_runner::{Config, RngSeed};
use seat_core::{
    Annotator, AnnotatorId, Answer, CellKey, LabelId, Layer, Project, Records, Stamps, Text,
    TextId, Timestamp,
};

fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One copy of a project with two texts and one annotator, as a tab or a file would hold it.
struct Replica {
    project: Project,
    stamps: Stamps,
    texts: Vec<TextId>,
    annotator: AnnotatorId,
}

impl Replica {
    /// Every replica starts out the same. The number is both its seed and its clock.
    fn new(number: u64) -> Self {
        let stamps = &mut Stamps::new(0, Timestamp(0));
        let mut project = Project::new("Wind", stamps).expect("a valid name");
        let texts = vec![Text::new("Wind 🌬️ is free."), Text::new("Storage first.")];
        let (texts, _) = project.add_texts(texts, stamps).expect("short texts");
        let (annotator, _) = project
            .add_annotator(Annotator::new("Coder"), stamps)
            .expect("new");
        Self {
            project,
            stamps: Stamps::new(number, Timestamp(number)),
            texts,
            annotator,
        }
    }

    fn key(&self, layer: Layer) -> CellKey {
        CellKey {
            text: self.texts[0],
            annotator: self.annotator,
            layer,
        }
    }

    fn label(&self, layer: Layer, name: &str) -> LabelId {
        self.project
            .codebook()
            .find(layer, name)
            .expect("a known label")
    }

    fn values(&self, names: &[&str]) -> Answer {
        Answer::Labels(
            names
                .iter()
                .map(|name| self.label(Layer::Values, name))
                .collect(),
        )
    }

    fn answer(&mut self, layer: Layer, answer: Answer) -> Records {
        self.project
            .annotate(self.key(layer), answer, &mut self.stamps)
            .expect("a fitting answer")
    }

    fn records(&self) -> Records {
        self.project.records().clone()
    }

    fn json(&self) -> String {
        serde_json::to_string(self.project.records()).expect("string keys")
    }
}
