//! The labels to choose from, and the words that tell the models what each one means.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use seat_core::{
    Codebook, Label, LabelId, Layer, Level, name,
    reading::Passage,
    scoring::{LabelSet, SetSizes},
};

/// In the file's order.
static EXAMPLES: LazyLock<Vec<(Layer, String, Vec<Passage>)>> = LazyLock::new(|| {
    let (mut examples, mut layer) = (Vec::new(), Layer::Values);
    for line in include_str!("../data/examples.txt").lines() {
        if let Some(&next) = Layer::ALL.iter().find(|layer| line == format!("[{layer}]")) {
            layer = next;
        } else if let Some((label, texts)) = line.split_once(" = ") {
            let texts = texts.split(" | ").map(|text| Passage::Text(text.into()));
            examples.push((layer, name::fold(label), texts.collect()));
        }
    }
    examples
});

/// Texts that lean to no value overall. A text shows a label in so far as it does so more than
/// these, which holds in a project of one text and in one that is all about one value.
pub fn background() -> impl Iterator<Item = &'static Passage> {
    let of_values = EXAMPLES
        .iter()
        .filter(|(layer, ..)| *layer == Layer::Values);
    of_values.flat_map(|(.., texts)| texts)
}

pub struct Description {
    /// Of the label and of its members.
    pub definitions: Vec<Passage>,
    /// Of its category. Often none.
    pub examples: &'static [Passage],
    /// The definitions as bare words.
    pub words: Vec<Passage>,
}

impl Description {
    pub fn of(codebook: &Codebook, id: LabelId, label: &Label) -> Self {
        let category = codebook.get(codebook.category_of(id)).unwrap_or(label);
        let folded = name::fold(&category.name);
        let examples = (EXAMPLES.iter())
            .find(|(layer, name, _)| *layer == label.layer && *name == folded)
            .map_or(&[][..], |(.., texts)| texts);
        let members = codebook
            .members(id)
            .filter(|&(id, _)| !codebook.is_retired(id));
        let members = members.map(|(_, member)| member);
        let lines: Vec<String> = (std::iter::once(label).chain(members))
            .map(|label| match label.definition.trim() {
                "" => label.name.clone(),
                definition => format!("{}: {definition}", label.name),
            })
            .collect();
        let bare = |line: &String| {
            let spaced = line.replace([':', ',', '.', ';'], " ");
            Passage::Label(name::fold(&spaced))
        };
        Self {
            words: lines.iter().map(bare).collect(),
            definitions: lines.into_iter().map(Passage::Text).collect(),
            examples,
        }
    }
}

/// How much most of the labels' descriptions say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clarity {
    /// Such as "group 1" or "V7".
    Codes,
    Names,
    Definitions,
}

impl Clarity {
    fn of(labels: &[(LabelId, &Label)], descriptions: &[Description]) -> Self {
        let is_most = |count: usize| 2 * count >= labels.len();
        let defined = (labels.iter().zip(descriptions)).filter(|((_, label), description)| {
            !label.definition.is_empty()
                || description.definitions.len() + description.examples.len() > 1
        });
        let words = |(_, label): &(LabelId, &Label)| -> BTreeSet<String> {
            let name = label.name.to_lowercase();
            let words = name.split(|character: char| !character.is_alphabetic());
            // In bytes, so that one Chinese character is a word.
            words
                .filter(|word| word.len() >= 3)
                .map(str::to_owned)
                .collect()
        };
        let shared = labels
            .iter()
            .map(words)
            .reduce(|shared, own| &shared & &own);
        let named = labels.iter().filter(|label| Some(words(label)) != shared);
        if is_most(defined.count()) {
            Self::Definitions
        } else if is_most(named.count()) {
            Self::Names
        } else {
            Self::Codes
        }
    }
}

/// One layer's labels at one level.
pub struct Labels {
    pub ids: Vec<LabelId>,
    pub descriptions: Vec<Description>,
    pub takes_one: bool,
    pub clarity: Clarity,
    /// Which of `ids` each label of the layer may mean.
    meanings: HashMap<LabelId, Vec<usize>>,
}

impl Labels {
    pub fn new(codebook: &Codebook, layer: Layer, level: Level) -> Self {
        let labels = codebook.offered(layer, level);
        let mut meanings = HashMap::<_, Vec<_>>::new();
        for (index, &(id, _)) in labels.iter().enumerate() {
            for related in codebook
                .lineage(id)
                .chain(codebook.members(id).map(|(id, _)| id))
            {
                meanings.entry(related).or_default().push(index);
            }
        }
        let descriptions: Vec<_> = (labels.iter())
            .map(|&(id, label)| Description::of(codebook, id, label))
            .collect();
        Self {
            ids: labels.iter().map(|&(id, _)| id).collect(),
            clarity: Clarity::of(&labels, &descriptions),
            descriptions,
            takes_one: layer.takes_one_label(),
            meanings,
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// How far each label applies by a person's answer. A category given without any of its
    /// members is shared out among them.
    pub fn shares(&self, given: &[LabelId]) -> Shares {
        let mut meant: Vec<_> = given
            .iter()
            .filter_map(|id| self.meanings.get(id))
            .collect();
        meant.sort_by_key(|labels| labels.len());
        let mut shares = vec![0.0; self.len()];
        for labels in meant {
            if labels.iter().all(|&label| shares[label] == 0.0) {
                labels
                    .iter()
                    .for_each(|&label| shares[label] = 1.0 / labels.len() as f32);
            }
        }
        Shares(shares)
    }

    /// The labels to predict.
    pub fn choose(&self, probabilities: &[f64], sizes: &SetSizes) -> LabelSet {
        if self.takes_one {
            let falling = |&a: &usize, &b: &usize| probabilities[b].total_cmp(&probabilities[a]);
            (0..self.len()).min_by(falling).into_iter().collect()
        } else {
            sizes.best_label_set(probabilities)
        }
    }

    /// Scales the probabilities to add up to 1, if only one label can apply.
    pub fn normalise(&self, mut probabilities: Vec<f64>) -> Vec<f64> {
        if self.takes_one {
            let total: f64 = probabilities.iter().sum();
            probabilities
                .iter_mut()
                .for_each(|probability| *probability /= total);
        }
        probabilities
    }
}

/// A number from 0 to 1 for each label.
pub struct Shares(pub Vec<f32>);

impl Shares {
    /// Nothing if it is unclear which labels were meant.
    pub fn exact(&self) -> Option<LabelSet> {
        let given = (0..).zip(&self.0).filter(|&(_, &share)| share > 0.0);
        given
            .map(|(label, &share)| (share == 1.0).then_some(label))
            .collect()
    }
}
