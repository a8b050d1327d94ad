//! A paragraph for a paper's methods section. It states only what the report and its record say.

use seat_core::{
    Level, Project,
    method::{Setting, Templates},
    study::Record,
};
use seat_formats::wording::count_of;

use super::wording::listing;
use crate::{
    BOOTSTRAP_RESAMPLES, Baseline, FEWEST_TEXTS, Method, Report, Rules, SIGN_FLIPS, SIGNIFICANCE,
    TEST_NAME,
};

pub fn paragraph(report: &Report, project: &Project) -> String {
    let mut sentences = data(report, project);
    sentences.push(settings(report));
    match &report.record {
        Some(record) => sentences.extend(run(record, report)),
        None => sentences.push(format!(
            "The replies came from a file with no record of its run, so the model, its \
             quantization, the decoding, the prompts and the annotations that they showed are \
             unknown. The file has {}.",
            seeds(report)
        )),
    }
    sentences.extend(scoring(report));
    sentences.extend(baselines(report));
    sentences.extend(report.remarks().into_iter().chain(report.warnings()));
    sentences.join(" ")
}

fn data(report: &Report, project: &Project) -> Vec<String> {
    let level = match report.level {
        Level::Categories => "value categories",
        Level::Fine => "fine-grained values",
    };
    let mut sentences = vec![format!(
        "Following “Taking a SEAT” (Dobrinoiu et al., arXiv 2510.01976), we scored predictions of \
         the values that {} gave {}, out of {} {level}.",
        count_of(report.annotators.len(), "annotator"),
        count_of(report.texts, "text"),
        report.labels,
    )];
    let is_a_model = |id| (project.annotators().get(id)).is_some_and(|one| one.model_labelled);
    let models = report.annotators.iter().filter(|one| is_a_model(one.id));
    let names = listing(models.map(|one| &one.name));
    if !names.is_empty() {
        sentences.push(format!("The annotations of {names} are model-labelled."));
    }
    sentences
}

fn settings(report: &Report) -> String {
    let all = Vec::from_iter(report.rows.iter().filter_map(|row| row.method.setting()));
    let (published, added): (Vec<Setting>, Vec<Setting>) =
        all.iter().partition(|one| Setting::ALL.contains(one));
    let published = match published.len() {
        count if count == Setting::ALL.len() => vec![format!("the paper's {count}")],
        _ => published.iter().map(Setting::to_string).collect(),
    };
    let names = published.into_iter();
    let names = listing(names.chain(added.iter().map(Setting::to_string)));
    let verb = if all.len() == 1 { " was" } else { "s were" };
    let mut sentence = format!("The setting{verb} {names}.");
    let meanings = [
        ("-values", "shows only the examples' value labels"),
        (
            "-novalues",
            "shows all four dimensions without value labels",
        ),
        (
            "+values",
            "adds the examples' value labels to one dimension",
        ),
    ];
    for (ending, meaning) in meanings {
        if added.iter().any(|one| one.to_string().ends_with(ending)) {
            sentence += &format!(" A setting ending in “{ending}” {meaning}.");
        }
    }
    sentence
}

fn run(record: &Record, report: &Report) -> Vec<String> {
    let Record { design, model, .. } = record;
    let form = match design.decoding.chat_template {
        true => "as a user's turn in its chat template",
        false => "as a plain completion, with no chat template",
    };
    let decoding = match design.decoding.constrained {
        true => "constrained to a list of distinct labels",
        false => "unconstrained, until the first list closed or for at most 256 tokens",
    };
    let templates = match &design.templates {
        own if *own == Templates::published() => "SEAT Lens's wording of the paper's templates",
        own if *own == Templates::repeating() => {
            "SEAT Lens's templates for small models, which repeat the text after the examples"
        }
        _ => "edited templates, which the replies file records",
    };
    let mut sentences = vec![
        format!(
            "SEAT Lens {} ran {} (weights' SHA-256 {}) in {}.",
            record.version, model.name, model.sha256, model.quantization
        ),
        format!("Prompts followed {templates}, and the model read each {form}."),
        format!(
            "With {}, one reply per seed was sampled at temperature {} and top-p {}, {decoding}.",
            seeds(report),
            record.temperature,
            record.top_p
        ),
    ];
    if design.settings.contains(&Setting::ZERO_SHOT) && design.annotators.len() > 1 {
        sentences.push("All annotators shared the zero-shot replies.".to_owned());
    }
    if design.settings.iter().any(|one| one.neighbours() > 0) {
        sentences.push(format!(
            "FS-k showed up to k − 1 examples: the annotator's nearest other texts, by the cosine \
             of {} embeddings (SHA-256 {}).",
            model.embedder.published_name(),
            model.embedder_sha256
        ));
    }
    if let Some(limit) = design.text_limit {
        let texts = count_of(limit, "labelled text");
        sentences.push(format!(
            "The run was limited to {texts}, from the start of the data."
        ));
    }
    sentences.push(format!(
        "The annotations that the run saw have the hash {} (XXH64).",
        record.data_hash
    ));
    sentences
}

fn seeds(report: &Report) -> String {
    let count = count_of(report.seeds.len(), "seed");
    format!("{count} ({})", listing(&report.seeds))
}

fn scoring(report: &Report) -> Vec<String> {
    let rules = match report.rules {
        Rules::Default => "A reply voted once for each label in its first list, and items that \
                           are no label were dropped."
            .to_owned(),
        Rules::Published => "As in the paper, every item in a reply's first list was a vote, \
                             repeats and items that are no label included."
            .to_owned(),
    };
    let votes = count_of(report.votes_needed, "vote");
    let planned = (report.record.as_ref()).map(|record| record.design.votes_needed);
    let change = (planned.filter(|&planned| planned != report.votes_needed))
        .map(|planned| format!(" (the run was planned with {planned})"));
    let statistics = if report.texts < FEWEST_TEXTS {
        format!("With fewer than {FEWEST_TEXTS} texts, we give no intervals and no tests.")
    } else {
        format!(
            "Intervals are 95% percentile bootstrap intervals over texts ({BOOTSTRAP_RESAMPLES} \
             resamples). Each setting was compared with the best, for each annotator and for their \
             mean, by a {TEST_NAME} ({SIGN_FLIPS} flips, α = {SIGNIFICANCE}); settings, baselines \
             and contrasts between settings were corrected as separate families."
        )
    };
    vec![
        rules,
        format!(
            "A label was predicted if it had at least {votes}{}.",
            change.unwrap_or_default()
        ),
        "The score is text F1: the mean of each text's F1, which is 1 when both sets are empty \
         (the paper's “average micro F1”)."
            .to_owned(),
        statistics,
    ]
}

fn baselines(report: &Report) -> Option<String> {
    let lens = format!(
        "Lens (a small model fitted to each annotator, on texts as read by {})",
        report.lens_readers
    );
    let describe = |method| match method {
        Method::Baseline(Baseline::BaseRate) => {
            Some("the annotator's base rate (their usual labels, whatever the text)")
        }
        Method::Baseline(Baseline::Neighbours) => Some("a vote among their nine nearest texts"),
        Method::Baseline(Baseline::Lens) => Some(&*lens),
        Method::Setting(_) => None,
    };
    let names = listing(report.rows.iter().filter_map(|row| describe(row.method)));
    (!names.is_empty())
        .then(|| format!("For comparison we scored {names}, leaving out the text to be predicted."))
}
