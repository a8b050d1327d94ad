//! The tokenizer, the closing tokens and the chat template that a GGUF file carries.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::header::Header;
use crate::chat::ChatTemplate;
use crate::{Error, Result, Tokenizer};

/// The kinds of tokens that are matched whole.
const CONTROL: u32 = 3;
const USER_DEFINED: u32 = 4;

/// A file names one closing token, but Llama 3 has three.
const ENDINGS: [&str; 5] = [
    "<|eot_id|>",
    "<|eom_id|>",
    "<|end_of_text|>",
    "<|im_end|>",
    "<|endoftext|>",
];

const LLAMA_3_PIECES: &str = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+";

pub struct Vocabulary {
    pub tokenizer: Tokenizer,
    pub end_tokens: Vec<u32>,
    pub chat_template: ChatTemplate,
}

/// As in `tokenizer.json`. The large parts are borrowed, to spare memory.
#[derive(Serialize)]
struct Description<'a> {
    #[serde(flatten)]
    rest: Value,
    model: Bpe<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "BPE")]
struct Bpe<'a> {
    ignore_merges: bool,
    vocab: BTreeMap<&'a str, u32>,
    merges: Vec<&'a str>,
}

impl Vocabulary {
    /// `size` is the number of tokens that the model has embeddings for.
    pub fn of(header: &Header, size: usize) -> Result<Self> {
        let (pre_tokenizer, is_llama_3) = pre_tokenizer(header)?;
        let tokens = header.need(Header::strings, "tokenizer.ggml.tokens")?;
        let kinds = header.need(Header::wholes, "tokenizer.ggml.token_type")?;
        let named = |role: &str| -> Result<Option<(u32, &str)>> {
            let id = header.whole(&format!("tokenizer.ggml.{role}_token_id"))?;
            Ok(id.and_then(|id| Some((id, *tokens.get(id as usize)?))))
        };
        let (opening, closing) = (named("bos")?, named("eos")?);
        let opens =
            (header.whole("tokenizer.ggml.add_bos_token")?).map_or(is_llama_3, |flag| flag != 0);

        let added = (0_u32..).zip(&tokens).zip(kinds);
        let added =
            Vec::from_iter(added.filter(|(_, kind)| matches!(*kind, CONTROL | USER_DEFINED)));
        let added_token = |&((id, token), kind): &((u32, &&str), u32)| {
            json!({"id": id, "content": token, "special": kind == CONTROL,
                "single_word": false, "lstrip": false, "rstrip": false, "normalized": false})
        };
        let description = Description {
            rest: json!({
                "version": "1.0",
                "added_tokens": Vec::from_iter(added.iter().map(added_token)),
                "pre_tokenizer": pre_tokenizer,
                "post_processor": opening.filter(|_| opens).map(opening_with),
                "decoder": byte_level(true),
            }),
            model: Bpe {
                ignore_merges: is_llama_3,
                vocab: tokens.iter().copied().zip(0..).collect(),
                merges: header.need(Header::strings, "tokenizer.ggml.merges")?,
            },
        };
        let json = serde_json::to_vec(&description).expect("its keys are strings");

        let endings = added
            .iter()
            .filter(|((_, token), _)| ENDINGS.contains(token));
        let end_tokens = endings
            .map(|((id, _), _)| *id)
            .chain(closing.map(|(id, _)| id));
        Ok(Self {
            tokenizer: Tokenizer::parse(&json, size)?,
            end_tokens: end_tokens.collect(),
            chat_template: ChatTemplate {
                chat_template: header.string("tokenizer.chat_template")?.map(str::to_owned),
                bos_token: opening.map(|(_, token)| token.to_owned()),
                eos_token: closing.map(|(_, token)| token.to_owned()),
            },
        })
    }
}

/// How text is cut before merging, and whether that is Llama 3's way. A guess would give wrong
/// tokens in silence.
fn pre_tokenizer(header: &Header) -> Result<(Value, bool)> {
    let model = header.need(Header::string, "tokenizer.ggml.model")?;
    let (first, is_llama_3) = match (model, header.string("tokenizer.ggml.pre")?) {
        ("gpt2", Some("llama-bpe" | "llama3" | "llama-v3")) => {
            let pattern = json!({"Regex": LLAMA_3_PIECES});
            (
                json!({"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": false}),
                true,
            )
        }
        ("gpt2", Some("smollm")) => (json!({"type": "Digits", "individual_digits": true}), false),
        (_, variant) => {
            return Err(Error::Unsupported(format!(
                "its tokenizer is {model:.40} ({:.40}), and only those of Llama 3 and SmolLM are known",
                variant.unwrap_or("default")
            )));
        }
    };
    let steps = [first, byte_level(!is_llama_3)];
    Ok((
        json!({"type": "Sequence", "pretokenizers": steps}),
        is_llama_3,
    ))
}

fn byte_level(use_regex: bool) -> Value {
    json!({"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true, "use_regex": use_regex})
}

fn opening_with((id, token): (u32, &str)) -> Value {
    let opening = json!({"SpecialToken": {"id": token, "type_id": 0}});
    let sequence = |id| json!({"Sequence": {"id": id, "type_id": 0}});
    json!({
        "type": "TemplateProcessing",
        "single": [opening, sequence("A")],
        "pair": [opening, sequence("A"), sequence("B")],
        "special_tokens": {token: {"id": token, "ids": [id], "tokens": [token]}},
    })
}
