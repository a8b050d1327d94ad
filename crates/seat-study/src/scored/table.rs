//! The report, and its Table 3.

use std::ops::Range;

use super::{
    Scored,
    comparing::{columns, correct, difference},
    sheet::Sheet,
};
use crate::{
    Cell, Difference, F1, Report, Row, SIGNIFICANCE, Standing,
    statistics::{Resamples, Sampled},
};

impl Scored {
    pub fn report(&self) -> Report {
        let sheets = || self.settings().flat_map(|(_, sheets)| sheets);
        let resamples = Resamples::new(sheets().flat_map(|sheet| &sheet.rows).copied().collect());
        let mut table = Vec::from_iter(self.methods.iter().map(|(_, of)| cells(of, &resamples)));
        for (column, people) in columns(self.annotators.len()).enumerate() {
            let cells = table.iter_mut().map(|cells| &mut cells[column]);
            self.mark(cells.collect(), people, &resamples);
        }
        let row = |((method, _), mut annotators): (&(_, _), Vec<Cell>)| Row {
            method: *method,
            mean: annotators.pop().expect("the mean comes last"),
            annotators,
        };
        Report {
            rules: self.rules,
            level: self.level,
            labels: self.vocabulary.ids.len(),
            seeds: self.seeds.clone(),
            votes_needed: self.votes_needed,
            record: self.record.clone(),
            is_stale: self.is_stale,
            annotators: self.annotators.clone(),
            absent_annotators: self.absent_annotators.clone(),
            texts: resamples.texts(),
            rows: self.methods.iter().zip(table).map(row).collect(),
            lens_readers: self.lens_readers.clone(),
            contrasts: self.contrasts(&resamples),
            figures: self.figures(&resamples),
            counts: sheets().map(|sheet| sheet.counts).sum(),
        }
    }

    /// Finds a column's best setting, and compares its other cells with that.
    fn mark(&self, mut cells: Vec<&mut Cell>, people: Range<usize>, resamples: &Resamples) {
        let settings = self.settings().count();
        // A cell with a few lucky texts must not outrank the whole ones.
        let merit = |index: usize| {
            let cell = &cells[index];
            Some((index, cell.counts.is_complete(), cell.scores?.text.value))
        };
        let best = ((0..settings).rev().filter_map(merit))
            .max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        let Some((best, ..)) = best else { return };
        let sheets = |index: usize| &self.methods[index].1[people.clone()];
        for (index, cell) in cells
            .iter_mut()
            .enumerate()
            .filter(|&(index, _)| index != best)
        {
            cell.against_best = difference(sheets(index), sheets(best), resamples);
        }
        // Two families, so that the settings' marks do not depend on which baselines are in.
        let (settings, baselines) = cells.split_at_mut(settings);
        for family in [settings, baselines] {
            correct(family.iter_mut().map(|cell| &mut cell.against_best));
        }
        for cell in &mut cells {
            cell.standing = cell.against_best.map_or(Standing::Untested, standing);
        }
        cells[best].standing = Standing::Best;
    }
}

/// For each annotator and then the mean, with no marks yet.
fn cells(sheets: &[Sheet], resamples: &Resamples) -> Vec<Cell> {
    let scores = |sheet: &Sheet| resamples.scores(&sheet.rows, &sheet.outcomes);
    let scores = Vec::from_iter(sheets.iter().map(scores));
    let cell = |people: Range<usize>| {
        let mean = |kind: usize| {
            let scores = scores[people.clone()].iter().flatten();
            Some(Sampled::mean(scores.map(|three| &three[kind]))?.estimate())
        };
        let scores = || {
            Some(F1 {
                text: mean(0)?,
                micro: mean(1)?,
                macro_: mean(2)?,
            })
        };
        Cell {
            scores: scores(),
            standing: Standing::Untested,
            against_best: None,
            counts: sheets[people].iter().map(|sheet| sheet.counts).sum(),
        }
    };
    columns(sheets.len()).map(cell).collect()
}

fn standing(against_best: Difference) -> Standing {
    match against_best.p {
        None => Standing::Untested,
        Some(p) if p > SIGNIFICANCE => Standing::Tied,
        Some(_) if against_best.estimate.value > 0.0 => Standing::Better,
        Some(_) => Standing::Worse,
    }
}
