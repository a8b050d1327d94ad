//! Has the models read what Lens needs, and keeps their readings in a folder if asked to.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
};

use anyhow::{Context, Result};
use seat_core::{
    AnnotatorId, TextId,
    reading::{Passage, Reader, Reading},
};
use seat_learn::{Focus, Lens, Method, Target};
use seat_protocol::{Event, Job};

use crate::{arguments::Common, engine::Engine, progress::Progress};

pub fn read(
    lens: &mut Lens,
    arguments: &Common,
    method: Method,
    people: &[AnnotatorId],
    targets: &[TextId],
) -> Result<()> {
    if method == Method::BaseRate {
        return Ok(());
    }
    let engine = Engine::new(&arguments.model, lens.project())?;
    let focus = Focus {
        targets: targets.iter().copied().map(Target::Text).collect(),
        layers: vec![arguments.layer],
        annotators: people.to_vec(),
        whole_project: false,
    };
    read_for(lens, engine, &focus, arguments.readings.as_deref())
}

pub fn read_for(
    lens: &mut Lens,
    mut engine: Engine,
    focus: &Focus,
    folder: Option<&Path>,
) -> Result<()> {
    let models = [Some(engine.embedder.clone()), engine.language_model.clone()];
    for (reader, local) in Reader::ALL.into_iter().zip(models) {
        let Some(local) = local else { continue };
        let mut cache = None;
        if let Some(folder) = folder {
            let name = local.model.weights_key(reader, engine.choice.quantization);
            let path = folder.join(name.replace('/', "-") + ".jsonl");
            let (file, kept) = open_cache(&path, &lens.unread(reader, focus))
                .with_context(|| format!("Readings cannot be kept in {}", folder.display()))?;
            lens.add_readings(reader, kept);
            cache = Some(file);
        }
        let unread = lens.unread(reader, focus);
        if unread.is_empty() {
            continue;
        }
        local.download_if_missing()?;
        let doing = format!(
            "Reading {} texts and label descriptions with {}",
            unread.len(),
            local.model.title
        );
        let mut progress = Progress::start(&doing, unread.len());
        engine.run(
            Job::Read {
                reader,
                passages: unread,
            },
            |event| {
                if let Event::Read { readings, .. } = event {
                    if let Some(file) = &mut cache {
                        append(file, &readings).context("Readings cannot be kept")?;
                    }
                    progress.advance(readings.len());
                    lens.add_readings(reader, readings);
                }
                Ok(())
            },
        )?;
    }
    Ok(())
}

/// Takes only the wanted readings, so that a result does not depend on what else is kept. A line
/// that was cut short is passed over, and its passage read again.
fn open_cache(path: &Path, wanted: &[Passage]) -> Result<(File, Vec<Reading>)> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let wanted: HashSet<_> = wanted.iter().map(Passage::id).collect();
    let mut kept = Vec::new();
    for line in BufReader::new(&file).split(b'\n') {
        let reading = serde_json::from_slice::<Reading>(&line?).ok();
        kept.extend(reading.filter(|reading| wanted.contains(&reading.passage)));
    }
    Ok((file, kept))
}

/// One write that begins a new line, so that neither another run nor a killed one garbles it.
fn append(file: &mut File, readings: &[Reading]) -> Result<()> {
    let mut lines = Vec::new();
    for reading in readings {
        lines.push(b'\n');
        serde_json::to_writer(&mut lines, reading)?;
    }
    Ok(file.write_all(&lines)?)
}
