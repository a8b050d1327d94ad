//! The answers that count in one layer, as sets of numbers.

use std::collections::HashMap;

use seat_core::{
    AnnotatorId, Answer, CellKey, Codebook, LabelId, Layer, Project, Stamps, Timestamp,
};

use crate::{LeftOut, Options, words::Words};

pub struct Ratings {
    pub layer: Layer,
    pub annotators: Vec<String>,
    /// At the chosen level. Arguments have none.
    pub labels: Vec<String>,
    /// Each label's place on the five-point scale of sentiment, if it has one.
    pub ranks: Vec<Option<usize>>,
    /// Those with two or more answers, in the project's order.
    pub texts: Vec<RatedText>,
    pub left_out: LeftOut,
}

pub struct RatedText {
    /// Counted for arguments only.
    pub words: usize,
    /// In the order of their annotators.
    pub answers: Vec<Rating>,
}

pub struct Rating {
    pub annotator: usize,
    /// Places of labels, or of the words in premises, in order. Empty if none applies.
    pub marks: Vec<usize>,
}

impl Ratings {
    pub fn of(project: &Project, layer: Layer, options: &Options) -> Self {
        let people: Vec<_> = (project.annotators().iter())
            .filter(|(id, _)| !options.without.contains(id))
            .collect();
        let codebook = project.codebook();
        let labels = codebook.at_level(layer, options.level);
        let places: HashMap<_, _> = labels.iter().map(|&(id, _)| id).zip(0..).collect();
        let place_of = |id| places.get(&id).or(places.get(&codebook.category_of(id)));
        let places: HashMap<LabelId, usize> = (codebook.in_layer(layer))
            .filter_map(|(id, _)| Some((id, *place_of(id)?)))
            .collect();

        let cells = written_cells(project, layer, people.iter().map(|&(id, _)| id));
        let mut left_out = LeftOut {
            not_seen: project.texts().len() * people.len() - cells.len(),
            ..LeftOut::default()
        };
        let mut has_answered = vec![false; people.len()];
        let mut texts = Vec::new();
        for cells in cells.chunk_by(|a, b| a.0 == b.0) {
            let text = project.texts().get(cells[0].2.text);
            let content = text.map_or("", |text| &text.content);
            let (mut answers, mut words) = (Vec::new(), None);
            for &(_, place, key) in cells {
                let marks = match project.answer(key) {
                    None => Err(&mut left_out.conflicts),
                    Some(Answer::NotSeen) => Err(&mut left_out.not_seen),
                    Some(Answer::Skipped) => Err(&mut left_out.skipped),
                    Some(_) if !options.counts_assisted && project.is_assisted(key) => {
                        Err(&mut left_out.assisted)
                    }
                    Some(answer) if layer == Layer::Arguments => words
                        .get_or_insert_with(|| Words::of(content))
                        .in_premises(answer.premises())
                        .ok_or(&mut left_out.paraphrased),
                    Some(answer) => (answer.labels().iter())
                        .map(|label| places.get(label).copied())
                        .collect::<Option<Vec<_>>>()
                        .ok_or(&mut left_out.too_coarse),
                };
                match marks {
                    Ok(mut marks) => {
                        marks.sort_unstable();
                        marks.dedup();
                        has_answered[place] = true;
                        answers.push(Rating {
                            annotator: place,
                            marks,
                        });
                    }
                    Err(count) => *count += 1,
                }
            }
            if answers.len() < 2 {
                left_out.unpaired += answers.len();
            } else {
                let words = words.map_or(0, |words| words.count());
                texts.push(RatedText { words, answers });
            }
        }

        let present: Vec<_> = (0..people.len()).filter(|&one| has_answered[one]).collect();
        for rating in texts.iter_mut().flat_map(|text| &mut text.answers) {
            rating.annotator = present.partition_point(|&one| one < rating.annotator);
        }
        let scale = sentiment_scale();
        Self {
            layer,
            annotators: (present.iter().map(|&one| people[one].1.name.clone())).collect(),
            labels: labels.iter().map(|(_, label)| label.name.clone()).collect(),
            ranks: (labels.iter())
                .map(|(id, _)| scale.iter().position(|point| point == id))
                .collect(),
            texts,
            left_out,
        }
    }
}

/// Sorted by the places of their texts and people, which come with them. In a crowd, these are
/// far fewer than texts times people.
fn written_cells(
    project: &Project,
    layer: Layer,
    people: impl Iterator<Item = AnnotatorId>,
) -> Vec<(usize, usize, CellKey)> {
    let people: HashMap<_, usize> = people.zip(0..).collect();
    let placed = |key: CellKey| {
        let text = project.texts().index_of(key.text)?;
        Some((text, *people.get(&key.annotator)?, key))
    };
    let keys = project.records().cells().map(|(key, _)| key);
    let mut cells = Vec::from_iter(keys.filter(|key| key.layer == layer).filter_map(placed));
    cells.sort_unstable();
    cells
}

/// Its ids are the same in every project, and outlast renaming.
fn sentiment_scale() -> Vec<LabelId> {
    let paper = Codebook::paper(&mut Stamps::new(0, Timestamp(0)));
    paper.in_layer(Layer::Sentiment).map(|(id, _)| id).collect()
}

/// Each different item, with how often it occurs.
pub fn tally<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    (items.chunk_by(|a, b| a == b))
        .map(|run| (run[0], run.len()))
        .collect()
}

impl RatedText {
    /// Each label or word that was marked, with the number of people who did.
    pub fn votes(&self) -> Vec<(usize, usize)> {
        tally((self.answers.iter()).flat_map(|rating| rating.marks.iter().copied()))
    }
}
