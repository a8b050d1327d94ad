//! A Llama checkpoint's `config.json`.

use serde::Deserialize;

use crate::checkpoint::parse_config;
use crate::kernels::AttentionShape;
use crate::layers::Pass;
use crate::{Error, Result};

#[derive(Clone, Debug, Deserialize)]
pub struct LlamaConfig {
    pub(crate) vocab_size: usize,
    pub(crate) hidden_size: usize,
    pub(crate) intermediate_size: usize,
    pub(crate) num_hidden_layers: usize,
    pub(crate) num_attention_heads: usize,
    pub(crate) num_key_value_heads: usize,
    pub(crate) max_position_embeddings: usize,
    pub(crate) rms_norm_eps: f32,
    pub(crate) rope_theta: f32,
    pub(crate) tie_word_embeddings: bool,
    /// The checkpoint has divisors of the rotary frequencies.
    #[serde(skip)]
    pub(crate) has_rope_factors: bool,
}

/// Variations that the model code lacks. Passing over one would give wrong answers in silence.
#[derive(Deserialize)]
struct Variations {
    rope_scaling: Option<serde::de::IgnoredAny>,
    #[serde(default)]
    attention_bias: bool,
    #[serde(default)]
    mlp_bias: bool,
}

#[derive(Deserialize)]
struct Endings {
    eos_token_id: Option<OneOrMore>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrMore {
    One(u32),
    More(Vec<u32>),
}

impl LlamaConfig {
    pub const SMOLLM2_135M: Self = Self {
        vocab_size: 49_152,
        hidden_size: 576,
        intermediate_size: 1536,
        num_hidden_layers: 30,
        num_attention_heads: 9,
        num_key_value_heads: 3,
        max_position_embeddings: 8192,
        rms_norm_eps: 1e-5,
        rope_theta: 100_000.0,
        tie_word_embeddings: true,
        has_rope_factors: false,
    };

    pub const LLAMA_1B: Self = Self {
        vocab_size: 128_256,
        hidden_size: 2048,
        intermediate_size: 8192,
        num_hidden_layers: 16,
        num_attention_heads: 32,
        num_key_value_heads: 8,
        rope_theta: 500_000.0,
        ..Self::SMOLLM2_135M
    };

    pub const LLAMA_8B: Self = Self {
        hidden_size: 4096,
        intermediate_size: 14_336,
        num_hidden_layers: 32,
        tie_word_embeddings: false,
        ..Self::LLAMA_1B
    };

    pub fn parse(json: &[u8]) -> Result<Self> {
        let variations: Variations = parse_config(json, "llama")?;
        if variations.rope_scaling.is_some() || variations.attention_bias || variations.mlp_bias {
            return Err(Error::Unsupported(
                "it has scaled positions or biases. Llama 3 is read from a GGUF file".into(),
            ));
        }
        let config: Self = parse_config(json, "llama")?;
        config.check_sizes().map(|()| config)
    }

    pub(crate) fn check_sizes(&self) -> Result<()> {
        if self.num_hidden_layers == 0 {
            return Err(Error::Unsupported("it has no layers".into()));
        }
        let (heads, kv_heads) = (self.num_attention_heads, self.num_key_value_heads);
        Pass::check_sizes(self.hidden_size, self.intermediate_size, heads, kv_heads)
    }

    /// The tokens with which the model ends a text or its turn.
    pub(crate) fn end_tokens(json: &[u8]) -> Result<Vec<u32>> {
        let endings: Endings = parse_config(json, "llama")?;
        Ok(match endings.eos_token_id {
            Some(OneOrMore::One(token)) => vec![token],
            Some(OneOrMore::More(tokens)) => tokens,
            None => Vec::new(),
        })
    }

    /// How many weights a prefill multiplies each token by. The last layer only fills the cache.
    pub(crate) fn prefill_weights(&self) -> f64 {
        let skipped = (self.hidden_size + 3 * self.intermediate_size) * self.hidden_size;
        self.layer_weights() - skipped as f64
    }

    /// How many weights the layers' matrices have.
    pub(crate) fn layer_weights(&self) -> f64 {
        let outputs = self.attention(0).qkv_width() + self.hidden_size + 3 * self.intermediate_size;
        self.num_hidden_layers as f64 * (outputs * self.hidden_size) as f64
    }

    pub(crate) fn attention(&self, slots: usize) -> AttentionShape {
        AttentionShape {
            heads: self.num_attention_heads,
            kv_heads: self.num_key_value_heads,
            head_size: self.hidden_size / self.num_attention_heads,
            slots,
            causal: true,
            f16_cache: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn refuses_what_it_would_compute_wrongly() {
        let parse = |key: &str, value| {
            let mut config = json!({
                "model_type": "llama", "vocab_size": 64, "hidden_size": 128, "intermediate_size": 64,
                "num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 1,
                "max_position_embeddings": 512, "rms_norm_eps": 1e-5, "rope_theta": 1e4,
                "tie_word_embeddings": true,
            });
            config[key] = value;
            LlamaConfig::parse(config.to_string().as_bytes())
        };
        assert!(parse("rope_scaling", json!(null)).is_ok());
        for (key, value) in [
            ("model_type", json!("gpt2")),
            ("rope_scaling", json!({"factor": 8})),
            ("attention_bias", json!(true)),
            ("num_hidden_layers", json!(0)),
            ("num_attention_heads", json!(0)),
            ("num_key_value_heads", json!(3)),
            ("intermediate_size", json!(65)),
        ] {
            assert!(
                matches!(parse(key, value), Err(Error::Unsupported(_))),
                "{key}"
            );
        }
    }
}
