//! How two codebooks differ, in words.

use std::fmt;

use seat_core::{Layer, Project};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// Such as "Added".
    kind: &'static str,
    layer: Layer,
    /// Empty if it is the layer that changes.
    labels: Vec<String>,
}

pub(super) fn between(before: &Project, after: &Project) -> Vec<Change> {
    let (old_book, new_book) = (before.codebook(), after.codebook());
    let mut changes: Vec<Change> = Vec::new();
    for layer in Layer::ALL {
        let mut note = |kind: &'static str, label: Option<String>| match (changes.iter_mut())
            .find(|change| change.kind == kind && change.layer == layer)
        {
            Some(change) => change.labels.extend(label),
            None => changes.push(Change {
                kind,
                layer,
                labels: Vec::from_iter(label),
            }),
        };
        match (before.uses_layer(layer), after.uses_layer(layer)) {
            (true, false) => note("Switched off", None),
            (false, true) => note("Switched on", None),
            _ => {}
        }
        let mut kept = Vec::new();
        for (id, new, _) in new_book.outline(layer) {
            let Some(old) = old_book.get(id) else {
                note("Added", Some(new.name.clone()));
                continue;
            };
            if old.name != new.name {
                note("Renamed", Some(format!("{} → {}", old.name, new.name)));
            }
            let moved = old_book.parent_of(id) != new_book.parent_of(id);
            let differences = [
                ("Redefined", old.definition != new.definition),
                ("Moved", moved),
                ("Retired", new.retired && !old.retired),
                ("Restored", old.retired && !new.retired),
            ];
            for (kind, _) in differences.into_iter().filter(|&(_, differs)| differs) {
                note(kind, Some(new.name.clone()));
            }
            kept.extend((!moved && !new.retired).then_some(id));
        }
        let old_order = old_book.outline(layer).into_iter().map(|(id, ..)| id);
        if !old_order
            .filter(|id| kept.contains(id))
            .eq(kept.iter().copied())
        {
            note("Reordered", None);
        }
    }
    changes
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            kind,
            layer,
            labels,
        } = self;
        match labels.len() {
            0 => write!(formatter, "{kind}: {layer}."),
            count => write!(
                formatter,
                "{kind} in {layer} ({count}): {}.",
                labels.join("; ")
            ),
        }
    }
}
