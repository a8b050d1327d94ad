//! Agreement, against other libraries and on the study's data.

mod answers;
mod disputes;
mod frequencies;
mod oracles;
mod output;

use seat_agreement::{LayerReport, Measure, Options, Report};
use seat_core::{Layer, Project, Stamps, Timestamp};

fn stamps() -> Stamps {
    Stamps::new(1, Timestamp(0))
}

fn read(file_name: &str, content: impl AsRef<[u8]>) -> Project {
    let import = seat_formats::read(file_name, content.as_ref(), &mut stamps());
    import.expect("a valid file").project
}

fn report(project: &Project, options: &Options) -> Report {
    seat_agreement::measure(project, options).finish()
}

fn layer(project: &Project, layer: Layer, options: &Options) -> LayerReport {
    let mut layers = report(project, options).layers.into_iter();
    layers.find(|one| one.layer == layer).expect("every layer")
}

fn value(report: &LayerReport, measure: Measure) -> f64 {
    let figure = report.figure(measure).expect("a measure of the layer");
    figure.expect("a defined figure").value
}

#[test]
fn study_data_gives_the_figures_of_statsmodels() {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        println!("skipped: SEAT_DATA_DIR is not set, so the study's annotations are not available");
        return;
    };
    let path = std::path::Path::new(&folder).join("seat-study/annotations.json");
    let project = read("annotations.json", std::fs::read(path).unwrap());
    let [sentiment, _, arguments, _, values] = &report(&project, &Options::default()).layers[..]
    else {
        panic!("five layers");
    };
    let figures = format!(
        "{:.4} {:.4} {:.4} {:.3}",
        value(sentiment, Measure::Kappa),
        value(values, Measure::Kappa),
        value(values, Measure::MeanKappa),
        value(values, Measure::TextF1),
    );
    assert_eq!(figures, "0.1977 0.0532 0.1053 0.369");
    assert_eq!((values.texts, values.pairs.len()), (50, 10));
    assert_eq!(arguments.answers + arguments.left_out.paraphrased, 250);
}
