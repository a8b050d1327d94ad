use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seat_core::method::{Part, Placeholder, TemplateError, Templates};

use crate::{examples, task};

fn published(setting: &str) -> String {
    let task = task(setting);
    let prompt = task.prompt(&Templates::published(), 0, &examples(&task, 0), |_| true);
    prompt.expect("everything fits").text
}

#[test]
fn the_published_prompt_ends_with_the_rules() {
    let prompt = published("FS-5-all");
    let parts = [
        "Spare the birds",
        "Sentiment",
        "Cheap power",
        "Possible values",
        "Answer with",
    ];
    assert!(parts.map(|part| prompt.find(part).unwrap()).is_sorted());
    assert_eq!(prompt.matches("Spare the birds").count(), 1);
}

#[test]
fn each_control_takes_one_thing_from_the_prompt() {
    let without = |starts: &[&str]| {
        let whole = published("FS-5-all");
        let kept =
            (whole.lines()).filter(|line| !starts.iter().any(|start| line.starts_with(start)));
        Vec::from_iter(kept).join("\n")
    };
    assert_eq!(published("FS-5-all-novalues"), without(&["Values: ["]));
    let marks = ["Sentiment", "Emotions", "Premises", "Topics"];
    assert_eq!(published("FS-5-values"), without(&marks));
}

#[test]
fn a_placeholder_in_a_text_stays_text() {
    let mut task = task("FS-5-all");
    task.texts[1].text = "{labels} and {text}".to_owned();
    let prompt = task.prompt(&Templates::published(), 0, &examples(&task, 0), |_| true);
    assert!(prompt.unwrap().text.contains("\"{labels} and {text}\""));
}

#[test]
fn a_template_that_would_mislead_is_refused() {
    let check = |part, template: &str| {
        let mut templates = Templates::published();
        *templates.get_mut(part) = template.to_owned();
        templates.check()
    };
    assert_eq!(
        check(Part::WithoutExamples, "{\"a\": {text}} {}\n{marks}"),
        Ok(())
    );
    assert_eq!(
        check(Part::WithExamples, "{text}\n{marks}"),
        Err(TemplateError::Missing(
            Part::WithExamples,
            Placeholder::Examples
        ))
    );
    let leak = check(Part::WithoutExamples, "{text}\n{marks}\n{values}");
    assert!(matches!(leak, Err(TemplateError::Unknown { line: 3, .. })));
    let shared = check(Part::Example, "{marks}\n{text} has {values}");
    assert!(matches!(
        shared,
        Err(TemplateError::SharedLine { line: 2, .. })
    ));
    let twice = format!("{}[example]", Templates::published());
    assert_eq!(
        twice.parse::<Templates>(),
        Err(TemplateError::Heading(Part::Example))
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn words_that_pass_the_check_reach_the_prompt_and_the_file(words in "[{}\\[\\] \"é1a\n]{0,30}") {
        let mut templates = Templates::published();
        templates.without_examples = format!("<{words}>\n{{marks}}\n{{text}}");
        if templates.check().is_ok() {
            let prompt = task("ZS").prompt(&templates, 0, &[], |_| true).unwrap().text;
            prop_assert_eq!(prompt, format!("<{words}>\n\"Spare the birds.\""));
            prop_assert_eq!(templates.to_string().parse(), Ok(templates));
        } else {
            prop_assert!(words.contains('{') && words.contains('}'), "refused");
        }
    }
}
