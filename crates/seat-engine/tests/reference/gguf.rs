//! Tiny GGUF files with Llama 3's features and every type of tensor, against llama.cpp.

use futures::executor::block_on;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seat_engine::checkpoint::Gguf;
use seat_engine::{Device, Format, LanguageModel, Result, unwatched};

use crate::{GPU, gguf_case::Case};

fn load(device: &Device, file: &[u8]) -> Result<LanguageModel> {
    let opened = block_on(Gguf::open(file, file.len() as u64))?;
    block_on(LanguageModel::load_gguf(device, opened, Format::F32))
}

#[test]
fn tokens_and_log_probabilities_are_llama_cpps() {
    for case in Case::all() {
        for device in [&Device::cpu(), &GPU] {
            let mut model = load(device, &case.file()).unwrap();
            assert_eq!(
                model.tokenizer().sequence(&case.text, None).unwrap(),
                case.tokens
            );
            assert_eq!(model.chat_turn("the end").unwrap(), case.chat_tokens);
            // The second time, only the last token is read, by the kernels for decoding.
            for _ in 0..2 {
                let found = block_on(model.next_token(&case.tokens, unwatched)).unwrap();
                let differences =
                    (case.likeliest.iter()).map(|&(token, theirs)| (found[token] - theirs).abs());
                let largest = differences.fold(0.0, f32::max);
                println!("GGUF against llama.cpp: {largest}");
                assert!(largest < 0.02 && case.likeliest.len() == 20, "{largest}");
            }
        }
    }
}

#[test]
fn a_file_that_cannot_be_run_is_refused_by_name() {
    let good = Case::all()[1].file();
    // Writes over what stands `skip` bytes after the first `marker`.
    let with = |marker: &str, skip: usize, bytes: &[u8]| {
        let at = good
            .windows(marker.len())
            .position(|here| here == marker.as_bytes());
        let mut file = good.clone();
        file[at.unwrap() + marker.len() + skip..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let huge = &(1_u64 << 60).to_le_bytes();
    for (file, cause) in [
        (b"<!doctype html>".to_vec(), "not a GGUF file"),
        (good[..900].to_vec(), "header is cut short"),
        (good[..good.len() - 64].to_vec(), "file is cut short"),
        (with("GGUF", 0, &[9]), "version 9"),
        (with("GGUF", 4, huge), "impossible count"),
        (
            with("general.architecture", 12, b"qwen2"),
            "architecture is qwen2",
        ),
        (with("tokenizer.ggml.tokens", 8, huge), "impossible count"),
        (with("tokenizer.ggml.pre", 12, b"tekken-v9"), "tekken-v9"),
        (with("token_embd.weight", 12, huge), "impossible shape"),
        (with("token_embd.weight", 17, &[1]), "file is cut short"),
        (with("token_embd.weight", 20, &[10]), "stored as Q2_K"),
        (with("llama.block_count", 4, &[1]), "more tensors"),
        (
            with("llama.block_count", 7, &[100]),
            "it has 22 tensors, and its 1677721602 layers need",
        ),
        (with("blk.1.attn_", 0, b"x"), "is missing"),
        (with("llama.attention.head_count", 4, &[0]), "heads"),
        (
            with("llama.rope.dimension_count", 4, &[64]),
            "partly rotated",
        ),
        (
            [&good[..good.len() - 4], &f32::NAN.to_le_bytes()].concat(),
            "not a number",
        ),
    ] {
        let message = load(&Device::cpu(), &file)
            .err()
            .map(|error| error.to_string());
        assert!(
            message
                .as_ref()
                .is_some_and(|message| message.contains(cause)),
            "{cause}: {message:?}"
        );
    }
}

#[test]
fn a_changed_byte_of_the_header_gives_an_error_or_a_whole_model() {
    let case = &Case::all()[1];
    let (good, header) = (case.file(), case.header.len() / 2);
    let config = ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    // The vocabulary lies between the sizes and the tensors.
    let places = prop_oneof![0..600_usize, 0..header, header - 1400..header];
    proptest!(config, |(place in places, byte: u8)| {
        let mut file = good.clone();
        file[place] = byte;
        if let Ok(mut model) = load(&Device::cpu(), &file)
            && let Ok(next) = block_on(model.next_token(&[1, 2], unwatched))
        {
            prop_assert!(next.iter().all(|value| value.is_finite()));
        }
    });
}
