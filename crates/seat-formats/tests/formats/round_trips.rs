//! Any text comes back from a table, whichever way the table was written.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use proptest::{prelude::*, sample::select};
use seat_core::{Annotator, Layer, Project, Stamps, Text, Timestamp};

use crate::{answers, contents, read};

/// Rich in the characters that mean something to a table or a spreadsheet.
fn texts() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("[ '=@\t-]{0,2}[a\"é][a-c ,;|\t\r\n\"'=é€😀]{0,12}", 1..6)
}

fn encode(content: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{content}");
    match encoding {
        "marked UTF-8" => marked.into(),
        "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => content.into(),
    }
}

fn predictions_for(texts: &[String]) -> Vec<u8> {
    let stamps = &mut Stamps::new(1, Timestamp(0));
    let mut project = Project::new("A", stamps).expect("valid");
    let (ids, _) = project
        .add_texts(texts.iter().map(Text::new).collect(), stamps)
        .expect("valid");
    let (person, _) = project
        .add_annotator(Annotator::new("-"), stamps)
        .expect("valid");
    let rows = ids.iter().map(|&text| (person, text, &[][..]));
    seat_formats::write_predicted_names(&project, "ZS", Layer::Values, rows)
}

fn is_formula(cell: &str) -> bool {
    cell.trim().starts_with(['=', '+', '-', '@'])
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn separators_quoting_and_encodings_change_nothing(
        texts in texts(),
        separator in select(b",;\t|".to_vec()),
        quoting in select(vec![QuoteStyle::Necessary, QuoteStyle::Always]),
        ending in select(vec![Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')]),
        encoding in select(vec!["UTF-8", "marked UTF-8", "UTF-16LE", "UTF-16BE"]),
    ) {
        let mut writer = WriterBuilder::new()
            .delimiter(separator)
            .quote_style(quoting)
            .terminator(ending)
            .from_writer(Vec::new());
        writer.write_record(["text", "annotator", "values", "id"])?;
        let mut expected = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            writer.write_record([text, "Zoë", "Face; Hedonism", &format!("0{index}")])?;
            expected.push(format!("0{index} Zoë values: Face, Hedonism"));
        }
        let content = String::from_utf8(writer.into_inner()?)?;
        let project = read("a.csv", encode(&content, encoding))?.project;
        prop_assert_eq!(contents(&project), texts);
        prop_assert_eq!(answers(&project), expected);
    }

    #[test]
    fn exported_texts_are_no_formulas_and_come_back_unchanged(texts in texts()) {
        let bytes = predictions_for(&texts);
        for row in csv::Reader::from_reader(&bytes[..]).records() {
            prop_assert!(!row?.iter().any(is_formula));
        }
        let again = read("a.csv", bytes)?.project;
        prop_assert_eq!(contents(&again), texts);
    }

    #[test]
    fn an_export_that_is_split_at_semicolons_has_no_formulas_either(
        texts in prop::collection::vec("[;\n'=]{0,2}a[a,;\t\r\n\"' =+@-]{0,10}", 1..6),
    ) {
        let bytes = predictions_for(&texts);
        for separator in *b";\t" {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(separator).flexible(true);
            for row in reader.from_reader(&bytes[..]).records() {
                prop_assert!(!row?.iter().any(is_formula));
            }
        }
        let again = read("a.csv", bytes)?.project;
        prop_assert_eq!(contents(&again), texts);
    }

    #[test]
    fn no_jumble_makes_the_reader_panic(
        content in "\u{feff}{0,2}(text|id|values|[,;\t\"\r\n é\u{feff}]){0,16}",
    ) {
        if let Ok(import) = read("a.csv", content) {
            prop_assert_eq!(import.project.check(), Ok(()));
        }
    }
}
