//! How each [`Analysis`] is worked out.

use seat_learn::{Lens, Work};
use seat_light::{Analysis, Finding};

use crate::studies::Studies;

pub fn begin(analysis: &Analysis, lens: &mut Lens, studies: &mut Studies) -> Work<Finding> {
    match analysis {
        Analysis::Study(question) => Work::ready(Finding::Study(studies.answer(lens, question))),
        Analysis::Agreement(options) => {
            seat_agreement::measure(lens.project(), options).map(|report| Finding::Agreement {
                tables: report.tables(),
                csv: report.to_csv(),
            })
        }
    }
}
