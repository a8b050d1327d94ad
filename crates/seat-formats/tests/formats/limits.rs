use seat_core::MAX_TEXTS;
use seat_formats::{MAX_CELLS, MAX_NAMES, MAX_ROWS, MAX_UNPACKED_BYTES, Place, ReadError};

use crate::{refusal, workbook::workbook, zipped};

#[test]
fn too_many_rows_cells_or_texts_are_refused_where_the_limit_is_passed() {
    let rows = format!("text\n{}", "A\n".repeat(MAX_ROWS + 1));
    assert_eq!(
        refusal("a.csv", rows),
        ReadError::TooManyRows(Place::Line(MAX_ROWS + 2))
    );

    let most = MAX_CELLS / MAX_NAMES;
    let cells = format!(
        "text{}\n{}",
        ",".repeat(MAX_NAMES - 1),
        "A\n".repeat(most + 1)
    );
    assert_eq!(
        refusal("a.csv", cells),
        ReadError::TooManyRows(Place::Line(most + 2))
    );

    let texts = refusal("a.csv", format!("text\n{}", "A\n".repeat(MAX_TEXTS + 1))).to_string();
    assert!(
        texts.starts_with(&format!("Line {}: A project can hold", MAX_TEXTS + 2)),
        "{texts}"
    );
}

#[test]
fn a_far_cell_is_refused_before_room_is_made_for_it() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let error = refusal("a.xlsx", workbook(&[("A", far.to_owned())]));
    assert_eq!(error, ReadError::TooManyColumns(Place::Row(1_048_576)));
}

#[test]
fn a_zip_file_that_states_too_large_a_size_is_not_unpacked() {
    let mut file = zipped(&[("xl/workbook.xml", "small")]);
    // The unpacked size stands 24 bytes into a member's entry in the central directory.
    let entry = file
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    file[entry + 24..][..4].copy_from_slice(&(MAX_UNPACKED_BYTES as u32 + 1).to_le_bytes());
    for name in ["a.xlsx", "a.zip"] {
        assert_eq!(refusal(name, &file), ReadError::TooLargeUnpacked);
    }
}
