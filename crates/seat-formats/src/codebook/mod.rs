//! The codebook as a sheet, with a row for each layer and each label.

mod adopt;
mod changes;
mod read;

use std::collections::BTreeMap;

use seat_core::{LabelId, Layer, Project};

pub use self::{changes::Change, read::SheetError};
use crate::{
    Place,
    export::{Cells, ExportError, Xlsx},
};

pub const FILE_ENDING: &str = "-codebook.xlsx";
const HEADER: [&str; 6] = ["layer", "label", "under", "definition", "status", "id"];
/// Without it, Excel would take some ids for numbers.
const ID_PREFIX: &str = "label-";

/// What a sheet says, in its own words.
#[derive(Debug, Default)]
pub struct CodebookSheet {
    /// Those that it names, and whether each is on.
    layers: BTreeMap<Layer, bool>,
    labels: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    place: Place,
    layer: Layer,
    name: String,
    id: Option<LabelId>,
    /// What the sheet has no column for is left as it is.
    definition: Option<String>,
    parent: Option<String>,
    retired: bool,
}

pub fn write(project: &Project) -> Result<Vec<u8>, ExportError> {
    let (codebook, mut sheet) = (project.codebook(), Xlsx::new("Codebook"));
    sheet.row(HEADER)?;
    for layer in Layer::ALL {
        let status = if project.uses_layer(layer) {
            "on"
        } else {
            "off"
        };
        sheet.row([layer.key(), "", "", "", status, ""])?;
        for (id, label, _) in codebook.outline(layer) {
            let parent = codebook.parent_of(id).and_then(|id| codebook.get(id));
            sheet.row([
                layer.key(),
                &label.name,
                parent.map_or("", |parent| &parent.name),
                &label.definition,
                if label.retired { "retired" } else { "" },
                &format!("{ID_PREFIX}{id}"),
            ])?;
        }
    }
    Ok(sheet.finish())
}
