//! A Llama model in one GGUF file, read a slice at a time.

mod encoding;
mod header;
mod vocabulary;

use std::collections::BTreeSet;
use std::ops::Range;

use half::f16;

use self::encoding::{Encoding, Quantized};
use self::header::{HEADER_LIMIT, Header};
pub(crate) use self::vocabulary::Vocabulary;
use super::{ByteSource, Checkpoint, check_finite};
use crate::kernels::{BLOCK, Block, PANEL};
use crate::language_model::cache_slots;
use crate::{Error, Format, LlamaConfig, Result};

/// Divisors of the rotary frequencies, which Llama 3.1 and later have.
pub(crate) const ROPE_FACTORS: &str = "rope_freqs.weight";

/// Parts of Hugging Face's names, and GGUF's for them.
const NAMES: [(&str, &str); 13] = [
    ("model.embed_tokens", "token_embd"),
    ("model.norm", "output_norm"),
    ("lm_head", "output"),
    ("model.layers", "blk"),
    ("input_layernorm", "attn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("post_attention_layernorm", "ffn_norm"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

pub struct Gguf<S> {
    source: S,
    header: Header,
    config: LlamaConfig,
}

impl<S: ByteSource> Gguf<S> {
    /// Reads and checks the header alone. `size` is the file's length in bytes.
    pub async fn open(mut source: S, size: u64) -> Result<Self> {
        let header = Header::parse(
            source.read_at(0, size.min(HEADER_LIMIT) as usize).await?,
            size,
        )?;
        Ok(Self {
            config: config(&header)?,
            source,
            header,
        })
    }

    /// Such as `Q4_K + Q6_K`, unless all weights are in floating point.
    pub fn quantization(&self) -> Option<String> {
        let names = Vec::from_iter(self.quantized().iter().map(|kind| format!("{kind:?}")));
        (!names.is_empty()).then(|| names.join(" + "))
    }

    pub fn check_tokenizer(&self) -> Result<()> {
        self.vocabulary().map(drop)
    }

    /// Each matrix's parameters, and if it comes quantized, the bytes that it is held in.
    pub fn matrices(&self) -> impl Iterator<Item = (u64, Option<u64>)> {
        let matrices = (self.header.tensors.values()).filter(|tensor| tensor.shape.len() == 2);
        matrices.map(|tensor| {
            let parameters = tensor.shape[0] * tensor.shape[1];
            let pieces = parameters / (PANEL * BLOCK) as u64;
            let bytes = match tensor.encoding {
                Encoding::Quantized(kind) => Some(pieces * 4 * kind.format().block_words() as u64),
                Encoding::Float(_) => None,
            };
            (parameters, bytes)
        })
    }

    /// Of the keys and values of the longest prompt and its replies.
    pub fn cache_bytes(&self) -> u64 {
        let per_slot = self.config.attention(1).cache_len() * size_of::<f32>();
        let slots = cache_slots(&self.config);
        per_slot as u64 * slots as u64 * self.config.num_hidden_layers as u64
    }

    pub(crate) fn uses(&self, format: Format) -> bool {
        self.quantized().iter().any(|kind| kind.format() == format)
    }

    pub(crate) fn config(&self) -> &LlamaConfig {
        &self.config
    }

    pub(crate) fn vocabulary(&self) -> Result<Vocabulary> {
        Vocabulary::of(&self.header, self.config.vocab_size)
    }

    fn quantized(&self) -> BTreeSet<Quantized> {
        let kinds = self
            .header
            .tensors
            .values()
            .filter_map(|tensor| match tensor.encoding {
                Encoding::Quantized(kind) => Some(kind),
                Encoding::Float(_) => None,
            });
        kinds.collect()
    }

    async fn read(
        &mut self,
        name: &str,
        shape: &[usize],
        rows: Range<usize>,
    ) -> Result<(Encoding, Vec<u8>)> {
        let name = own_name(name);
        let tensor = self.header.tensors.get(&name);
        let tensor = tensor.ok_or_else(|| Error::Damaged(format!("{name} is missing")))?;
        if !(tensor.shape.iter().copied()).eq(shape.iter().map(|&side| side as u64)) {
            return Err(Error::Damaged(format!(
                "{name} has shape {:?}, not {shape:?}",
                tensor.shape
            )));
        }
        // A quantized vector has no whole bytes for each number, but is read whole.
        let place = |row: usize| (u128::from(tensor.bytes) * row as u128 / shape[0] as u128) as u64;
        let (start, end) = (place(rows.start), place(rows.end));
        let bytes = self
            .source
            .read_at(tensor.offset + start, (end - start) as usize);
        Ok((tensor.encoding, bytes.await?))
    }
}

impl<S: ByteSource> Checkpoint for Gguf<S> {
    const ROTATES_HALVES: bool = false;

    async fn rows(&mut self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        let values = match self.read(name, shape, rows).await? {
            (Encoding::Float(float), bytes) => float.decode(&bytes),
            (Encoding::Quantized(kind), bytes) => kind
                .blocks(&bytes)
                .iter()
                .flat_map(Block::weights)
                .collect(),
        };
        check_finite(name, values.iter().map(|value| value.is_finite()))?;
        Ok(values)
    }

    fn format_of(&self, name: &str) -> Option<Format> {
        match self.header.tensors.get(&own_name(name))?.encoding {
            Encoding::Quantized(kind) => Some(kind.format()),
            Encoding::Float(_) => None,
        }
    }

    async fn blocks(
        &mut self,
        name: &str,
        shape: &[usize],
        rows: Range<usize>,
    ) -> Result<Vec<Block>> {
        let (Encoding::Quantized(kind), bytes) = self.read(name, shape, rows).await? else {
            unreachable!("{name} has a format");
        };
        let blocks = kind.blocks(&bytes);
        let numbers =
            (blocks.iter()).flat_map(|block| [block.scales[0], block.scales[1], block.offset]);
        check_finite(
            name,
            numbers.map(|number| number.abs() <= f16::MAX.to_f32()),
        )?;
        Ok(blocks)
    }
}

fn own_name(name: &str) -> String {
    (NAMES.iter()).fold(name.to_owned(), |name, (theirs, ours)| {
        name.replace(theirs, ours)
    })
}

fn config(header: &Header) -> Result<LlamaConfig> {
    let whole = |key: &str| {
        Ok::<_, Error>(
            header
                .whole(&format!("llama.{key}"))?
                .map(|number| number as usize),
        )
    };
    let size =
        |key: &str| Ok::<_, Error>(header.need(Header::whole, &format!("llama.{key}"))? as usize);
    let has = |name: &str| header.tensors.contains_key(name);
    let embedding = header.tensors.get("token_embd.weight");
    let vocabulary = embedding.and_then(|tensor| usize::try_from(tensor.shape[0]).ok());
    let heads = size("attention.head_count")?;
    let config = LlamaConfig {
        vocab_size: (vocabulary.filter(|&tokens| tokens > 0))
            .ok_or_else(|| Error::Damaged("token_embd.weight is missing".into()))?,
        hidden_size: size("embedding_length")?,
        intermediate_size: size("feed_forward_length")?,
        num_hidden_layers: size("block_count")?,
        num_attention_heads: heads,
        num_key_value_heads: whole("attention.head_count_kv")?.unwrap_or(heads),
        max_position_embeddings: size("context_length")?,
        rms_norm_eps: header.need(Header::float, "llama.attention.layer_norm_rms_epsilon")?,
        rope_theta: header.float("llama.rope.freq_base")?.unwrap_or(10_000.0),
        tie_word_embeddings: !has("output.weight"),
        has_rope_factors: has(ROPE_FACTORS),
    };
    config.check_sizes()?;

    // Passing over any of these would give wrong answers in silence.
    let unsupported = |what: &str| Err(Error::Unsupported(format!("it has {what}")));
    if whole("expert_count")? > Some(0) {
        return unsupported("a mixture of experts");
    }
    if header
        .string("llama.rope.scaling.type")?
        .is_some_and(|kind| kind != "none")
    {
        return unsupported("positions that are scaled in another way than Llama 3's");
    }
    if whole("rope.dimension_count")?.is_some_and(|rotated| rotated != config.hidden_size / heads) {
        return unsupported("heads that are only partly rotated");
    }
    let tensors = 2 + u64::from(!config.tie_word_embeddings) + u64::from(config.has_rope_factors);
    let (found, needed) = (
        header.tensors.len() as u64,
        tensors + 9 * config.num_hidden_layers as u64,
    );
    if found > needed {
        return unsupported("more tensors than Llama, such as biases");
    }
    if found < needed {
        return Err(Error::Damaged(format!(
            "it has {found} tensors, and its {} layers need {needed}",
            config.num_hidden_layers
        )));
    }
    Ok(config)
}
