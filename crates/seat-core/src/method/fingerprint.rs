//! Tells whether a stored prediction still follows from the present labels, without a model.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::{Task, Templates};

/// Changes whenever anything that could reach a target's prompt does.
///
/// It is text because JavaScript's numbers cannot hold 64 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Task {
    /// One for each of `targets`.
    ///
    /// Which texts are nearest is unknown without embeddings, so every possible example counts.
    /// Their hashes are summed, so that a target's own can be taken out again in constant time.
    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        let templates = &Templates::repeating();
        let mut all_examples = 0_u64;
        let mut by_wording = HashMap::<String, u64>::new();
        for (_, example) in self.usable_examples() {
            let hash = xxh64(self.example_block(templates, example).as_bytes(), 0);
            let twins = by_wording.entry(example.wording()).or_default();
            *twins = twins.wrapping_add(hash);
            all_examples = all_examples.wrapping_add(hash);
        }

        let fingerprint = |&target: &usize| {
            let twins = by_wording.get(&self.texts[target].wording());
            let examples = all_examples.wrapping_sub(twins.copied().unwrap_or_default());
            let prompt = self.prompt_text(templates, target, &[]);
            let inputs = format!("{} {examples} {prompt}", self.setting);
            Fingerprint(format!("{:016x}", xxh64(inputs.as_bytes(), self.seed)))
        };
        self.targets.iter().map(fingerprint).collect()
    }
}
