//! `seat convert`

use std::{
    io::{IsTerminal, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use seat_formats::export::{self, Format, Scope};

use crate::{arguments::one_of, inputs, output};

const FORMATS: &[&str] = &[
    "jsonl",
    "csv",
    "wide-csv",
    "xlsx",
    "label-studio",
    "project",
];

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    inputs: crate::sources::Sources,
    /// The format [default: jsonl, unless FILE ends in .csv, .xlsx or .seat.json]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(FORMATS))]
    to: Option<Format>,
    /// One row for each text: the agreed answer, or else the one that all who answered gave
    #[arg(long = "final")]
    is_final: bool,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Convert) -> Result<()> {
    let path = arguments.output.as_deref();
    let format = (arguments.to.or_else(|| format_of(path?))).unwrap_or(Format::Jsonl);
    ensure!(
        format != Format::Xlsx || path.is_some() || !stdout().is_terminal(),
        "A workbook is not text. Name a file with -o."
    );
    ensure!(
        format != Format::Project || !arguments.is_final,
        "A project file holds everyone's answers, so it cannot be written with --final."
    );
    output::check(path, arguments.inputs.paths.iter())?;
    let project = inputs::read_to_keep(&arguments.inputs)?.project;
    let scope = if arguments.is_final {
        Scope::Final
    } else {
        Scope::Everyone
    };
    let export = export::write(&project, format, scope)?;
    for note in &export.notes {
        eprintln!("note: {note}");
    }
    output::write(path, &export.bytes)
}

fn format_of(path: &Path) -> Option<Format> {
    let name = path.to_string_lossy().to_lowercase();
    ([Format::Csv, Format::Xlsx, Format::Project].into_iter())
        .find(|format| name.ends_with(format.ending()))
}
