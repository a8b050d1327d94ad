//! What the engine makes of a GGUF file, for `scripts/oracles/compare_gguf.py`.
//!
//! `probe FILE [gpu]` reads a line of JSON for each text, with the `candidates` for its next token.

use std::error::Error;
use std::fs::File;

use seat_engine::checkpoint::Gguf;
use seat_engine::{Adapter, Device, Format, LanguageModel, unwatched};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Question {
    text: String,
    candidates: Vec<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    futures::executor::block_on(run())
}

async fn run() -> Result<(), Box<dyn Error>> {
    let file = File::open(std::env::args().nth(1).ok_or("name a GGUF file")?)?;
    let device = match std::env::args().nth(2).as_deref() {
        Some("gpu") => Adapter::find().await?.open().await?,
        _ => Device::cpu(),
    };
    let size = file.metadata()?.len();
    let mut model =
        LanguageModel::load_gguf(&device, Gguf::open(file, size).await?, Format::F32).await?;
    for line in std::io::stdin().lines() {
        let Question { text, candidates } = serde_json::from_str(&line?)?;
        let next = model
            .next_token(&model.chat_turn(&text)?, unwatched)
            .await?;
        let answer = json!({
            "tokens": model.tokenizer().sequence(&text, None)?,
            "chat_tokens": model.chat_turn(&text)?,
            "log_probabilities": Vec::from_iter(candidates.iter().map(|&token| next[token])),
        });
        println!("{answer}");
    }
    Ok(())
}
