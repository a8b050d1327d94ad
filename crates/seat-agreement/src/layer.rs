//! From one layer's ratings to its report.

use seat_core::Layer;

use crate::{
    LabelReport, LayerReport, Measure, Undefined,
    coefficients::{Categories, Scale},
    pairs::Pairs,
    ratings::Ratings,
    sums::{Formula, Sums},
};

pub fn measure(ratings: &Ratings) -> LayerReport {
    let measures = Measure::all_for(ratings.layer);
    let mut report = LayerReport {
        layer: ratings.layer,
        annotators: ratings.annotators.clone(),
        texts: ratings.texts.len(),
        answers: ratings.texts.iter().map(|text| text.answers.len()).sum(),
        left_out: ratings.left_out,
        figures: Vec::new(),
        labels: Vec::new(),
        pairs: Vec::new(),
    };
    if ratings.texts.is_empty() {
        let reason = match ratings.annotators.len() {
            0 => Undefined::NoAnswers,
            1 => Undefined::OneAnnotator,
            _ => Undefined::NoSharedText,
        };
        report.figures = measures.iter().map(|&one| (one, Err(reason))).collect();
        return report;
    }

    let mut sums = Sums::default();
    let (nominal, labelled) = match ratings.layer {
        Layer::Arguments => (Categories::of_words(&mut sums, &ratings.texts), &[][..]),
        _ => (
            Categories::of_whole_answers(&mut sums, &ratings.texts),
            &ratings.texts[..],
        ),
    };
    let labels = Categories::of_labels(&mut sums, labelled);
    let scale = match ratings.layer {
        Layer::Sentiment => Scale::count(&mut sums, ratings),
        _ => Err(Undefined::NoScale),
    };
    let pairs = Pairs::count(&mut sums, ratings);
    let value = |measure, totals: &[f64]| match measure {
        Measure::Kappa => nominal.pooled(|one| one.kappa(totals)),
        Measure::MeanKappa => labels.mean_kappa(totals),
        Measure::NominalAlpha => nominal.pooled(|one| one.alpha(totals)),
        Measure::OrdinalAlpha => scale.as_ref().map_err(|&why| why)?.alpha(totals),
        Measure::HammingAlpha => labels.pooled(|one| one.alpha(totals)),
        Measure::TextF1 | Measure::SpanF1 => pairs.as_ref().map_err(|&why| why)?.mean_f1(totals),
    };

    let mut formulas: Vec<Formula> = Vec::new();
    for &measure in measures {
        formulas.push(Box::new(move |totals| value(measure, totals)));
    }
    for &(_, label) in &labels.0 {
        formulas.push(Box::new(move |totals| label.kappa(totals).coefficient()));
        formulas.push(Box::new(move |totals| label.alpha(totals).coefficient()));
    }
    let figures = sums.estimate(ratings.texts.len(), &formulas);
    let (of_layer, of_labels) = figures.split_at(measures.len());
    let totals = sums.totals();
    report.figures = (measures.iter().copied().zip(of_layer.iter().copied())).collect();
    report.labels = (labels.0.iter().zip(of_labels.chunks(2)))
        .map(|(&(place, label), figures)| LabelReport {
            name: ratings.labels[place].clone(),
            prevalence: label.prevalence(&totals),
            kappa: figures[0],
            alpha: figures[1],
        })
        .collect();
    report.pairs = (pairs.iter().flat_map(|pairs| pairs.report(&totals))).collect();
    report
}
