use seat_core::MAX_TEXT_LENGTH;
use seat_formats::{Note, ReadError, Separator, read_texts};

use crate::{read, refusal};

fn contents(pasted: &str, separator: Separator) -> Vec<String> {
    read_texts(pasted, separator)
        .expect("texts")
        .into_iter()
        .map(|text| text.content)
        .collect()
}

#[test]
fn each_line_is_a_text_whatever_ends_it() {
    let pasted = " geen\r\n\r\ngeen\r<b>=1+1</b>\n\"Yes\", I said; twice\n";
    let expected = ["geen", "geen", "<b>=1+1</b>", "\"Yes\", I said; twice"];
    assert_eq!(contents(pasted, Separator::LineBreak), expected);
}

#[test]
fn a_text_between_blank_lines_keeps_its_own_line_breaks() {
    let pasted = "One\r\ntext\r\n \r\n\r\nAnother";
    assert_eq!(
        contents(pasted, Separator::BlankLine),
        ["One\r\ntext", "Another"]
    );
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let utf16: Vec<u8> = "\u{feff}café 😀"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [&utf16, "\u{feff}café 😀".as_bytes()] {
        let project = read("Answers.TXT", bytes).unwrap().project;
        let texts: Vec<_> = project
            .texts()
            .iter()
            .map(|(_, text)| &text.content)
            .collect();
        assert_eq!(
            (project.name(), texts),
            ("Answers", vec![&"café 😀".to_owned()])
        );
    }
}

#[test]
fn a_legacy_encoding_is_read_and_reported() {
    let import = read("a.txt", b"tea\ncaf\xe9 for \x802\n").unwrap();
    assert_eq!(crate::contents(&import.project), ["tea", "café for €2"]);
    assert!(import.notes.contains(&Note::Encoding("windows-1252")));
}

#[test]
fn what_is_not_text_is_refused_with_its_line() {
    assert_eq!(
        refusal("a.txt", b"tea\nt\0e\0a\0"),
        ReadError::NotText { line: 2 }
    );
}

#[test]
fn a_pasted_table_is_refused() {
    for pasted in [crate::CLEAN, "1\tMore sun\n2\tLess wind\n"] {
        assert_eq!(
            read_texts(pasted, Separator::LineBreak),
            Err(ReadError::Table)
        );
    }
}

#[test]
fn empty_overlong_and_foreign_files_are_refused() {
    assert_eq!(refusal("a.txt", " \n"), ReadError::NoTexts);
    assert_eq!(refusal("a.pdf", "%PDF-1.7"), ReadError::UnknownKind);
    let longest = "é".repeat(MAX_TEXT_LENGTH);
    let content = format!("{longest}\n\n{longest}!");
    assert_eq!(
        refusal("a.txt", content),
        ReadError::TextTooLong { line: 3 }
    );
}
