//! A result that goes to the file named with `-o`, or else to standard output.

use std::{
    fs,
    io::{Write, stdout},
    path::Path,
};

use anyhow::{Context, Result, ensure};

use crate::inputs;

/// Before any time is spent on the result.
pub fn check(output: Option<&Path>, inputs: impl Iterator<Item = impl AsRef<Path>>) -> Result<()> {
    let Some(output) = output else {
        return Ok(());
    };
    let folder = std::path::absolute(output)?.parent().map(Path::to_owned);
    let can_be_made = folder.is_some_and(|folder| folder.is_dir()) && !output.is_dir();
    ensure!(
        can_be_made,
        "{} cannot be written: name a file in a folder that exists.",
        output.display()
    );
    ensure!(
        !inputs::is_among(output, inputs),
        "{} is also an input, and the result would replace it.",
        output.display()
    );
    Ok(())
}

pub fn write(output: Option<&Path>, bytes: &[u8]) -> Result<()> {
    match output {
        Some(path) => {
            fs::write(path, bytes).with_context(|| format!("{} cannot be written", path.display()))
        }
        None => Ok(stdout().write_all(bytes)?),
    }
}
