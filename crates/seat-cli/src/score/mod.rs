//! `seat score`

mod arguments;
mod json;
mod text;

use std::{
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
pub use arguments::Score;
use seat_core::{Layer, Project};
use seat_learn::{Focus, Lens};
use seat_study::{
    Baseline, Replies, RepliesNote, RepliesReader, Scored,
    export::{Export, Results},
};

use crate::{engine::Engine, inputs, readings, tables::print};

pub fn run(arguments: &Score) -> Result<()> {
    let project = inputs::read(&arguments.inputs)?.project;
    let Replies { record, trials, .. } = read(&project, &arguments.replies)?;
    if record.is_none() {
        eprintln!(
            "note: The replies have no record of their run, so nothing confirms that they are of these texts, in this order."
        );
    }
    let mut scored = Scored::new(&project, record.as_ref(), &trials, arguments.options())?;
    let mut lens = Lens::new(project);
    add_baselines(&mut scored, &mut lens, arguments)?;
    let report = scored.report();
    (report.remarks().iter()).for_each(|remark| eprintln!("note: {remark}"));
    (report.warnings().iter()).for_each(|warning| eprintln!("warning: {warning}"));
    if let Some(folder) = &arguments.export {
        let results = Results {
            project: lens.project(),
            trials: &trials,
            scored: &scored,
            report: &report,
        };
        export(&results, folder, arguments).with_context(|| folder.display().to_string())?;
    }
    print(&if arguments.json {
        json::write(&report, arguments.baselines)?
    } else {
        text::write(&report)
    })
}

fn read(project: &Project, paths: &[PathBuf]) -> Result<Replies> {
    let mut reader = RepliesReader::new(project);
    for path in paths {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| name.clone())?;
        reader.read(&name, BufReader::new(file))?;
    }
    let replies = reader.finish(project)?;
    // The report warns of a stale run.
    for note in (replies.notes.iter()).filter(|&note| *note != RepliesNote::Stale) {
        eprintln!("note: {note}");
    }
    Ok(replies)
}

fn export(results: &Results, folder: &Path, arguments: &Score) -> Result<()> {
    // The user has the replies, and a file of that name may be another run's hours of work.
    let mut exports = Export::offered_by(results.report);
    exports.retain(|&export| export != Export::Replies);
    for name in exports.iter().map(|export| export.file_name()) {
        let read = arguments.inputs.paths.iter().chain(&arguments.replies);
        ensure!(
            !inputs::is_among(&folder.join(&name), read),
            "{name} is also an input, and the export would replace it. Name another folder."
        );
    }
    fs::create_dir_all(folder)?;
    for &export in &exports {
        fs::write(folder.join(export.file_name()), results.file(export))?;
    }
    eprintln!(
        "note: Wrote {} files to {}.",
        exports.len(),
        folder.display()
    );
    Ok(())
}

fn add_baselines(scored: &mut Scored, lens: &mut Lens, arguments: &Score) -> Result<()> {
    let people = Vec::from_iter(scored.annotators().iter().map(|person| person.id));
    let (mut baselines, mut model) = (&[Baseline::BaseRate][..], None);
    if arguments.baselines {
        let focus = Focus {
            layers: vec![Layer::Values],
            annotators: people.clone(),
            ..Focus::default()
        };
        let engine = Engine::new(&arguments.model, lens.project())?;
        model = (engine.language_model.as_ref()).map(|local| local.model.name.clone());
        readings::read_for(lens, engine, &focus, arguments.readings.as_deref())?;
        baselines = &Baseline::ALL;
    }
    let mut guessed = Vec::new();
    for &baseline in baselines {
        let guess = |&person| {
            let query = baseline.query(person, scored.level(), model.is_some());
            Ok((person, baseline.guess(lens, &query)?.finish()))
        };
        guessed.push((baseline, people.iter().map(guess).collect::<Result<_>>()?));
    }
    let embedder = arguments.model.embedder_for(lens.project());
    scored.set_baselines(lens.project(), &guessed, embedder, model.as_deref());
    Ok(())
}
