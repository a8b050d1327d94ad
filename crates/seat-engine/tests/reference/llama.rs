use futures::executor::block_on;
use seat_engine::{Device, Error, Format, LanguageModel, ListGrammar, Sampling, unwatched};
use seat_protocol::catalogue::CATALOGUE;
use serde::Deserialize;

use crate::{GPU, cases, files};

#[derive(Deserialize)]
struct Case {
    prompt: String,
    tokens: Vec<u32>,
    top_tokens: Vec<u32>,
    top_logprobs: Vec<f32>,
    greedy: Vec<u32>,
}

fn reference() -> Vec<Case> {
    cases(include_str!("../fixtures/smollm2-135m.jsonl"))
}

fn load(device: &Device, format: Format) -> LanguageModel {
    let model = CATALOGUE
        .language_model("smollm2-135m")
        .expect("a catalogue name");
    let (config, tokenizer, mut weights) = files(model);
    block_on(LanguageModel::load(
        device,
        &config,
        &tokenizer,
        &mut weights,
        format,
    ))
    .expect("it loads")
}

fn next_token(model: &mut LanguageModel, prompt: &[u32]) -> Vec<f32> {
    block_on(model.next_token(prompt, unwatched)).expect("a prompt that fits")
}

fn likeliest(log_probabilities: &[f32], among: impl Iterator<Item = u32>) -> u32 {
    let of = |token: &u32| log_probabilities[*token as usize];
    among
        .max_by(|a, b| of(a).total_cmp(&of(b)))
        .expect("some token")
}

/// Bounds the largest and the mean error over each prompt's 20 likeliest tokens. The CPU and
/// WebGPU hold the same rounded weights, so they must agree far more closely than that.
fn check_log_probabilities(format: Format, largest_allowed: f32, mean_allowed: f32) {
    let errors = [&Device::cpu(), &GPU].map(|device| {
        let mut model = load(device, format);
        let mut errors = Vec::new();
        for case in reference() {
            let found = next_token(&mut model, &case.tokens);
            assert_eq!(likeliest(&found, 0..found.len() as u32), case.top_tokens[0]);
            let expected = case.top_tokens.iter().zip(case.top_logprobs);
            errors.extend(expected.map(|(&token, expected)| found[token as usize] - expected));
        }
        let largest = errors
            .iter()
            .fold(0.0, |largest, error| error.abs().max(largest));
        let mean = errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
        println!("{format:?}: largest error {largest}, mean {mean}");
        assert!(largest <= largest_allowed && mean <= mean_allowed);
        errors
    });
    let apart = errors[0]
        .iter()
        .zip(&errors[1])
        .fold(0.0, |apart, (a, b)| (a - b).abs().max(apart));
    println!("{format:?}: the devices are {apart} apart");
    assert!(apart < 0.05);
}

#[test]
fn unquantized_log_probabilities_are_pytorchs() {
    check_log_probabilities(Format::F32, 0.01, 0.001);
}

#[test]
fn q8_0_log_probabilities_are_within_its_tolerance() {
    check_log_probabilities(Format::Q8_0, 0.5, 0.1);
}

#[test]
fn q4_0_log_probabilities_are_within_its_tolerance() {
    check_log_probabilities(Format::Q4_0, 4.0, 1.0);
}

#[test]
fn decoding_from_the_cache_gives_pytorchs_greedy_tokens() {
    for (device, count) in [(&Device::cpu(), 6), (&GPU, 1)] {
        let mut model = load(device, Format::F32);
        for Case {
            mut tokens, greedy, ..
        } in reference().into_iter().take(count)
        {
            for expected in greedy {
                let found = next_token(&mut model, &tokens);
                assert_eq!(likeliest(&found, 0..found.len() as u32), expected);
                tokens.push(expected);
            }
        }
    }
}

#[test]
fn tokens_are_pytorchs_and_users_text_yields_no_control_token() {
    let model = load(&Device::cpu(), Format::Q8_0);
    let tokenizer = model.tokenizer();
    for case in reference() {
        assert_eq!(tokenizer.template(&case.prompt).unwrap(), case.tokens);
        // SmolLM2's control tokens are its first 17.
        for tokens in [
            tokenizer.sequence(&case.prompt, None),
            tokenizer.fragment(&case.prompt),
        ] {
            assert!(tokens.unwrap().iter().all(|&token| token >= 17));
        }
    }
}

#[test]
fn a_shared_prefix_is_read_once_and_a_cancelled_prompt_leaves_no_trace() {
    let mut model = load(&Device::cpu(), Format::Q8_0);
    let [short, .., long] = &reference()[..] else {
        panic!("six cases")
    };
    let cancel = async |_| Err(Error::Cancelled);
    let from_nothing = next_token(&mut model, &short.tokens);

    // The watcher is asked between passes, and the long prompt takes three.
    assert!(matches!(
        block_on(model.next_token(&long.tokens, cancel)),
        Err(Error::Cancelled)
    ));
    assert_eq!(next_token(&mut model, &short.tokens), from_nothing);

    next_token(&mut model, &long.tokens);
    let other_ending = [&long.tokens[..360], &[504, 6535]].concat();
    let reused = block_on(model.next_token(&other_ending, cancel)).unwrap();
    model.forget();
    assert_eq!(next_token(&mut model, &other_ending), reused);
}

#[test]
fn samples_follow_the_prompt_the_seed_and_nothing_else() {
    let mut model = load(&Device::cpu(), Format::Q8_0);
    let labels = ["red apple", "green pear", "blue whale", "grey wolf"].map(String::from);
    let grammar = ListGrammar::new(&labels, |piece| model.tokenizer().fragment(piece)).unwrap();
    let mut sample = |prompt: &str, temperature, seed, count| {
        let prompt = model.tokenizer().sequence(prompt, None).unwrap();
        let sampling = Sampling {
            temperature,
            top_p: 1.0,
            seed,
        };
        block_on(model.sample_lists(&prompt, &grammar, sampling, count, unwatched)).unwrap()
    };

    let pattern = "List: [\"grey wolf\", \"red apple\", \"blue whale\"]\n".repeat(4) + "List:";
    assert_eq!(sample(&pattern, 0.3, 1, 5), [[3, 0, 2]; 5]);

    let open = "Some things, in any order: \"red apple\", \"green pear\", \"blue whale\", \"grey wolf\".\nList:";
    let seven = sample(open, 2.0, 1, 7);
    assert!(seven.iter().any(|list| *list != seven[0]), "{seven:?}");
    assert_eq!(
        sample(open, 2.0, 1, 2),
        seven[..2],
        "samples do not see each other"
    );
    assert_ne!(sample(open, 2.0, 2, 7), seven);
}
