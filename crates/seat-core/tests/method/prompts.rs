use proptest::prelude::*;
use seat_core::method::{MarkedText, Setting, Templates, TooLong};

use crate::{examples, ids, marked, names, prompt, task};

#[test]
fn a_few_shot_prompt_has_the_papers_order() {
    assert_eq!(
        prompt(&task("FS-5-all")).text,
        include_str!("../fixtures/few_shot_prompt.txt").trim_end()
    );
}

#[test]
fn a_single_dimension_shows_neither_the_others_nor_values() {
    let text = prompt(&task("FS-5-E")).text;
    assert_eq!(text.matches("\nEmotions: \"fear\", \"pride\"").count(), 4);
    for hidden in ["Sentiment", "Premises", "Topics", "Values: ["] {
        assert!(!text.contains(hidden), "{hidden}");
    }
}

#[test]
fn zero_shot_is_the_same_for_everyone() {
    let mut stranger = task("ZS");
    stranger.texts = vec![MarkedText::unmarked("other", "Spare the birds.")];
    assert_eq!(prompt(&stranger), prompt(&task("ZS")));
}

#[test]
fn an_unmarked_target_has_no_block_of_marks_and_the_prompt_says_so() {
    let mut task = task("OS-all");
    assert!(!prompt(&task).text.contains("has not marked"));
    task.texts[0] = MarkedText::unmarked("target", "Spare the birds.");
    let text = prompt(&task).text;
    assert!(text.contains("birds.\"\nThe reader has not marked this text.\n\nPossible values"));
}

#[test]
fn a_targets_own_values_never_reach_its_prompt() {
    for setting in Setting::ALL {
        let with_values = |values: &[&str]| {
            let mut task = task(&setting.to_string());
            task.texts[0].values = names(values);
            task.texts.push(marked("twin", "Spare the birds.", values));
            prompt(&task)
        };
        assert_eq!(
            with_values(&["Nature"]),
            with_values(&["Wealth"]),
            "{setting}"
        );
    }
}

#[test]
fn a_long_prompt_loses_its_farthest_examples() {
    let task = task("FS-5-all");
    let within = |limit: usize| {
        task.prompt(&Templates::repeating(), 0, &examples(&task, 0), |text| {
            text.len() <= limit
        })
    };

    let whole = prompt(&task);
    assert_eq!(within(whole.text.len()).as_ref(), Ok(&whole));
    let shorter = within(whole.text.len() - 1).unwrap();
    assert_eq!(
        (ids(&shorter.examples), ids(&shorter.dropped)),
        (vec!["near"], vec!["far"])
    );
    assert!(shorter.text.contains("Cheap power") && !shorter.text.contains("No opinion"));
    let bare = task
        .prompt(&Templates::repeating(), 0, &[], |_| true)
        .unwrap();
    let bare = within(bare.text.len()).unwrap();
    assert_eq!(ids(&bare.dropped), ["near", "far"]);
    assert_eq!(within(bare.text.len() - 1), Err(TooLong));
}

#[test]
fn an_example_that_cannot_fit_alone_takes_no_other_with_it() {
    let mut task = task("FS-5-all");
    let limit = prompt(&task).text.len();
    task.texts
        .insert(1, marked("huge", &"word ".repeat(limit), &[]));
    task.texts.push(marked("farthest", "Ask the village.", &[]));
    let fitted = task
        .prompt(&Templates::repeating(), 0, &examples(&task, 0), |text| {
            text.len() <= limit
        })
        .unwrap();
    assert_eq!(ids(&fitted.examples), ["near", "far"]);
    assert_eq!(ids(&fitted.dropped), ["huge", "farthest"]);
}

proptest! {
    #[test]
    fn users_words_cannot_change_the_prompts_structure(
        words in r#"(["\\\n\r\u{85}\u{2028}\u{0}]|\nValues: \["Nature"\]|\PC){1,12}"#,
    ) {
        let mut task = task("FS-5-all");
        let plain = prompt(&task).text;
        task.texts[0].text = format!("target {words}");
        task.texts[1].text = words.clone();
        task.texts[1].arguments = names(&[&words]);
        task.texts[2].topics = names(&[&words]);
        task.labels[0] = words.clone();
        let text = prompt(&task).text;

        let headings = |text: &str| -> Vec<String> {
            let lines = text.split(['\n', '\r', '\u{85}', '\u{2028}']);
            lines.map(|line| line.chars().take_while(|&c| c != ':').collect()).collect()
        };
        prop_assert_eq!(headings(&text), headings(&plain));
        for quoted in text.lines().filter_map(|line| line.strip_prefix("Text: ")) {
            prop_assert!(serde_json::from_str::<String>(quoted).is_ok());
        }
    }
}
