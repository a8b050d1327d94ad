//! How Lens's revealed guesses compare with the person's own answers.

use std::collections::HashMap;

use seat_core::{CellKey, LabelId};

use crate::components::count_of;

/// Counts of labels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    shared: usize,
    given: usize,
    expected: usize,
}

impl Comparison {
    pub fn of(given: &[LabelId], expected: &[LabelId]) -> Self {
        Self {
            shared: given.iter().filter(|one| expected.contains(one)).count(),
            given: given.len(),
            expected: expected.len(),
        }
    }

    pub fn verdict(self) -> String {
        let shared = self.shared;
        if shared == self.given && shared == self.expected {
            "Lens expected the same".to_owned()
        } else if shared == 0 {
            "Lens expected something else".to_owned()
        } else {
            let named = self.given + self.expected - shared;
            format!("You and Lens agree on {shared} of {named} labels")
        }
    }
}

/// Since the person came to the page.
#[derive(Default)]
pub struct Tally(HashMap<CellKey, Comparison>);

impl Tally {
    pub fn record(&mut self, cell: CellKey, comparison: Comparison) {
        self.0.insert(cell, comparison);
    }

    /// For this cell's person and layer, from their second reveal on.
    pub fn in_words(&self, cell: CellKey) -> Option<String> {
        let alike: Vec<&Comparison> = (self.0.iter())
            .filter(|(other, _)| (other.annotator, other.layer) == (cell.annotator, cell.layer))
            .map(|(_, comparison)| comparison)
            .collect();
        let sum = |count: fn(&Comparison) -> usize| alike.iter().map(|one| count(one)).sum();
        let (shared, given, expected): (usize, usize, usize) = (
            sum(|one| one.shared),
            sum(|one| one.given),
            sum(|one| one.expected),
        );
        (alike.len() > 1).then(|| {
            format!(
                "Over {} texts it expected {shared} of your {}, and {} that you did not choose.",
                alike.len(),
                count_of(given, "label"),
                expected - shared,
            )
        })
    }
}
