//! Finds the labels that files name, and adds those that the codebook lacks.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexMap;
use seat_core::{Codebook, EditError, Label, LabelId, Layer, Project, Records, Stamps, name};

use crate::{Named, Note, Place, ReadError, UnknownLabel, builder::check_room};

/// Each is compared with every label. A file with more has a label set of its own, not slips.
const MOST_OFFERS: usize = 100;
const LEAST_LIKENESS: f64 = 0.6;

pub(crate) struct Labels<'a> {
    /// Names that stand for others.
    chosen: &'a Named<String>,
    layers: BTreeMap<Layer, LayerLabels>,
    /// An export of ours may have `cost, noise` as one label, beside `cost` and `noise`.
    pub has_exact_names: bool,
}

#[derive(Default)]
struct LayerLabels {
    /// What each spelling in the files stands for, and its place in `unknown`.
    seen: HashMap<String, (Vec<LabelId>, Option<usize>)>,
    added: IndexMap<LabelId, String>,
    /// By their folded names.
    unknown: IndexMap<String, UnknownLabel>,
    uses_known: bool,
}

impl<'a> Labels<'a> {
    pub fn new(chosen: &'a Named<String>) -> Self {
        let layers = BTreeMap::new();
        Self {
            chosen,
            layers,
            has_exact_names: false,
        }
    }

    /// With the change to the project, if the label is new.
    pub fn find_or_add(
        &mut self,
        (layer, spelling): (Layer, &str),
        place: Place,
        project: &mut Project,
        stamps: &mut Stamps,
    ) -> Result<(&[LabelId], Option<Records>), ReadError> {
        let labels = self.layers.entry(layer).or_default();
        let mut change = None;
        if !labels.seen.contains_key(spelling) {
            let known = find(project.codebook(), layer, spelling)
                .filter(|found| found.iter().any(|id| !labels.added.contains_key(id)));
            let unknown = known
                .is_none()
                .then(|| labels.note_unknown(layer, spelling));
            check_room(labels.unknown.len().saturating_sub(1), layer.key(), place)?;
            // Bounded, since choices may form a loop.
            let meant = std::iter::successors(Some(spelling), |name| {
                self.chosen.get(name).map(String::as_str)
            });
            let meant = meant.take(MOST_OFFERS).last().unwrap_or(spelling);
            let added_before = || match self.has_exact_names {
                true => project.codebook().find(layer, meant).map(|id| vec![id]),
                false => find(project.codebook(), layer, meant),
            };
            let found = match known.or_else(added_before) {
                Some(found) => found,
                None => {
                    let added = project.add_label(Label::new(layer, meant), stamps);
                    let (id, records) = added.map_err(ReadError::at(place))?;
                    labels.added.insert(id, name::tidy(meant));
                    change = Some(records);
                    vec![id]
                }
            };
            labels.uses_known |= found.iter().any(|id| !labels.added.contains_key(id));
            labels.seen.insert(spelling.to_owned(), (found, unknown));
        }
        let (found, unknown) = &labels.seen[spelling];
        if let Some(index) = unknown {
            labels.unknown[*index].uses += 1;
        }
        Ok((found, change))
    }

    /// In a new project, a layer none of whose labels the files use gets theirs instead.
    pub fn finish(
        self,
        project: &mut Project,
        is_new: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<UnknownLabel>, EditError> {
        let mut unknown = Vec::new();
        for (layer, labels) in self.layers {
            let (old, old_names): (Vec<_>, Vec<_>) = (project.codebook().in_layer(layer))
                .filter(|(id, _)| !labels.added.contains_key(id))
                .map(|(id, label)| (id, label.name.clone()))
                .unzip();
            unknown.extend(with_offers(
                labels.unknown.into_values().collect(),
                &old_names,
            ));
            let names = Vec::from_iter(labels.added.into_values());
            if is_new && !labels.uses_known {
                for label in old {
                    project.remove_label(label, None)?;
                }
                notes.push(Note::OwnLabelSet { layer, names });
            } else if !names.is_empty() {
                notes.push(Note::NewLabels { layer, names });
            }
        }
        Ok(unknown)
    }
}

impl LayerLabels {
    fn note_unknown(&mut self, layer: Layer, spelling: &str) -> usize {
        let entry = self.unknown.entry(name::fold(spelling));
        let index = entry.index();
        entry.or_insert(UnknownLabel {
            layer,
            name: name::tidy(spelling),
            uses: 0,
            nearest: None,
        });
        index
    }
}

/// The label of this name, or else known labels listed another way: `joy, pride` or `['joy']`.
fn find(codebook: &Codebook, layer: Layer, spelling: &str) -> Option<Vec<LabelId>> {
    (codebook.find(layer, spelling).map(|id| vec![id])).or_else(|| {
        (spelling.split([',', '|', '\n']))
            .map(|part| codebook.find(layer, part.trim_matches(['[', ']', '\'', '"', '.', ' '])))
            .collect()
    })
}

/// Offers each a label of the codebook, or another new one that the files use more often.
fn with_offers(mut unknown: Vec<UnknownLabel>, known: &[String]) -> Vec<UnknownLabel> {
    for index in 0..unknown.len().min(MOST_OFFERS) {
        let UnknownLabel { name, uses, .. } = &unknown[index];
        let commoner = unknown.iter().filter(|other| other.uses > *uses);
        let nearest = (known.iter().chain(commoner.map(|other| &other.name)))
            .map(|other| (likeness(name, other), other))
            .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
            .max_by(|(one, _), (other, _)| one.total_cmp(other));
        unknown[index].nearest = nearest.map(|(_, name)| name.clone());
    }
    unknown
}

/// From 0 to 1. `group 6` is no slip for `group 7`.
fn likeness(one: &str, other: &str) -> f64 {
    let digits = |name: &str| BTreeSet::from_iter(name.chars().filter(char::is_ascii_digit));
    if digits(one) != digits(other) {
        return 0.0;
    }
    let length = one.chars().count().max(other.chars().count());
    1.0 - strsim::osa_distance(&name::fold(one), &name::fold(other)) as f64 / length as f64
}
