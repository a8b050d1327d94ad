use seat_core::method::{MarkedText, Setting, Task};
use seat_core::{Annotator, Answer, CellKey, Layer, Premise, Project, Stamps, Text, Timestamp};

use crate::names;

#[test]
fn a_task_holds_one_persons_marks_with_values_mapped_up() {
    let stamps = &mut Stamps::new(1, Timestamp(0));
    let mut project = Project::new("Wind", stamps).unwrap();
    let content = "Spare the birds, as they were here first.";
    let (texts, _) = project
        .add_texts(vec![Text::new(content), Text::new("No.")], stamps)
        .unwrap();
    let [ours, theirs] = ["First", "Second"].map(|name| {
        project
            .add_annotator(Annotator::new(name), stamps)
            .unwrap()
            .0
    });
    let fine = [
        "Have harmony with nature",
        "Be curious",
        "Be protecting the environment",
    ]
    .map(|name| project.codebook().find(Layer::Values, name).unwrap());
    let premise = Premise::from_wording(content, "they were here first");
    for (text, annotator, layer, answer) in [
        (texts[0], ours, Layer::Values, Answer::Labels(fine.into())),
        (
            texts[0],
            ours,
            Layer::Arguments,
            Answer::Premises(vec![premise]),
        ),
        (texts[0], ours, Layer::Emotions, Answer::NoneApplies),
        (texts[0], ours, Layer::Sentiment, Answer::Skipped),
        (texts[1], theirs, Layer::Values, Answer::NoneApplies),
    ] {
        project
            .annotate(
                CellKey {
                    text,
                    annotator,
                    layer,
                },
                answer,
                stamps,
            )
            .unwrap();
    }

    let task = Task::for_annotator(&project, ours, Setting::default());
    let first = MarkedText {
        emotions: names(&[]),
        arguments: names(&["they were here first"]),
        values: names(&["Self-direction: thought", "Universalism: nature"]),
        ..MarkedText::unmarked(texts[0].to_string(), content)
    };
    assert_eq!(
        task.texts,
        [first, MarkedText::unmarked(texts[1].to_string(), "No.")]
    );
    assert_eq!(task.labels.len(), 20);
    assert_eq!(task.with_labelled_targets().targets, [0]);
}
