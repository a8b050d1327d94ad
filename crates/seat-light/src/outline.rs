//! What a design comes to on a project.

use std::collections::HashSet;

use seat_core::{
    Layer, Level, Project,
    method::{Dimension, Setting, Task},
    study::{Design, DesignError, Plan},
};
use seat_light::Outline;

pub fn outline(project: &Project, design: &Design) -> Result<Outline, DesignError> {
    let plan = Plan::new(project, design.clone())?;
    let (trials, settings) = (plan.trials(), design.settings.iter());
    let mut bare = HashSet::new();
    if design.level == Level::Fine {
        for &person in &design.annotators {
            let texts_at = |level| Task::at_level(project, person, Setting::ZERO_SHOT, level).texts;
            let lost = (texts_at(Level::Categories)
                .into_iter()
                .zip(texts_at(Level::Fine)))
            .filter(|(text, fine)| text.own_values().is_some() && fine.own_values().is_none());
            bare.extend(lost.map(|(_, fine)| fine.id));
        }
    }
    Ok(Outline {
        trials: trials.len(),
        texts: HashSet::<_>::from_iter(trials.iter().map(|trial| trial.text)).len(),
        bare_texts: bare.len(),
        unmarked: plan.unmarked_dimensions().into_iter().map(layer).collect(),
        workload: plan.workload(&trials),
        samples: (settings.map(|&setting| (setting, plan.sample_prompt(setting)))).collect(),
    })
}

fn layer(dimension: Dimension) -> Layer {
    match dimension {
        Dimension::Sentiment => Layer::Sentiment,
        Dimension::Emotions => Layer::Emotions,
        Dimension::Arguments => Layer::Arguments,
        Dimension::Topics => Layer::Topics,
    }
}
