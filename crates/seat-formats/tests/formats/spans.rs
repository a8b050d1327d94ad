//! Properties of every reader: spans stay on their words, and no input gives a flawed project.

use proptest::{prelude::*, sample::select};
use seat_core::{Layer, Premise, Span};
use serde_json::json;

use crate::{first_answer, import, read};

const FILES: [(&str, &[u8]); 6] = [
    ("a.csv", include_bytes!("../fixtures/qualtrics.csv")),
    ("a.csv", include_bytes!("../fixtures/title-and-case.csv")),
    ("a.json", include_bytes!("../fixtures/label-studio.json")),
    ("a.json", include_bytes!("../fixtures/untidy-study.json")),
    ("a.tsv", include_bytes!("../fixtures/literal-quote.tsv")),
    ("a.xlsx", include_bytes!("../fixtures/workbook.xlsx")),
];

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_span_stays_on_its_words_however_it_was_counted(
        before in "((sun|wind|é|🌞|🌬️|👩‍👩‍👧)( |\r\n)){0,5}",
        words in "(sun|wind)(( |\r\n)(sun|🌞 wind)){0,2}",
        after in "( (sun|🌞)){0,3}",
        counts_units: bool,
    ) {
        let count = |part: &str| match counts_units {
            true => part.encode_utf16().count(),
            false => part.chars().count(),
        };
        let text = format!("{before}{words}{after}");
        let (start, end) = (count(&before), count(&before) + count(&words));
        let meant = Span {
            start: before.chars().count(),
            end: before.chars().count() + words.chars().count(),
        };
        // Counted the other way, the offsets may happen to give the same words.
        let other = match counts_units {
            true => Some(Span { start, end }),
            false => Span::from_utf16(&text, start..end),
        };
        let other = other.and_then(|span| span.trimmed(&text)).filter(|&span| span != meant);
        prop_assume!(other.is_none_or(|span| span.quote(&text) != Some(&words)));

        let value = json!({"start": start, "end": end, "text": words});
        let annotation = json!({"completed_by": "A", "result": [{"from_name": "arguments", "value": value}]});
        let mut files = vec![
            ("a.json", json!([{"data": {"text": text}, "annotations": [annotation]}])),
            ("A.jsonl", json!({"text": text, "arguments": [value]})),
        ];
        if counts_units {
            files.push(("A.jsonl", json!({"text": text, "label": [[start, end, "premise"]]})));
        }
        for (name, file) in files {
            let answer = first_answer(&read(name, file.to_string())?.project, "A", Layer::Arguments);
            prop_assert_eq!(answer.premises(), [Premise::Span(meant)], "{}", file);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_project(
        (name, bytes) in select(FILES.to_vec()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..8usize, "[,\"\n\t{}0-9]{0,2}"), 1..4),
    ) {
        let mut bytes = bytes.to_vec();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
        }
        if let Ok(import) = read(name, bytes) {
            prop_assert_eq!(import.project.check(), Ok(()));
        }
    }

    #[test]
    fn every_row_is_counted_once_and_a_second_import_adds_nothing(
        rows in prop::collection::vec("(1,Sun|2,Wind|1,|,geen|,),(A|a|B),|[1-2],Sun,,|,,,|3,Sea,[AB],(Face|skipped)", 1..12),
    ) {
        let file = [("a.csv", format!("id,text,coder,values\n{}", rows.join("\n")))];
        let first = import(&file, None, &Default::default());
        if let Ok(pooled) = first.outcome {
            let again = import(&file, Some(&pooled.project), &Default::default());
            for accounts in [&first.accounts, &again.accounts] {
                let tally = accounts[0].rows.as_ref().unwrap();
                prop_assert_eq!(tally.taken + tally.count_left_out(), rows.len());
            }
            prop_assert!(again.outcome?.project == pooled.project);
        }
    }
}
