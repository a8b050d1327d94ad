//! What Lens believes before it has seen a person's labels. `docs/lens.md` says how each number
//! was chosen.

/// A weight's likely value, and how far from that it may well be.
#[derive(Clone, Copy)]
pub struct Prior {
    pub mean: f32,
    pub deviation: f32,
}

const fn prior(mean: f32, deviation: f32) -> Prior {
    Prior { mean, deviation }
}

/// How many labels a text usually gets, where it may get several.
const LABELS_PER_TEXT: f32 = 2.5;

/// The log-odds that any one label applies.
pub fn readiness(labels: usize, takes_one: bool) -> Prior {
    let usual = if takes_one { 1.0 } else { LABELS_PER_TEXT };
    prior((usual / (labels as f32 - usual).max(usual)).ln(), 1.0)
}

/// How far a person's log-odds for one label may well be from those for the others.
pub const HABIT_DEVIATION: f32 = 1.0;
/// Their own counts correct that belief, which weighs as much as this many labels.
pub const HABIT_DEVIATION_WEIGHT: f32 = 5.0;

/// The weights of how well a text fits a label's description.
pub const MINILM_DESCRIPTION: Prior = prior(0.35, 0.15);
pub const LLAMA_DESCRIPTION: Prior = prior(0.45, 0.15);
pub const LLAMA_WORDS: Prior = prior(0.2, 0.15);
/// The share of those weights that is granted to labels with nothing but a name.
pub const TRUST_IN_NAMES: f32 = 0.7;

pub const MARK_DESCRIPTION: Prior = prior(0.1, 0.1);

pub const TEAM_VOTE: Prior = prior(3.0, 1.5);
pub const TEAMMATE_VOTE: Prior = prior(0.0, 1.0);
pub const ANY_TEAMMATE: Prior = prior(0.0, 0.7);
pub const TEAM_HABIT: Prior = prior(0.7, 0.3);

/// The variance in log-odds that each kind of likeness between texts may explain.
pub const MINILM_VARIANCE: f32 = 1.0;
pub const LLAMA_VARIANCE: f32 = 1.5;
pub const MARK_VARIANCE: f32 = 0.25;

/// MiniLM's weight and variance grow by this factor for a text that Llama has not read.
pub const MINILM_ALONE: f32 = 2.0;
/// Teammates have read the text too, so beside their labels the models count for this much.
pub const BESIDE_TEAMMATES: f32 = 0.5;
