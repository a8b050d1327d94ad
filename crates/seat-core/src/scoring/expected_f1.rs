//! Chooses a label set from probabilities.

use super::LabelSet;

/// The set with the highest expected F1, exactly, for labels that apply independently.
///
/// It is always the k likeliest labels for some k, which may be 0. A fixed threshold does far
/// worse when every label is rare. Ties go to the smaller set and the earlier label.
pub fn best_label_set(probabilities: &[f64]) -> LabelSet {
    let mut order: Vec<usize> = (0..probabilities.len()).collect();
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    let sorted: Vec<f64> = order.iter().map(|&label| probabilities[label]).collect();

    let (mut best_size, mut best_f1) = (0, f64::MIN);
    for size in 0..=sorted.len() {
        let (chosen, others) = sorted.split_at(size);
        let f1 = expected_f1(chosen, others);
        if f1 > best_f1 {
            (best_size, best_f1) = (size, f1);
        }
    }
    order.into_iter().take(best_size).collect()
}

/// Σ P(hits) · P(misses) · 2 hits / (chosen + hits + misses)
fn expected_f1(chosen: &[f64], others: &[f64]) -> f64 {
    let chances_of_misses = count_distribution(others);
    if chosen.is_empty() {
        return chances_of_misses[0];
    }
    let mut expected = 0.0;
    for (hits, hits_chance) in count_distribution(chosen).into_iter().enumerate() {
        for (misses, misses_chance) in chances_of_misses.iter().enumerate() {
            let f1 = 2.0 * hits as f64 / (chosen.len() + hits + misses) as f64;
            expected += hits_chance * misses_chance * f1;
        }
    }
    expected
}

/// The chance that exactly 0, 1, 2… of these labels apply.
fn count_distribution(probabilities: &[f64]) -> Vec<f64> {
    let mut chances = vec![0.0; probabilities.len() + 1];
    chances[0] = 1.0;
    for (seen, probability) in probabilities.iter().enumerate() {
        for count in (0..=seen).rev() {
            chances[count + 1] += chances[count] * probability;
            chances[count] *= 1.0 - probability;
        }
    }
    chances
}
