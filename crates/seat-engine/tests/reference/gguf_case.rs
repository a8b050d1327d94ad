//! The files that `scripts/oracles/gguf_cases.py` describes, with llama.cpp's answers.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub header: String,
    tensors: Vec<Recipe>,
    pub text: String,
    pub tokens: Vec<u32>,
    pub chat_tokens: Vec<u32>,
    pub likeliest: Vec<(usize, f32)>,
}

#[derive(Deserialize)]
struct Recipe {
    bytes: usize,
    keep: String,
    add: String,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let lines = include_str!("../fixtures/gguf_cases.jsonl").lines();
        (lines.map(|line| serde_json::from_str(line).expect("a valid fixture"))).collect()
    }

    pub fn file(&self) -> Vec<u8> {
        let mut file = from_hex(&self.header);
        for (seed, recipe) in (0_u32..).zip(&self.tensors) {
            let (keep, add) = (from_hex(&recipe.keep), from_hex(&recipe.add));
            file.extend((0..recipe.bytes).map(|at| {
                let mixed = (at as u32 + (seed << 20)).wrapping_mul(0x9e37_79b1);
                let byte = ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77) >> 24) as u8;
                byte & keep[at % keep.len()] | add[at % add.len()]
            }));
            file.resize(file.len().next_multiple_of(32), 0);
        }
        file
    }
}

fn from_hex(digits: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).expect("hexadecimal digits");
    (0..digits.len()).step_by(2).map(byte).collect()
}
