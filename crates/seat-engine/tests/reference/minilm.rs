use futures::executor::block_on;
use seat_core::EmbedderChoice;
use seat_engine::{Device, Embedder, Precision, unwatched};
use seat_protocol::catalogue::CATALOGUE;
use serde::Deserialize;

use crate::{GPU, cases, files};

#[derive(Deserialize)]
struct Case {
    text: String,
    tokens: Vec<u32>,
    embedding: Vec<f32>,
}

fn load(choice: EmbedderChoice, device: &Device) -> Embedder {
    let (config, tokenizer, mut weights) = files(CATALOGUE.embedder(choice));
    block_on(Embedder::load(
        device,
        &config,
        &tokenizer,
        &mut weights,
        choice.token_limit(),
    ))
    .expect("MiniLM loads")
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn tokens_and_embeddings_are_pytorchs() {
    assert_matches(
        EmbedderChoice::English,
        include_str!("../fixtures/minilm.jsonl"),
    );
}

#[test]
fn multilingual_tokens_and_embeddings_are_pytorchs() {
    assert_matches(
        EmbedderChoice::Multilingual,
        include_str!("../fixtures/multilingual.jsonl"),
    );
}

fn assert_matches(choice: EmbedderChoice, fixture: &str) {
    let cases: Vec<Case> = cases(fixture);
    let texts: Vec<&str> = cases.iter().map(|case| case.text.as_str()).collect();
    let both = [Precision::Quick, Precision::Full];
    for (device, precisions) in [(&Device::cpu(), &both[..]), (&GPU, &both[1..])] {
        let mut embedder = load(choice, device);
        let embed = |&precision| {
            block_on(embedder.embed(&texts, precision, unwatched)).expect("embeddings")
        };
        let embeddings = Vec::from_iter(precisions.iter().flat_map(embed));
        assert_eq!(embeddings.len(), precisions.len() * cases.len());
        for (case, embedding) in cases.iter().cycle().zip(embeddings) {
            assert_eq!(embedder.tokens(&case.text).expect("tokens"), case.tokens);
            let cosine = dot(&embedding, &case.embedding);
            assert!((cosine - 1.0).abs() < 1e-5, "{cosine} for {:?}", case.text);
        }
    }
}

#[test]
fn texts_without_words_get_an_embedding() {
    let embeddings = block_on(load(EmbedderChoice::English, &Device::cpu()).embed(
        &["", " \n\0\u{feff}"],
        Precision::Quick,
        unwatched,
    ))
    .unwrap();
    assert!((dot(&embeddings[0], &embeddings[1]) - 1.0).abs() < 1e-5);
}
