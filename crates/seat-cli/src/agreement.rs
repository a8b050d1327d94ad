//! `seat agreement`

use anyhow::Result;
use clap::{Args, ValueEnum};
use seat_agreement::{Options, Section, Tables};
use seat_core::Level;
use seat_formats::sheet::Sheet;

use crate::{
    arguments::one_of,
    inputs,
    tables::{print, table},
};

#[derive(Args)]
pub struct Agreement {
    #[command(flatten)]
    inputs: crate::sources::Sources,
    /// Whom to compare. Repeat it for each person [default: everyone]
    #[arg(long = "annotator", value_name = "NAME")]
    annotators: Vec<String>,
    /// Compare labels by their categories, or as finely as they were given
    #[arg(long, default_value = "categories", value_parser = one_of::<Level>(&["categories", "fine"]))]
    level: Level,
    /// Also count answers that were given with a suggestion on screen
    #[arg(long)]
    count_assisted: bool,
    /// Put the paper's printed figures beside these, in text and LaTeX
    #[arg(long)]
    published: bool,
    /// What to print
    #[arg(long, default_value = "summary")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A row for each layer
    Summary,
    /// Also every variant, label and pair
    Full,
    Json,
    Csv,
    Latex,
}

pub fn run(arguments: &Agreement) -> Result<()> {
    let project = inputs::read(&arguments.inputs)?.project;
    let people = inputs::people(&project, &arguments.annotators)?;
    let everyone = project.annotators().ids();
    let options = Options {
        without: everyone.filter(|one| !people.contains(one)).collect(),
        level: arguments.level,
        counts_assisted: arguments.count_assisted,
    };
    let report = seat_agreement::measure(&project, &options).finish();
    let format = if arguments.json {
        Format::Json
    } else {
        arguments.format
    };
    let output = match format {
        Format::Json => serde_json::to_string_pretty(&report.to_json())?,
        Format::Csv => report.to_csv(),
        Format::Latex => report.tables().to_latex(arguments.published),
        Format::Summary | Format::Full => write(
            &report.tables(),
            arguments.published,
            format == Format::Full,
        ),
    };
    print(output.trim_end())
}

fn write(tables: &Tables, with_published: bool, is_full: bool) -> String {
    let Section { sheets, notes } = tables.summary(with_published);
    let mut parts = Vec::new();
    for sheet in sheets {
        parts.extend([columns(sheet), sheet.caption.clone()]);
    }
    parts.push(notes.join("\n"));
    for (layer, Section { sheets, notes }) in &tables.layers {
        parts.push(format!("{}: {}", layer.title(), notes.join(" ")));
        for sheet in sheets.iter().filter(|_| is_full) {
            parts.push(format!("{}\n{}", sheet.caption, columns(sheet)));
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn columns(sheet: &Sheet) -> String {
    let header = Vec::from_iter(sheet.header.iter().map(String::as_str));
    let rows = (sheet.rows.iter()).map(|row| row.iter().map(|cell| cell.text.clone()).collect());
    table(&header, rows)
}
