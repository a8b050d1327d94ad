//! Times a study's way of drawing five replies against drawing each alone to 256 tokens.
//!
//! `./dev bench replies FILE [MODEL] [cpu|gpu]` takes its prompts from a plain replies file, and
//! the paper's value categories for constrained decoding. It prints a line of JSON.

use std::collections::HashSet;
use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use seat_core::method::{TEMPERATURE, TOP_P};
use seat_core::{Codebook, Layer, PromptHash, Stamps, Timestamp};
use seat_engine::checkpoint::Safetensors;
use seat_engine::{Adapter, Device, Format, LanguageModel, ListGrammar, Sampling, Stop, unwatched};
use seat_protocol::catalogue::{CATALOGUE, DEFAULT_LANGUAGE_MODEL, ModelFile};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const STREAMS: [u32; 5] = [0, 1, 2, 3, 4];

fn main() -> Result<()> {
    futures::executor::block_on(run())
}

async fn run() -> Result<()> {
    let word = |index| std::env::args().nth(index);
    let file = fs::read_to_string(word(1).ok_or("name a replies file")?)?;
    let device = match word(3).as_deref() {
        Some("gpu") => Adapter::find().await?.open().await?,
        _ => Device::cpu(),
    };
    let mut model = load(
        word(2).as_deref().unwrap_or(DEFAULT_LANGUAGE_MODEL),
        &device,
    )
    .await?;
    let codebook = Codebook::paper(&mut Stamps::new(0, Timestamp(0)));
    let labels = (codebook.categories(Layer::Values)).map(|(_, label)| label.name.clone());
    let grammar = ListGrammar::new(&Vec::from_iter(labels), |piece| {
        model.tokenizer().fragment(piece)
    })?;

    let (mut alone, mut free, mut constrained) = (0.0, 0.0, 0.0);
    let (mut prompts, mut seen) = (0, HashSet::new());
    for line in file.lines() {
        let line: Value = serde_json::from_str(line)?;
        let Some(prompt) = line["prompt"].as_str() else {
            continue;
        };
        let tokens = model.tokenizer().sequence(prompt, None)?;
        let five = Sampling {
            temperature: TEMPERATURE,
            top_p: TOP_P,
            seed: PromptHash::of(prompt).0,
            streams: &STREAMS,
        };
        let one = Sampling {
            streams: &STREAMS[..1],
            ..five
        };
        prompts += 1;

        // Every such reply is the same work, so one stands for the five.
        let start = afresh(&mut model);
        (model.sample_texts(&tokens, Stop::After(256), one, unwatched)).await?;
        alone += start.elapsed().as_secs_f64() * STREAMS.len() as f64;

        if seen.insert(five.seed) {
            let start = afresh(&mut model);
            (model.sample_texts(&tokens, Stop::AtClosedList, five, unwatched)).await?;
            free += start.elapsed().as_secs_f64();
            let start = afresh(&mut model);
            (model.sample_lists(&tokens, &grammar, five, unwatched)).await?;
            constrained += start.elapsed().as_secs_f64();
        }
    }
    let figures = json!({
        "prompts": prompts,
        "seconds": {"each_alone": alone, "free": free, "constrained": constrained},
        "times_faster": {"free": alone / free, "constrained": alone / constrained},
    });
    println!("{figures}");
    Ok(())
}

fn afresh(model: &mut LanguageModel) -> Instant {
    model.forget();
    Instant::now()
}

async fn load(name: &str, device: &Device) -> Result<LanguageModel> {
    let model = (CATALOGUE.language_model(name)).ok_or("that model is not in the catalogue")?;
    let folder = std::env::var("SEAT_MODELS_DIR")?;
    let path = |file: &ModelFile| Path::new(&folder).join(model.path(file));
    let read = |file: &Option<ModelFile>| {
        file.as_ref()
            .map_or(Ok(Vec::new()), |file| fs::read(path(file)))
    };
    let (config, tokenizer) = (read(&model.config)?, read(&model.tokenizer)?);
    let weights = File::open(path(&model.weights))?;
    let weights = &mut Safetensors::open(weights, model.weights.bytes).await?;
    Ok(LanguageModel::load(device, &config, &tokenizer, weights, Format::Q8_0).await?)
}
