//! Which answers count, and as what.

use seat_agreement::{LeftOut, MOST_PAIRED, Measure, Options, Undefined};
use seat_core::{Annotation, Answer, CellKey, Layer, Level, Project, Stamps, Timestamp};

use crate::{layer, read, value};

fn reason(table: &str, of: Layer, measure: Measure) -> Option<Undefined> {
    let report = layer(&read("a.csv", table), of, &Options::default());
    report.figure(measure)?.err()
}

fn bos_emotions(project: &Project, text: usize) -> CellKey {
    CellKey {
        text: project.texts().id_at(text).expect("a text"),
        annotator: project.find_annotator("Bo").expect("Bo"),
        layer: Layer::Emotions,
    }
}

#[test]
fn only_peoples_own_settled_answers_count_and_the_rest_are_counted() {
    let rows = (0..5).map(|id| format!("{id},Text,Ann,none\n{id},Text,Bo,\n"));
    let table = format!("id,text,annotator,emotions\n{}", String::from_iter(rows));
    let mut project = read("a.csv", table);
    let mut copy = project.clone();
    let stamps = &mut Stamps::new(2, Timestamp(1));
    let joy = project.codebook().find(Layer::Emotions, "joy").unwrap();
    let assisted = Annotation {
        answer: Answer::Labels(vec![joy]),
        suggestion_shown: true,
    };
    let none = Annotation::from(Answer::NoneApplies);
    let answers = [none.clone(), Answer::Skipped.into(), assisted, none];
    for (text, answer) in answers.into_iter().enumerate() {
        (project.annotate(bos_emotions(&project, text), answer, stamps)).unwrap();
    }
    let rival = copy.annotate(bos_emotions(&project, 3), Answer::Labels(vec![joy]), stamps);
    project.merge(rival.unwrap());

    let report = layer(&project, Layer::Emotions, &Options::default());
    let left_out = LeftOut {
        not_seen: 1,
        skipped: 1,
        conflicts: 1,
        assisted: 1,
        unpaired: 4,
        ..LeftOut::default()
    };
    assert_eq!((report.answers, report.left_out), (2, left_out));
    assert_eq!(value(&report, Measure::TextF1), 1.0);

    let options = Options {
        counts_assisted: true,
        ..Options::default()
    };
    let report = layer(&project, Layer::Emotions, &options);
    assert_eq!((report.answers, report.left_out.assisted), (4, 0));
    assert_eq!(value(&report, Measure::TextF1), 0.5);
}

#[test]
fn values_roll_up_and_a_bare_category_is_no_fine_answer() {
    let table = "id,text,annotator,values
1,Text,Ann,Be creative;Be curious
1,Text,Bo,Have freedom of thought
1,Text,Cy,Self-direction: thought";
    let at = |level| {
        let options = Options {
            level,
            ..Options::default()
        };
        let report = layer(&read("a.csv", table), Layer::Values, &options);
        let f1 = value(&report, Measure::TextF1);
        (f1, report.labels.len(), report.left_out.too_coarse)
    };
    assert_eq!(at(Level::Categories), (1.0, 1, 0));
    assert_eq!(at(Level::Fine), (0.0, 3, 1));
}

#[test]
fn premises_are_compared_by_the_words_that_they_touch() {
    let table = "id,text,annotator,arguments
1,Één wind is free. Build more!,Ann,ind is fr;is
1,Één wind is free. Build more!,Bo,FREE - build
1,Één wind is free. Build more!,Cy,wind;It costs nothing";
    let report = layer(&read("a.csv", table), Layer::Arguments, &Options::default());
    // "free" is shared, of Ann's three words and Bo's two.
    assert_eq!(value(&report, Measure::SpanF1), 2.0 / 5.0);
    assert_eq!(report.left_out.paraphrased, 1);
}

#[test]
fn an_undefined_figure_has_the_right_reason() {
    use Undefined::*;
    for (rows, measure, expected) in [
        ("1,T,Ann,\n1,T,Bo,", Measure::Kappa, NoAnswers),
        ("1,T,Ann,Neutral\n1,T,Bo,", Measure::Kappa, OneAnnotator),
        (
            "1,T,Ann,Neutral\n2,T,Bo,Neutral",
            Measure::TextF1,
            NoSharedText,
        ),
        (
            "1,T,Ann,Neutral\n1,T,Bo,Neutral",
            Measure::Kappa,
            NoVariation,
        ),
        ("1,T,Ann,good\n1,T,Bo,bad", Measure::OrdinalAlpha, NoScale),
    ] {
        let table = format!("id,text,annotator,sentiment\n{rows}");
        assert_eq!(reason(&table, Layer::Sentiment, measure), Some(expected));
    }
    let table = "id,text,annotator,arguments\n1,T,Ann,none\n1,T,Bo,none";
    let span_f1 = reason(table, Layer::Arguments, Measure::SpanF1);
    assert_eq!(span_f1, Some(NoPremises));
}

#[test]
fn a_crowd_gets_coefficients_but_no_pairs() {
    let rows = (0..=MOST_PAIRED).map(|person| format!("1,T,P{person},topic {}\n", person % 2));
    let table = format!("id,text,annotator,topics\n{}", String::from_iter(rows));
    let [kappa, f1] =
        [Measure::Kappa, Measure::TextF1].map(|measure| reason(&table, Layer::Topics, measure));
    assert_eq!((kappa, f1), (None, Some(Undefined::TooManyAnnotators)));
}
