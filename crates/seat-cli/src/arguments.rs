//! The command line.

use std::{fmt, path::PathBuf};

use anyhow::{Result, ensure};
use clap::{
    Args, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use seat_core::{AnnotatorId, EmbedderChoice, Layer, Level, Project, method::Setting};
use seat_learn::{Inputs, Query};
use seat_protocol::{DeviceChoice, Quantization, catalogue::DEFAULT_LANGUAGE_MODEL};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// Predicts the human values that each person reads in short texts.
#[derive(Parser)]
#[command(name = "seat", version)]
pub enum Command {
    /// Pool files, and write their answers in another format
    Convert(crate::convert::Convert),
    /// Measure how far the annotators agree
    Agreement(crate::agreement::Agreement),
    /// Score a method: each labelled text is predicted from that person's other texts
    Evaluate(Evaluate),
    /// Predict the labels that a person would give, as CSV
    Predict(Predict),
    /// Score Lens after learning from more and more texts
    Curve(Curve),
    /// Run the paper's study, and keep every reply
    Study(crate::study::Study),
    /// Score a study's replies, as in the paper's Table 3
    Score(crate::score::Score),
}

#[derive(Args)]
pub struct Evaluate {
    #[command(flatten)]
    pub common: Common,
    /// Also score without each of Lens's inputs
    #[arg(long)]
    pub ablation: bool,
    /// Also score answers that were given with a suggestion on screen
    #[arg(long)]
    pub count_assisted: bool,
    /// Print JSON, with every prediction
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    pub common: Common,
    /// The texts to predict, in any input format [default: all texts of INPUT]
    #[arg(long, value_name = "FILE")]
    pub texts: Option<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Curve {
    #[command(flatten)]
    pub common: Common,
    /// The numbers of labelled texts to learn from
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "0,5,10,20,50,100,200,500"
    )]
    pub sizes: Vec<usize>,
    /// How often to draw them
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    pub draws: u16,
    /// Score the texts with these ids, one on each line [default: another fifth in each draw]
    #[arg(long, value_name = "FILE")]
    pub test_ids: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub inputs: crate::sources::Sources,
    /// Whose labels to predict. It may be repeated [default: everyone]
    #[arg(long = "annotator", value_name = "NAME")]
    pub annotators: Vec<String>,
    /// lens, lens-team, base-rate, or a setting of the paper, such as ZS or FS-10-all
    #[arg(long, default_value = "lens", value_parser = method)]
    pub method: Method,
    /// The layer to predict
    #[arg(long, default_value = "values", value_parser = one_of::<Layer>(&["values", "sentiment", "emotions", "topics"]))]
    pub layer: Layer,
    /// Labels without a parent, or those without members
    #[arg(long, default_value = "categories", value_parser = one_of::<Level>(&["categories", "fine"]))]
    pub level: Level,
    #[command(flatten)]
    pub model: ModelOptions,
    /// Keep the models' readings here, so that a later run need not read the same texts again
    #[arg(long, value_name = "FOLDER")]
    pub readings: Option<PathBuf>,
}

#[derive(Args)]
pub struct ModelOptions {
    /// A catalogue name, a GGUF file, a model's folder, or `none` for MiniLM alone
    #[arg(long = "model", value_name = "MODEL", default_value = DEFAULT_LANGUAGE_MODEL)]
    pub name: String,
    /// How the language model's weights are held, unless they come quantized
    #[arg(long, default_value = "q8_0", value_parser = one_of::<Quantization>(&["q8_0", "q4_0", "f32"]))]
    pub quantization: Quantization,
    /// Which MiniLM reads the texts [default: the project's choice, or else english]
    #[arg(long, value_parser = one_of::<EmbedderChoice>(&["english", "multilingual"]))]
    pub embedder: Option<EmbedderChoice>,
    /// Where the models run
    #[arg(long, default_value = "auto", value_parser = one_of::<DeviceChoice>(&["auto", "gpu", "cpu"]))]
    pub device: DeviceChoice,
}

impl ModelOptions {
    pub fn embedder_for(&self, project: &Project) -> EmbedderChoice {
        self.embedder.unwrap_or(project.embedder())
    }
}

impl Common {
    pub fn query(&self, annotator: AnnotatorId, method: seat_learn::Method) -> Query {
        Query {
            annotator,
            layer: self.layer,
            level: self.level,
            method,
            inputs: Inputs::ALL,
            scores_assisted: false,
        }
    }

    /// The language model, or `none` where none runs.
    pub fn model_in_use(&self) -> &str {
        if self.method.is_base_rate() {
            NO_MODEL
        } else {
            &self.model.name
        }
    }

    pub fn describe_method(&self, project: &Project) -> String {
        let embedder = self.model.embedder_for(project);
        match (self.method, &*self.model.name) {
            (method, _) if method.is_base_rate() => method.to_string(),
            (method, NO_MODEL) => format!("{method} with {} alone", embedder.title()),
            (method, model) if embedder.is_english() => format!("{method} with {model}"),
            (method, model) => format!("{method} with {model} and {}", embedder.title()),
        }
    }

    pub fn describe_labels(&self) -> String {
        match self.level {
            Level::Categories => self.layer.to_string(),
            Level::Fine => format!("fine {}", self.layer),
        }
    }

    pub fn check_paper_method(&self) -> Result<()> {
        let method = self.method;
        ensure!(
            self.model.name != NO_MODEL,
            "{method} prompts a language model, so it cannot run with --model none."
        );
        ensure!(
            self.layer == Layer::Values && self.level == Level::Categories,
            "{method} predicts value categories only. Other layers and levels need --method lens."
        );
        Ok(())
    }
}

pub const NO_MODEL: &str = "none";

#[derive(Clone, Copy)]
pub enum Method {
    Learned(seat_learn::Method),
    Paper(Setting),
}

impl Method {
    pub fn is_base_rate(self) -> bool {
        matches!(self, Self::Learned(seat_learn::Method::BaseRate))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Learned(method) => formatter.write_str(method.name()),
            Self::Paper(setting) => setting.fmt(formatter),
        }
    }
}

fn method(name: &str) -> Result<Method, &'static str> {
    let learned = seat_learn::Method::ALL.map(Method::Learned).into_iter();
    (learned.chain(Setting::every().map(Method::Paper)))
        .find(|method| method.to_string().eq_ignore_ascii_case(name))
        .ok_or("choose lens, lens-team, base-rate, or a setting such as ZS, OS-S or FS-10-all")
}

/// Takes an enum by the names that it has in JSON.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    let parse =
        |name: String| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) };
    PossibleValuesParser::new(names).try_map(parse)
}
