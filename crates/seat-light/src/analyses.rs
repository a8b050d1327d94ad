//! How each [`Analysis`] is worked out.

use seat_agreement::{Disputes, frequencies::Frequencies};
use seat_core::{Overview, browsing::Column};
use seat_learn::{Lens, Work, suggests_multilingual};
use seat_light::{Analysis, Finding};

use crate::{outline::outline, studies::Studies, teamwork};

pub fn begin(analysis: &Analysis, lens: &mut Lens, studies: &mut Studies) -> Work<Finding> {
    match analysis {
        Analysis::Study(question) => Work::ready(Finding::Study(studies.answer(lens, question))),
        Analysis::Outline(design) => {
            let outline = outline(lens.project(), design).map_err(|error| error.to_string());
            Work::ready(Finding::Outline(outline))
        }
        Analysis::Stale(record) => Work::ready(Finding::Stale(record.is_stale(lens.project()))),
        Analysis::LabelUses => Work::ready(Finding::LabelUses(lens.project().label_uses())),
        Analysis::Language => Work::ready(Finding::Language(suggests_multilingual(lens.project()))),
        Analysis::Team => Work::ready(Finding::Team(Overview::of(lens.project()))),
        Analysis::Round(round) => {
            Work::ready(Finding::Round(teamwork::outline(lens.project(), round)))
        }
        Analysis::Disputes(layer) => {
            Work::ready(Finding::Disputes(Disputes::of(lens.project(), *layer)))
        }
        Analysis::Columns => Work::ready(Finding::Columns(Column::all(lens.project()))),
        Analysis::Texts(filter, sight) => {
            let mut texts = filter.apply(lens.project(), *sight);
            texts.sort_unstable();
            Work::ready(Finding::Texts(texts))
        }
        Analysis::Frequencies(counting) => {
            let frequencies = Frequencies::of(lens.project(), counting);
            Work::ready(Finding::Frequencies(
                frequencies.present(lens.project(), counting),
            ))
        }
        Analysis::Agreement(options) => {
            seat_agreement::measure(lens.project(), options).map(|report| Finding::Agreement {
                tables: report.tables(),
                csv: report.to_csv(),
            })
        }
    }
}
