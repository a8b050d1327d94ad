//! The readings that Lens learns from.

use seat_core::reading::{PREAMBLE, Passage, Reader, Reading, STEMS, TOKEN_LIMIT, Vector};
use seat_engine::{LanguageModel, Precision, unwatched};
use seat_protocol::Stage;

use crate::models::Models;
use crate::reporter::Reporter;
use crate::{Host, Result};

/// Reads the next few of the passages after the first `done`: about a second's work, so that
/// results arrive steadily and a newer job can go first.
pub async fn read(
    reader: Reader,
    passages: &[Passage],
    done: usize,
    models: &mut Models,
    reporter: &Reporter<'_, impl Host>,
) -> Result<Vec<Reading>> {
    let at_once = match (reader, models.on_gpu) {
        (Reader::Llama, false) => 4,
        (Reader::Llama, true) | (Reader::MiniLm, false) => 32,
        (Reader::MiniLm, true) => 256,
    };
    let batch = &passages[done..passages.len().min(done + at_once)];
    let report = reporter.progress(&Stage::Reading, done as f64, passages.len() as f64);
    let vectors = match reader {
        Reader::MiniLm => {
            let embedder = models.embedder(reporter).await?;
            report.await?;
            let words: Vec<&str> = batch.iter().map(Passage::words).collect();
            embedder.embed(&words, Precision::Quick, unwatched).await?
        }
        Reader::Llama => {
            let model = models.language_model(reporter).await?;
            report.await?;
            read_with_llama(model, batch).await?
        }
    };
    let reading = |(passage, vector): (&Passage, Vec<f32>)| Reading {
        passage: passage.id(),
        vector: Vector::new(&vector),
    };
    Ok(batch.iter().zip(vectors).map(reading).collect())
}

async fn read_with_llama(
    model: &mut LanguageModel,
    passages: &[Passage],
) -> seat_engine::Result<Vec<Vec<f32>>> {
    let tokenizer = model.tokenizer();
    let preamble = tokenizer.sequence(PREAMBLE, None)?;
    let stems = STEMS.iter().map(|stem| tokenizer.fragment(stem));
    let stems = stems.collect::<seat_engine::Result<Vec<_>>>()?;

    let mut vectors = Vec::with_capacity(passages.len());
    let is_text = |passage: &Passage| matches!(passage, Passage::Text(_));
    for alike in passages.chunk_by(|a, b| is_text(a) && is_text(b)) {
        let tokens = |passage: &Passage| {
            let mut tokens = model.tokenizer().fragment(&passage.for_llama())?;
            tokens.truncate(TOKEN_LIMIT);
            Ok(tokens)
        };
        let tokens = alike
            .iter()
            .map(tokens)
            .collect::<seat_engine::Result<Vec<_>>>()?;
        if is_text(&alike[0]) {
            vectors.extend(model.states(&preamble, &tokens, &stems).await?);
        } else {
            vectors.push(model.direction(&tokens[0]).await?);
        }
    }
    Ok(vectors)
}
