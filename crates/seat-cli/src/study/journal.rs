//! The replies file of a run, which takes each trial as it arrives.

use std::{
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Result, bail, ensure};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use seat_core::{
    Project,
    study::{Record, Trial},
};
use seat_study::{differences, read_replies, write_trial};

pub struct Journal<'a> {
    file: File,
    is_gzipped: bool,
    project: &'a Project,
    /// Until the file holds it. One that adds settings to the file is written too.
    record: Option<&'a Record>,
}

impl<'a> Journal<'a> {
    /// Also gives the trials that the file holds. A file of anything but this run stays untouched.
    pub fn open(
        path: &Path,
        project: &'a Project,
        record: &'a Record,
    ) -> Result<(Self, Vec<Trial>)> {
        let mut file = (File::options().read(true).append(true).create(true)).open(path)?;
        // A cluster's file system may have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another run is writing it. Give each shard a file of its own");
        }
        let is_gzipped = (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (mut trials, mut is_recorded) = (Vec::new(), false);
        if !bytes.is_empty() {
            let whole = &bytes[..whole_length(&bytes, is_gzipped)];
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let replies = read_replies(project, &[(name, whole)]);
            let other = "it exists, and is not a run of this study. Choose another name";
            let Some((earlier, kept)) =
                (replies.ok()).and_then(|all| Some((all.record?, all.trials)))
            else {
                bail!(other);
            };
            let differences = differences(&earlier, record).join(", ");
            ensure!(
                differences.is_empty(),
                "it holds a run that differs in: {differences}. Choose another name"
            );
            file.set_len(whole.len() as u64)?;
            trials = kept;
            let recorded = &earlier.design.settings;
            is_recorded = (record.design.settings.iter()).all(|setting| recorded.contains(setting));
        }
        let journal = Self {
            file,
            is_gzipped,
            project,
            record: (!is_recorded).then_some(record),
        };
        Ok((journal, trials))
    }

    /// In one write, which as gzip is a whole member, so the file can be read at any moment.
    pub fn add(&mut self, trial: &Trial) -> io::Result<()> {
        let mut bytes = write_trial(self.project, trial, self.record.take());
        if self.is_gzipped {
            let mut member = GzEncoder::new(Vec::new(), Compression::default());
            member.write_all(&bytes)?;
            bytes = member.finish()?;
        }
        self.file.write_all(&bytes)
    }
}

/// Without the last write, if a full disk or a power cut left only a part of it.
fn whole_length(bytes: &[u8], is_gzipped: bool) -> usize {
    if !is_gzipped {
        return (bytes.iter().rposition(|&byte| byte == b'\n')).map_or(0, |end| end + 1);
    }
    let mut rest = bytes;
    loop {
        let mut member = GzDecoder::new(rest);
        match io::copy(&mut member, &mut io::sink()) {
            Ok(_) if !rest.is_empty() => rest = member.into_inner(),
            // Damage elsewhere is for the reader to refuse.
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return bytes.len(),
            _ => return bytes.len() - rest.len(),
        }
    }
}
