use seat_formats::{Choices, ReadError};

use crate::{answers, contents, import, read, refusal, zipped};

/// Each sheet has its name and the XML of its rows.
pub fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    let (mut listed, mut links, mut members) = (String::new(), String::new(), Vec::new());
    for (number, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{TYPES}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        members.push((format!("xl/worksheets/{number}.xml"), sheet));
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    for (path, links) in [("_rels/.rels", root), ("xl/_rels/workbook.xml.rels", links)] {
        members.push((
            path.into(),
            format!("<Relationships>{links}</Relationships>"),
        ));
    }
    let listed = format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{listed}</sheets></workbook>"#);
    members.push(("xl/workbook.xml".into(), listed));
    zipped(&Vec::from_iter(
        members.iter().map(|(path, content)| (&**path, content)),
    ))
}

const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// From lines with commas between their cells.
fn rows(table: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(_) => format!("<c><v>{cell}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |line: &str| {
        format!(
            "<row>{}</row>",
            String::from_iter(line.split(',').map(cell))
        )
    };
    table.lines().map(row).collect()
}

#[test]
fn a_sheet_for_each_annotator_is_read_and_a_legend_is_not() {
    let file = workbook(&[
        (
            "Legend",
            rows("Label,Meaning\nFace,Keeping one's standing\nA,B\nC,D"),
        ),
        ("Ann", rows("id,text,values\n7.0,Sun_x000D_light,Face")),
        ("Bo", rows("id,text,values\n7,Sun_x000D_light,none")),
    ]);
    let project = read("a.xlsx", &file).unwrap().project;
    assert_eq!(contents(&project), ["Sun\rlight"]);
    assert_eq!(answers(&project), ["7 Ann values: Face", "7 Bo values: "]);

    let choices = Choices {
        sheets: [("ann", false)].into_iter().collect(),
        ..Choices::default()
    };
    let attempt = import(&[("a.xlsx", &file)], None, &choices);
    assert_eq!(
        answers(&attempt.outcome.unwrap().project),
        ["7 Bo values: "]
    );
    let is_read = attempt.accounts.iter().map(|one| one.rows.is_some());
    assert_eq!(Vec::from_iter(is_read), [false, false, true]);
}

#[test]
fn qualtrics_has_two_header_rows_in_a_workbook() {
    let survey = "ResponseId,Q1\nResponse ID,Why is that so?\nR_1,The sun is free.\nR_2,geen";
    let project = read("a.xlsx", workbook(&[("Sheet0", rows(survey))]))
        .unwrap()
        .project;
    assert_eq!(contents(&project), ["The sun is free.", "geen"]);
}

#[test]
fn a_cut_or_old_workbook_is_refused() {
    let whole = include_bytes!("../fixtures/workbook.xlsx");
    let cut = refusal("a.xlsx", &whole[..whole.len() / 2]);
    assert!(matches!(cut, ReadError::DamagedArchive(_)));
    assert_eq!(
        refusal("a.xlsx", b"\xd0\xcf\x11\xe0"),
        ReadError::OtherWorkbook
    );
}
