//! Tables, a cell at a time.

use csv::ByteRecord;

use super::ExportError;
use crate::{formula, sheet::BYTE_ORDER_MARK};

/// The first row is the header, and all rows are equally long.
pub(crate) trait Cells {
    /// Stays text in a spreadsheet.
    fn text(&mut self, text: &str);
    /// Digits, perhaps with a minus sign and a decimal point. It may be empty.
    fn number(&mut self, digits: &str);
    fn end_row(&mut self) -> Result<(), ExportError>;
    fn finish(self) -> Vec<u8>;

    fn row<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Result<(), ExportError> {
        texts.into_iter().for_each(|text| self.text(text));
        self.end_row()
    }
}

pub(crate) struct Csv {
    writer: csv::Writer<Vec<u8>>,
    row: ByteRecord,
}

impl Csv {
    pub fn new() -> Self {
        Self {
            writer: csv::Writer::from_writer(BYTE_ORDER_MARK.into()),
            row: ByteRecord::new(),
        }
    }
}

impl Cells for Csv {
    fn text(&mut self, text: &str) {
        self.row.push_field(formula::disarm(text).as_bytes());
    }

    fn number(&mut self, digits: &str) {
        self.row.push_field(digits.as_bytes());
    }

    fn end_row(&mut self) -> Result<(), ExportError> {
        (self.writer.write_byte_record(&self.row)).expect("every row is as long as the header");
        self.row.clear();
        Ok(())
    }

    fn finish(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes every write")
    }
}
