//! Whether records and replies are of one run.

use seat_core::study::{Record, Trial};

/// The conditions in which two runs differ. Their settings are no condition.
pub fn differences(record: &Record, other: &Record) -> Vec<&'static str> {
    let (ours, theirs) = (&record.design, &other.design);
    let weights = |Record { model, .. }: &Record| {
        [&model.sha256, &model.quantization, &model.embedder_sha256].map(String::clone)
    };
    let sampling = |record: &Record| (record.temperature, record.top_p);
    let comparisons = [
        ("model", weights(record) == weights(other)),
        ("templates", ours.templates == theirs.templates),
        ("decoding", ours.decoding == theirs.decoding),
        ("sampling", sampling(record) == sampling(other)),
        ("seeds", ours.seeds == theirs.seeds),
        ("votes", ours.votes_needed == theirs.votes_needed),
        ("level", ours.level == theirs.level),
        ("number of texts", ours.text_limit == theirs.text_limit),
        ("annotators", ours.annotators == theirs.annotators),
        ("annotations", record.data_hash == other.data_hash),
        ("version of SEAT Lens", record.version == other.version),
    ];
    let differing = comparisons.into_iter().filter(|(_, is_same)| !is_same);
    differing.map(|(what, _)| what).collect()
}

/// Runs of other settings under the same conditions make one study. Otherwise this names the
/// first thing in which they differ.
pub fn merge(record: &mut Record, other: &Record) -> Result<(), &'static str> {
    if let Some(&what) = differences(record, other).first() {
        return Err(what);
    }
    for setting in &other.design.settings {
        if !record.design.settings.contains(setting) {
            record.design.settings.push(*setting);
        }
    }
    Ok(())
}

/// What of a trial the record does not cover, and in which of its replies.
pub fn unplanned(Record { design, .. }: &Record, trial: &Trial) -> Option<(&'static str, usize)> {
    if !design.settings.contains(&trial.key.setting) {
        return Some(("setting", 0));
    }
    if !design.annotators.contains(&trial.key.annotator) {
        return Some(("annotator", 0));
    }
    let stray = (trial.replies.iter()).position(|reply| !design.seeds.contains(&reply.seed))?;
    Some(("seed", stray))
}
