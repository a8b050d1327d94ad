//! The files that a command reads, and the options that correct how they are read.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use seat_core::name;
use seat_formats::{Account, Choices, Pooled, Role};

const HEADING: &str = "Reading the input";
/// How many runs of lines are named for each reason to leave rows out.
const PLACES_SHOWN: usize = 10;

#[derive(Args, Clone)]
pub struct Sources {
    /// Project files, tables, workbooks, JSON, plain text, or other tools' exports
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// What a column holds: text, id, annotator, respondent, question, a layer such as `values`,
    /// one label of a layer such as `values-0/1`, labels, metadata or left-out. It may be repeated
    #[arg(long = "column", value_name = "NAME=ROLE", value_parser = column, help_heading = HEADING)]
    columns: Vec<(String, Role)>,
    /// Keep the columns that could identify people, as metadata
    #[arg(long, help_heading = HEADING)]
    keep_identifying: bool,
    /// Read an unknown label as another. It may be repeated
    #[arg(long = "label", value_name = "UNKNOWN=KNOWN", value_parser = pair, help_heading = HEADING)]
    labels: Vec<(String, String)>,
    /// Who labelled a file that names nobody, by its name without extension. It may be repeated
    #[arg(long, value_name = "FILE=NAME", value_parser = pair, help_heading = HEADING)]
    labelled_by: Vec<(String, String)>,
    /// Also read this sheet of a workbook. It may be repeated
    #[arg(long = "sheet", value_name = "NAME", help_heading = HEADING)]
    sheets: Vec<String>,
    /// Leave out this sheet of a workbook. It may be repeated
    #[arg(long = "skip-sheet", value_name = "NAME", help_heading = HEADING)]
    skipped_sheets: Vec<String>,
}

fn pair(argument: &str) -> Result<(String, String), String> {
    let (name, value) = argument.rsplit_once('=').ok_or("`=` is missing")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn column(argument: &str) -> Result<(String, Role), String> {
    let (name, role) = pair(argument)?;
    Ok((name, role.parse()?))
}

impl Sources {
    pub fn choices(&self) -> Choices {
        let skipped = self.skipped_sheets.iter().map(|name| (name, false));
        Choices {
            columns: self.columns.iter().cloned().collect(),
            sheets: (self.sheets.iter().map(|name| (name, true)).chain(skipped)).collect(),
            annotators: self.labelled_by.iter().cloned().collect(),
            labels: self.labels.iter().cloned().collect(),
            keeps_identifying: self.keep_identifying,
        }
    }

    /// A misspelt name would otherwise leave in a column that was meant to stay out.
    pub fn check_names(&self, accounts: &[Account], pooled: &Pooled) -> Result<()> {
        let firsts =
            |pairs: &'_ [(String, String)]| Vec::from_iter(pairs.iter().map(|pair| pair.0.clone()));
        let columns = accounts.iter().flat_map(|account| &account.columns);
        let sheets = accounts
            .iter()
            .filter_map(|one| Some(&one.sheet.as_ref()?.0));
        let unnamed = accounts.iter().filter_map(|one| one.annotator.as_ref());
        let unknown = pooled.unknown_labels.iter().map(|label| &label.name);
        let asked_columns = self.columns.iter().map(|(name, _)| name.clone());
        let checks: [(_, Vec<String>, Vec<&String>); 4] = [
            (
                "column",
                asked_columns.collect(),
                columns.map(|one| &one.name).collect(),
            ),
            (
                "sheet",
                [&self.sheets[..], &self.skipped_sheets].concat(),
                sheets.collect(),
            ),
            (
                "labelled file without annotators",
                firsts(&self.labelled_by),
                unnamed.collect(),
            ),
            ("unknown label", firsts(&self.labels), unknown.collect()),
        ];
        for (noun, asked, found) in checks {
            for name in asked {
                let is_found = found.iter().any(|one| name::fold(one) == name::fold(&name));
                ensure!(is_found, "The input has no {noun} named “{name}”.");
            }
        }
        Ok(())
    }

    /// What was left out, decided or could be corrected.
    pub fn report(&self, accounts: &[Account], pooled: &Pooled) {
        for account in accounts {
            let name = &account.name;
            match &account.rows {
                Some(tally) if tally.left_out.is_empty() => {}
                Some(tally) => {
                    eprintln!("note: {name}: {tally}.");
                    for (reason, places) in &tally.left_out {
                        eprintln!(
                            "  {} {reason} ({})",
                            places.count,
                            places.listed(PLACES_SHOWN)
                        );
                    }
                }
                None => eprintln!("note: {name} was left out. `--sheet` reads it too."),
            }
        }
        for note in &pooled.notes {
            eprintln!("note: {note}");
        }
        let chosen = self.choices().labels;
        for label in &pooled.unknown_labels {
            if let (Some(nearest), None) = (&label.nearest, chosen.get(&label.name)) {
                let name = &label.name;
                eprintln!("note: If “{name}” means “{nearest}”, say so with `--label`.");
            }
        }
    }
}
