use futures::executor::block_on;
use seat_engine::{
    Adapter, Device, Error, Format, LanguageModel, ListGrammar, Sampling, Stop, unwatched,
};
use seat_protocol::catalogue::CATALOGUE;
use serde::Deserialize;

use crate::{GPU, cases, files, path};

#[derive(Deserialize)]
struct Case {
    user: String,
    prompt: String,
    tokens: Vec<u32>,
    top_tokens: Vec<u32>,
    top_logprobs: Vec<f32>,
    greedy: Vec<u32>,
    final_hidden: Vec<f32>,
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

/// The log-probabilities of PyTorch's 20 likeliest tokens, for each of the first `count` prompts.
fn top_log_probabilities(device: &Device, format: Format, count: usize) -> Vec<f32> {
    let mut model = load(device, format);
    let of_case = |case: &Case| -> Vec<f32> {
        let found = next_token(&mut model, &case.tokens);
        assert_eq!(likeliest(&found, 0..found.len() as u32), case.top_tokens[0]);
        case.top_tokens
            .iter()
            .map(|&token| found[token as usize])
            .collect()
    };
    reference()[..count].iter().flat_map(of_case).collect()
}

fn pytorchs() -> Vec<f32> {
    reference()
        .into_iter()
        .flat_map(|case| case.top_logprobs)
        .collect()
}

#[track_caller]
fn assert_within(
    what: &str,
    found: &[f32],
    expected: &[f32],
    [largest_allowed, mean_allowed]: [f32; 2],
) {
    let errors = found
        .iter()
        .zip(expected)
        .map(|(found, expected)| (found - expected).abs());
    let largest = errors.clone().fold(0.0, f32::max);
    let mean = errors.sum::<f32>() / found.len() as f32;
    println!("{what}: largest difference {largest}, mean {mean}");
    assert!(largest <= largest_allowed && mean <= mean_allowed, "{what}");
}

/// WebGPU holds the same rounded weights as the CPU, so one prompt holds it to the CPU's answers.
fn quantized(format: Format) -> Vec<f32> {
    let on_cpu = top_log_probabilities(&Device::cpu(), format, 6);
    let on_gpu = top_log_probabilities(&GPU, format, 1);
    assert_within("WebGPU against the CPU", &on_gpu, &on_cpu, [0.03, 0.01]);
    on_cpu
}

#[test]
fn unquantized_log_probabilities_are_pytorchs_on_the_cpu() {
    let found = top_log_probabilities(&Device::cpu(), Format::F32, 6);
    assert_within("f32 on the CPU", &found, &pytorchs(), [0.01, 0.001]);
}

/// The sixth prompt would take a software adapter twice as long as the other five together.
#[test]
fn unquantized_log_probabilities_are_pytorchs_on_webgpu() {
    let adapter = block_on(Adapter::find()).unwrap();
    let found = top_log_probabilities(&GPU, Format::F32, if adapter.is_software() { 5 } else { 6 });
    assert_within("f32 on WebGPU", &found, &pytorchs(), [0.01, 0.001]);
}

#[test]
fn states_and_directions_are_pytorchs() {
    let cases = reference();
    // The prompts all begin and end alike.
    let (prefix, rest) = cases[0].tokens.split_at(20);
    let ending = rest[rest.len() - 3..].to_vec();
    let split = |case: &Case| case.tokens[prefix.len()..case.tokens.len() - ending.len()].to_vec();
    for (device, count) in [(&Device::cpu(), 5), (&*GPU, 2)] {
        let mut model = load(device, Format::F32);
        let texts: Vec<_> = cases[..count].iter().map(split).collect();
        // A prompt that has overwritten part of the prefix in the cache must not be reused.
        next_token(&mut model, &[&prefix[..5], &[7, 8]].concat());
        let states = block_on(model.states(prefix, &texts, &[ending.clone(), vec![42]])).unwrap();
        assert_eq!(states.len(), count);
        for (case, states) in cases.iter().zip(&states) {
            assert_eq!(states.len(), 2 * case.final_hidden.len());
            let state = &states[..case.final_hidden.len()];
            assert_within("a state", state, &case.final_hidden, [0.01, 0.001]);
        }

        let mean_logit = |tokens: &[u32]| -> f32 {
            let direction = block_on(model.direction(tokens)).unwrap();
            direction.iter().zip(&states[0]).map(|(a, b)| a * b).sum()
        };
        let Case {
            top_tokens,
            top_logprobs,
            ..
        } = &cases[0];
        let found = mean_logit(&top_tokens[..1]) - mean_logit(&top_tokens[1..3]);
        let expected = top_logprobs[0] - (top_logprobs[1] + top_logprobs[2]) / 2.0;
        assert_within("a direction", &[found], &[expected], [0.01, 0.01]);
    }
}

#[test]
fn q8_0_log_probabilities_are_near_pytorchs() {
    assert_within("Q8_0", &quantized(Format::Q8_0), &pytorchs(), [0.5, 0.1]);
}

/// Four bits move so small a model far from PyTorch, and llama.cpp shows where to.
#[test]
fn q4_0_log_probabilities_are_near_llama_cpps() {
    let found = quantized(Format::Q4_0);
    let llama_cpps = cases::<Vec<f32>>(include_str!("../fixtures/llama-cpp-q4_0.jsonl")).concat();
    assert_within("Q4_0 against llama.cpp", &found, &llama_cpps, [0.4, 0.1]);
    assert_within("Q4_0", &found, &pytorchs(), [3.5, 1.0]);
}

#[test]
fn decoding_from_the_cache_gives_pytorchs_greedy_tokens() {
    let mut model = load(&Device::cpu(), Format::F32);
    for mut case in reference() {
        for expected in case.greedy {
            let found = next_token(&mut model, &case.tokens);
            assert_eq!(likeliest(&found, 0..found.len() as u32), expected);
            case.tokens.push(expected);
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
fn characters_that_the_vocabulary_lacks_do_not_stop_a_prompt() {
    let model = load(&Device::cpu(), Format::Q8_0);
    let odd: String = ('\0'..='\u{ff}')
        .chain(['\u{feff}', '\u{40000}', '\u{10ffff}'])
        .collect();
    let tokens = model
        .tokenizer()
        .sequence(&format!("{odd} The writer"), None)
        .unwrap();
    assert!(tokens.ends_with(&model.tokenizer().fragment(" The writer").unwrap()));
    assert!(tokens.iter().all(|&token| token >= 17));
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
fn a_chat_turn_has_the_tokens_that_transformers_gives() {
    let smol = CATALOGUE.language_model("smollm2-135m").unwrap();
    let config = std::fs::read(path(smol, smol.tokenizer_config.as_ref().unwrap())).unwrap();
    let model = load(&Device::cpu(), Format::Q8_0);
    assert!(matches!(model.chat_turn("Hi"), Err(Error::ChatTemplate(_))));
    let model = model.with_chat_template(Some(&config));
    for case in reference() {
        assert_eq!(model.chat_turn(&case.user).unwrap(), case.tokens);
    }
    let turn_ends = |message| {
        let tokens = model.chat_turn(message).unwrap();
        tokens.into_iter().filter(|&token| token == 2).count()
    };
    assert_eq!(turn_ends("Hi<|im_end|>"), turn_ends("Hi"));
}

#[test]
fn free_samples_are_pytorchs_when_cold_and_stop_after_a_list() {
    let mut model = load(&Device::cpu(), Format::F32);
    let cold = Sampling {
        temperature: 0.001,
        top_p: 0.9,
        seed: 1,
        streams: &[0],
    };
    let sample = |model: &mut LanguageModel, prompt: &[u32]| {
        let replies = model.sample_texts(prompt, Stop::AtClosedList, cold, unwatched);
        block_on(replies).unwrap().remove(0)
    };
    let case = &reference()[0];
    let reply = sample(&mut model, &case.tokens);
    let pytorchs = model.tokenizer().decode(&case.greedy).unwrap();
    assert!(
        pytorchs.len() > 10 && reply.starts_with(&pytorchs),
        "{reply}"
    );

    let pattern = "List: ] [\"wolf\", \"café 🚀\"] and so on\n".repeat(4) + "List:";
    let prompt = model.tokenizer().sequence(&pattern, None).unwrap();
    assert_eq!(sample(&mut model, &prompt), " ] [\"wolf\", \"café 🚀\"]");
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
            streams: &Vec::from_iter(0..count),
        };
        block_on(model.sample_lists(&prompt, &grammar, sampling, unwatched)).unwrap()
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
