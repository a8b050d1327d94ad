//! How each [`Analysis`] is worked out.

use seat_core::Project;
use seat_learn::Work;
use seat_light::{Analysis, Finding};

pub fn begin(analysis: &Analysis, project: &Project) -> Work<Finding> {
    match analysis {
        Analysis::Agreement(options) => {
            seat_agreement::measure(project, options).map(|report| Finding::Agreement {
                tables: report.tables(),
                csv: report.to_csv(),
            })
        }
    }
}
