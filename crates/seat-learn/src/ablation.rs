//! What each input adds.

use seat_core::Layer;

use crate::{Ablated, Error, Inputs, Work, evaluation::evaluate, learner::Learner};

/// Scores again without each input that this person's model has.
pub fn ablate(learner: &Learner) -> Result<Work<Vec<Ablated>>, Error> {
    let all = learner.inputs;
    let has_llama = all.llama && learner.designer.has_llama();
    let mut variants = vec![("Everything".to_owned(), all)];
    if has_llama {
        variants.push((
            "Without Llama".to_owned(),
            Inputs {
                llama: false,
                ..all
            },
        ));
        variants.push((
            "Without MiniLM".to_owned(),
            Inputs {
                minilm: false,
                ..all
            },
        ));
    }
    let is_marked = |&layer: &Layer| {
        let mut cases = learner.lessons.iter().map(|lesson| &lesson.case);
        all.uses(layer) && cases.any(|case| case.has_marks(layer))
    };
    let marked: Vec<Layer> = Layer::ALL.into_iter().filter(is_marked).collect();
    variants.extend(
        marked
            .iter()
            .map(|&layer| (format!("Without {layer}"), all.without(layer))),
    );
    if !marked.is_empty() {
        let unmarked = marked
            .iter()
            .fold(all, |inputs, &layer| inputs.without(layer));
        variants.push(("Without any marks".to_owned(), unmarked));
    }
    let score = |(name, inputs): (String, Inputs)| {
        Ok(
            evaluate(learner.for_scoring(inputs))?.map(move |evaluation| Ablated {
                name: name.clone(),
                text_f1: evaluation.report.method.text_f1,
                brier: evaluation.calibration.brier,
            }),
        )
    };
    Ok(Work::in_turn(
        variants.into_iter().map(score).collect::<Result<_, _>>()?,
    ))
}

impl Ablated {
    /// The mean over people. Someone who never had an input scores the same without it.
    pub fn mean(people: &[&[Self]]) -> Vec<Self> {
        let mut names: Vec<&str> = Vec::new();
        for variant in people.iter().copied().flatten() {
            if !names.contains(&&*variant.name) {
                names.push(&variant.name);
            }
        }
        let average = |name: &str| {
            let own = |variants: &&[Self]| {
                (variants
                    .iter()
                    .find(|one| one.name == name)
                    .or(variants.first()))
                .cloned()
            };
            let scores: Vec<Self> = people.iter().filter_map(own).collect();
            let mean =
                |of: fn(&Self) -> f64| scores.iter().map(of).sum::<f64>() / scores.len() as f64;
            Self {
                name: name.to_owned(),
                text_f1: mean(|one| one.text_f1),
                brier: mean(|one| one.brier),
            }
        };
        names.into_iter().map(average).collect()
    }
}
