//! Llama with its tokenizer: prompts that reuse a shared prefix, and samples that share a prompt.

use crate::batches::batches;
use crate::checkpoint::Checkpoint;
use crate::decoding::ListReply;
use crate::device::read;
use crate::kernels::Run;
use crate::llama::Llama;
use crate::{
    Device, Error, Format, ListGrammar, LlamaConfig, Result, Sampling, Tokenizer, Watcher,
    unwatched,
};

/// Bounds the cache's memory and the time of one prefill.
const PROMPT_LIMIT: usize = 4096;

/// The cache has room for this many replies beside the prompt.
const SAMPLES_AT_ONCE: usize = 5;

pub struct LanguageModel {
    llama: Llama,
    tokenizer: Tokenizer,
    prompt_limit: usize,
    tokens_per_pass: usize,
    /// The tokens whose keys and values fill the first slots of the cache.
    cached: Vec<u32>,
}

impl LanguageModel {
    pub async fn load(
        device: &Device,
        config: &[u8],
        tokenizer: &[u8],
        checkpoint: &mut impl Checkpoint,
        format: Format,
    ) -> Result<Self> {
        let config = LlamaConfig::parse(config)?;
        let tokenizer = Tokenizer::parse(tokenizer, config.vocab_size)?;
        let positions = config
            .max_position_embeddings
            .saturating_sub(ListGrammar::REPLY_TOKENS);
        let prompt_limit = PROMPT_LIMIT.min(positions);
        let slots = prompt_limit + SAMPLES_AT_ONCE * ListGrammar::REPLY_TOKENS;
        let llama = Llama::load(device, &config, checkpoint, format, slots).await?;
        Ok(Self {
            llama,
            tokenizer,
            prompt_limit,
            tokens_per_pass: device.tokens_per_pass(),
            cached: Vec::new(),
        })
    }

    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The most tokens that a prompt may have.
    pub fn prompt_limit(&self) -> usize {
        self.prompt_limit
    }

    /// Makes the next prompt start from nothing.
    pub fn forget(&mut self) {
        self.cached.clear();
    }

    /// The log-probability of each token of the vocabulary coming after `prompt`.
    pub async fn next_token(&mut self, prompt: &[u32], watcher: impl Watcher) -> Result<Vec<f32>> {
        let logits = self.prefill(prompt, watcher).await?;
        let peak = logits.iter().copied().fold(f32::MIN, f32::max);
        let total: f64 = logits
            .iter()
            .map(|logit| f64::from((logit - peak).exp()))
            .sum();
        Ok(logits
            .iter()
            .map(|logit| logit - peak - total.ln() as f32)
            .collect())
    }

    /// For each text, the final state after each of `endings`, which follow it one after the
    /// other. Texts share `prefix` and a pass, but see nothing of each other.
    pub async fn states(
        &mut self,
        prefix: &[u32],
        texts: &[Vec<u32>],
        endings: &[Vec<u32>],
    ) -> Result<Vec<Vec<f32>>> {
        let shared = prefix.len();
        let prompts: Vec<Vec<u32>> = (texts.iter())
            .map(|text| [&text[..], &endings.concat()].concat())
            .collect();
        for prompt in &prompts {
            self.check_length(shared + prompt.len())?;
        }
        if !self.cached.starts_with(prefix) {
            self.prefill(prefix, unwatched).await?;
        }
        self.cached.truncate(shared);
        let mut states = Vec::with_capacity(texts.len());
        let room = self.prompt_limit.saturating_sub(shared);
        for batch in batches(&prompts, self.tokens_per_pass.min(room)) {
            let (mut runs, mut rows, mut row) = (Vec::new(), Vec::new(), 0);
            for (tokens, text) in batch.iter().zip(&texts[states.len()..]) {
                runs.push(Run {
                    tokens,
                    shared,
                    start: shared + row,
                    past: 0,
                });
                row += text.len();
                for ending in endings {
                    row += ending.len();
                    rows.push(row as u32 - 1);
                }
            }
            let numbers = read(self.llama.states(&runs, rows)).await?;
            let of_each_text = numbers.chunks_exact(numbers.len() / batch.len());
            states.extend(of_each_text.map(<[f32]>::to_vec));
        }
        Ok(states)
    }

    /// The vector whose product with a final state is the mean logit of these tokens.
    pub async fn direction(&self, tokens: &[u32]) -> Result<Vec<f32>> {
        self.check_length(tokens.len())?;
        let rows = read(self.llama.output().look_up(tokens.to_vec())).await?;
        let width = rows.len() / tokens.len();
        let mean =
            |feature| rows[feature..].iter().step_by(width).sum::<f32>() / tokens.len() as f32;
        Ok((0..width).map(mean).collect())
    }

    /// Samples `count` lists after one prefill, as indexes into the grammar's labels.
    pub async fn sample_lists(
        &mut self,
        prompt: &[u32],
        grammar: &ListGrammar,
        sampling: Sampling,
        count: usize,
        mut watcher: impl Watcher,
    ) -> Result<Vec<Vec<usize>>> {
        let logits = self.prefill(prompt, &mut watcher).await?;
        let mut samples: Vec<Sample> = (0..count)
            .map(|index| Sample {
                reply: grammar.start(),
                random: sampling.random(index),
                start: prompt.len() + index % SAMPLES_AT_ONCE * ListGrammar::REPLY_TOKENS,
                past: 0,
            })
            .collect();
        for batch in samples.chunks_mut(SAMPLES_AT_ONCE) {
            let mut open: Vec<&mut Sample> = batch.iter_mut().collect();
            open.retain_mut(|sample| sample.advance(&logits, sampling));
            while !open.is_empty() {
                watcher(1.0).await?;
                let runs: Vec<Run> = open
                    .iter()
                    .map(|sample| sample.unread(prompt.len()))
                    .collect();
                let logits = self.llama.next_logits(&runs).await?;
                let advanced = open.into_iter().zip(logits).filter_map(|(sample, logits)| {
                    sample.advance(&logits, sampling).then_some(sample)
                });
                open = advanced.collect();
            }
        }
        Ok(samples
            .into_iter()
            .map(|sample| sample.reply.labels)
            .collect())
    }

    fn check_length(&self, tokens: usize) -> Result<()> {
        let limit = self.prompt_limit;
        let fits = (1..=limit).contains(&tokens);
        fits.then_some(())
            .ok_or(Error::PromptLength { tokens, limit })
    }

    async fn prefill(&mut self, prompt: &[u32], watcher: impl Watcher) -> Result<Vec<f32>> {
        self.check_length(prompt.len())?;
        // The last token is always read, for its logits.
        let pairs = self.cached.iter().zip(&prompt[..prompt.len() - 1]);
        let reused = pairs.take_while(|(cached, token)| cached == token).count();
        self.cached.truncate(reused);
        let logits = self
            .llama
            .prefill(reused, &prompt[reused..], watcher)
            .await?;
        self.cached = prompt.to_vec();
        Ok(logits)
    }
}

struct Sample<'a> {
    reply: ListReply<'a>,
    random: rand::rngs::ChaCha8Rng,
    /// The first of the slots set aside for this reply, and how many of them are filled.
    start: usize,
    past: usize,
}

impl Sample<'_> {
    /// Takes the logits that follow the reply so far. Returns whether the list is still open.
    fn advance(&mut self, logits: &[f32], sampling: Sampling) -> bool {
        self.past = self.reply.tokens.len();
        self.reply
            .push(sampling.draw(logits, &self.reply.allowed(), &mut self.random));
        !self.reply.is_closed()
    }

    fn unread(&self, shared: usize) -> Run<'_> {
        Run {
            tokens: &self.reply.tokens[self.past..],
            shared,
            start: self.start,
            past: self.past,
        }
    }
}
