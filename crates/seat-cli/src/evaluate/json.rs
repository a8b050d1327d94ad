//! `seat evaluate --json`

use anyhow::Result;
use seat_core::Project;
use seat_formats::outward_id;
use serde_json::{Map, Value, json};

use super::Score;
use crate::arguments::Common;

pub fn write(
    project: &Project,
    arguments: &Common,
    scores: &[Score],
    mean: &Score,
) -> Result<String> {
    let annotators: Map<_, _> = scores
        .iter()
        .map(|score| (score.name.clone(), figures(score)))
        .collect();
    let predictions = scores.iter().flat_map(|score| {
        score.texts.iter().zip(&score.predicted).map(|(&text, labels)| {
            json!({"id": outward_id(project, text), "annotator": score.name, arguments.layer.key(): labels})
        })
    });
    Ok(serde_json::to_string_pretty(&json!({
        "method": arguments.method.to_string(),
        "model": arguments.model_in_use(),
        "embedder": (!arguments.method.is_base_rate()).then(|| arguments.model.embedder_for(project)),
        "mean": figures(mean),
        "annotators": annotators,
        "predictions": Vec::from_iter(predictions),
    }))?)
}

fn figures(score: &Score) -> Value {
    let report = &score.report;
    let mut figures = json!(report.method);
    figures["texts"] = json!(report.texts);
    figures["folds"] = json!(score.folds);
    figures["base_rate"] = json!(report.base_rate);
    figures["lead"] = json!(report.lead());
    figures["lead_interval"] = json!(report.interval);
    if let Some((method, base_rate)) = &score.calibration {
        figures["brier"] = json!(method.brier);
        figures["reliability"] = json!(method.bins);
        figures["base_rate"]["brier"] = json!(base_rate.brier);
    }
    if !score.ablation.is_empty() {
        figures["ablation"] = json!(score.ablation);
    }
    figures
}
