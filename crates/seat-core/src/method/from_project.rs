//! From a project to a task.

use super::{MarkedText, Setting, Task};
use crate::{AnnotatorId, CellKey, Layer, Level, Project, TextId};

/// The id of a target that is in no project.
pub const TYPED_TEXT_ID: &str = "typed";

impl Task {
    /// All of a project's texts, in its order, as one annotator marked them. Values are mapped up
    /// to their categories. It has seed 0 and no targets yet.
    pub fn for_annotator(project: &Project, annotator: AnnotatorId, setting: Setting) -> Self {
        Self::at_level(project, annotator, setting, Level::Categories)
    }

    /// At the fine level, a text that was given a bare category counts as having no values.
    pub fn at_level(
        project: &Project,
        annotator: AnnotatorId,
        setting: Setting,
        level: Level,
    ) -> Self {
        let labels = project.codebook().offered(Layer::Values, level);
        let names = |key| {
            let mut given = project.labels_at(key, level)?;
            given.retain(|&label| !project.codebook().is_retired(label));
            let offered = labels.iter().filter(|(id, _)| given.contains(id));
            let names = Vec::from_iter(offered.map(|(_, label)| label.name.clone()));
            (names.len() == given.len()).then_some(names)
        };
        Self {
            setting,
            seed: 0,
            labels: labels.iter().map(|(_, label)| label.name.clone()).collect(),
            texts: (project.texts().iter())
                .map(|(id, text)| marked_text(project, annotator, id, &text.content, names))
                .collect(),
            targets: Vec::new(),
        }
    }

    pub fn with_targets(self, targets: Vec<usize>) -> Self {
        Self { targets, ..self }
    }

    /// With one target, which nobody has marked.
    pub fn with_typed_target(mut self, text: &str) -> Self {
        self.targets = vec![self.texts.len()];
        self.texts.push(MarkedText::unmarked(TYPED_TEXT_ID, text));
        self
    }

    /// With every text that can be scored as a target: those with the person's own values.
    pub fn with_labelled_targets(self) -> Self {
        let labelled =
            (0..self.texts.len()).filter(|&index| self.texts[index].own_values().is_some());
        let targets = labelled.collect();
        self.with_targets(targets)
    }
}

fn marked_text(
    project: &Project,
    annotator: AnnotatorId,
    id: TextId,
    text: &str,
    values: impl Fn(CellKey) -> Option<Vec<String>>,
) -> MarkedText {
    let key = |layer| CellKey {
        text: id,
        annotator,
        layer,
    };
    let marks = |layer| {
        let answer = project.usable_answer(key(layer))?;
        Some(project.wordings(id, &answer))
    };
    MarkedText {
        id: id.to_string(),
        text: text.to_owned(),
        sentiment: marks(Layer::Sentiment),
        emotions: marks(Layer::Emotions),
        arguments: marks(Layer::Arguments),
        topics: marks(Layer::Topics),
        values: values(key(Layer::Values)),
        is_assisted: project.is_assisted(key(Layer::Values)),
    }
}
