//! How each [`Analysis`] is worked out.

use seat_core::study::Plan;
use seat_learn::{Lens, Work};
use seat_light::{Analysis, Finding, Outline};

use crate::studies::Studies;

pub fn begin(analysis: &Analysis, lens: &mut Lens, studies: &mut Studies) -> Work<Finding> {
    match analysis {
        Analysis::Study(question) => Work::ready(Finding::Study(studies.answer(lens, question))),
        Analysis::Outline(design) => {
            let plan = Plan::new(lens.project(), design.clone()).map_err(|error| error.to_string());
            Work::ready(Finding::Outline(plan.map(|plan| outline(&plan))))
        }
        Analysis::Stale(record) => Work::ready(Finding::Stale(record.is_stale(lens.project()))),
        Analysis::Agreement(options) => {
            seat_agreement::measure(lens.project(), options).map(|report| Finding::Agreement {
                tables: report.tables(),
                csv: report.to_csv(),
            })
        }
    }
}

fn outline(plan: &Plan) -> Outline {
    let (trials, settings) = (plan.trials(), plan.design().settings.iter());
    Outline {
        trials: trials.len(),
        workload: plan.workload(&trials),
        samples: (settings.map(|&setting| (setting, plan.sample_prompt(setting)))).collect(),
    }
}
