//! A workbook of one worksheet. Rows are compressed as they come, so none is held in memory.

use std::{
    fmt::Write as _,
    io::{Cursor, Write},
};

use indexmap::IndexSet;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Cells, ExportError};

pub(super) const MAX_ROWS: usize = 1 << 20;
/// In UTF-16 units.
pub(super) const MAX_CELL_LENGTH: usize = 32_767;
/// How much XML is gathered before it is compressed.
const BATCH: usize = 1 << 16;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const SPREADSHEET: &str = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
/// Style 1 is the format Text, under which even an edited cell is no formula. Style 2 is bold too.
const STYLES: &str = concat!(
    r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="2"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"#,
    r#"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
    r#"<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#,
    r#"<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>"#,
    r#"<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>"#,
    r#"</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);
const FROZEN_HEADER: &str = concat!(
    r#"<sheetViews><sheetView workbookViewId="0">"#,
    r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#,
    r#"</sheetView></sheetViews><sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/>"#,
);

pub(crate) struct Xlsx {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    xml: String,
    strings: IndexSet<Box<str>>,
    column: usize,
    /// From 1.
    row: usize,
    /// The row's number, which every cell repeats.
    row_name: String,
    has_long_cell: bool,
}

impl Xlsx {
    pub fn new(sheet_name: &'static str) -> Self {
        let mut xlsx = Self {
            zip: ZipWriter::new(Cursor::default()),
            xml: String::new(),
            strings: IndexSet::new(),
            column: 0,
            row: 1,
            row_name: "1".to_owned(),
            has_long_cell: false,
        };
        for (path, content) in fixed_parts(sheet_name) {
            xlsx.begin_part(path, &content);
        }
        let opening = format!("<worksheet {SPREADSHEET}>{FROZEN_HEADER}<sheetData>");
        xlsx.begin_part("xl/worksheets/sheet1.xml", &opening);
        xlsx
    }

    fn begin_part(&mut self, path: &str, opening: &str) {
        self.compress(0);
        let options = SimpleFileOptions::DEFAULT.compression_level(Some(2));
        (self.zip.start_file(path, options)).expect("each part is written once");
        self.xml.extend([DECLARATION, opening]);
    }

    fn compress(&mut self, above: usize) {
        if self.xml.len() > above {
            (self.zip.write_all(self.xml.as_bytes())).expect("memory takes every write");
            self.xml.clear();
        }
    }

    /// An empty cell is left out.
    fn cell(&mut self, attributes: &str, value: Option<impl std::fmt::Display>) {
        if self.column == 0 {
            self.xml.extend([r#"<row r=""#, &self.row_name, r#"">"#]);
        }
        if let Some(value) = value {
            self.xml.push_str(r#"<c r=""#);
            push_column_name(&mut self.xml, self.column);
            self.xml.extend([&self.row_name, "\"", attributes, "><v>"]);
            let _ = write!(self.xml, "{value}</v></c>");
        }
        self.column += 1;
    }
}

impl Cells for Xlsx {
    fn text(&mut self, text: &str) {
        self.has_long_cell |=
            text.len() > MAX_CELL_LENGTH && text.encode_utf16().count() > MAX_CELL_LENGTH;
        let index = (!text.is_empty()).then(|| {
            (self.strings.get_index_of(text))
                .unwrap_or_else(|| self.strings.insert_full(text.into()).0)
        });
        match self.row {
            1 => self.cell(r#" s="2" t="s""#, index),
            _ => self.cell(r#" s="1" t="s""#, index),
        }
    }

    fn number(&mut self, digits: &str) {
        self.cell("", Some(digits).filter(|digits| !digits.is_empty()));
    }

    fn end_row(&mut self) -> Result<(), ExportError> {
        if self.has_long_cell {
            return Err(ExportError::CellTooLong(self.row));
        }
        if self.row > MAX_ROWS {
            return Err(ExportError::TooManyRows);
        }
        self.xml.push_str("</row>");
        self.compress(BATCH);
        (self.column, self.row) = (0, self.row + 1);
        self.row_name = self.row.to_string();
        Ok(())
    }

    fn finish(mut self) -> Vec<u8> {
        self.xml.push_str("</sheetData></worksheet>");
        self.begin_part("xl/sharedStrings.xml", &format!("<sst {SPREADSHEET}>"));
        for string in std::mem::take(&mut self.strings) {
            self.xml.push_str(r#"<si><t xml:space="preserve">"#);
            push_escaped(&mut self.xml, &string);
            self.xml.push_str("</t></si>");
            self.compress(BATCH);
        }
        self.xml.push_str("</sst>");
        self.compress(0);
        let zipped = self.zip.finish().expect("memory takes every write");
        zipped.into_inner()
    }
}

fn fixed_parts(sheet_name: &str) -> [(&'static str, String); 5] {
    let kinds = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let relationships = |parts: &[(&str, &str)]| {
        let links = String::from_iter(parts.iter().map(|(kind, target)| {
            format!(r#"<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{target}"/>"#)
        }));
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>"#
        )
    };
    let parts = [
        ("worksheet", "worksheets/sheet1.xml"),
        ("styles", "styles.xml"),
        ("sharedStrings", "sharedStrings.xml"),
    ];
    let types = String::from_iter([("sheet.main", "workbook.xml")].iter().chain(&parts).map(|(kind, path)| {
        format!(r#"<Override PartName="/xl/{path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#)
    }));
    [
        (
            "[Content_Types].xml",
            format!(
                r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{types}</Types>"#
            ),
        ),
        (
            "_rels/.rels",
            relationships(&[("officeDocument", "xl/workbook.xml")]),
        ),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook {SPREADSHEET} xmlns:r="{kinds}"><bookViews><workbookView/></bookViews><sheets><sheet name="{sheet_name}" sheetId="1" r:id="worksheet"/></sheets></workbook>"#
            ),
        ),
        ("xl/_rels/workbook.xml.rels", relationships(&parts)),
        (
            "xl/styles.xml",
            format!("<styleSheet {SPREADSHEET}>{STYLES}</styleSheet>"),
        ),
    ]
}

/// `A` to `Z`, then `AA`.
fn push_column_name(xml: &mut String, column: usize) {
    if column >= 26 {
        push_column_name(xml, column / 26 - 1);
    }
    xml.push(char::from(b'A' + (column % 26) as u8));
}

/// What XML cannot hold is written as `_x0001_`, and so a text's own `_x0001_` is escaped too.
fn push_escaped(xml: &mut String, text: &str) {
    for (at, character) in text.char_indices() {
        let looks_escaped = || matches!(text.as_bytes()[at..], [_, b'x', _, _, _, _, b'_', ..]);
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '\r' => xml.push_str("&#13;"),
            '\t' | '\n' => xml.push(character),
            '_' if looks_escaped() => xml.push_str("_x005F_"),
            ..' ' | '\u{fffe}' | '\u{ffff}' => drop(write!(xml, "_x{:04X}_", u32::from(character))),
            _ => xml.push(character),
        }
    }
}
