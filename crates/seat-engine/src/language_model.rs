//! Llama with its tokenizer: prompts that reuse a shared prefix, and samples that share a prompt.

use crate::batches::batches;
use crate::chat::{Chat, ChatTemplate};
use crate::checkpoint::{ByteSource, Checkpoint, Gguf, Vocabulary};
use crate::decoding::{FreeReply, REPLY_TOKENS, SAMPLES_AT_ONCE, write_replies};
use crate::device::read;
use crate::kernels::Run;
use crate::llama::Llama;
use crate::{
    Device, Error, Format, ListGrammar, LlamaConfig, Result, Sampling, Stop, Tokenizer, Watcher,
    self_check, unwatched,
};

/// Bounds the cache's memory and the time of one prefill.
const PROMPT_LIMIT: usize = 4096;

fn prompt_limit(config: &LlamaConfig) -> usize {
    PROMPT_LIMIT.min(config.max_position_embeddings.saturating_sub(REPLY_TOKENS))
}

pub(crate) fn cache_slots(config: &LlamaConfig) -> usize {
    prompt_limit(config) + SAMPLES_AT_ONCE * REPLY_TOKENS
}

pub struct LanguageModel {
    llama: Llama,
    tokenizer: Tokenizer,
    /// Where the model ends its turn.
    end_tokens: Vec<u32>,
    /// Plain completion works without it, so its flaws are told only when it is asked for.
    chat: Result<Chat>,
    prompt_limit: usize,
    /// The tokens whose keys and values fill the first slots of the cache.
    cached: Vec<u32>,
}

impl LanguageModel {
    /// From the files of a Hugging Face repository.
    pub async fn load(
        device: &Device,
        config: &[u8],
        tokenizer: &[u8],
        checkpoint: &mut impl Checkpoint,
        format: Format,
    ) -> Result<Self> {
        let end_tokens = LlamaConfig::end_tokens(config)?;
        let config = LlamaConfig::parse(config)?;
        let vocabulary = Vocabulary {
            tokenizer: Tokenizer::parse(tokenizer, config.vocab_size)?,
            end_tokens,
            chat_template: ChatTemplate::default(),
        };
        Self::assemble(device, &config, vocabulary, checkpoint, format).await
    }

    /// Only tensors in floating point are quantized to `format`. The others keep their numbers.
    pub async fn load_gguf(
        device: &Device,
        mut file: Gguf<impl ByteSource>,
        format: Format,
    ) -> Result<Self> {
        let (config, vocabulary) = (file.config().clone(), file.vocabulary()?);
        let special = Format::SPECIAL
            .into_iter()
            .filter(|&format| file.uses(format));
        self_check::against_cpu(device, special).await?;
        Self::assemble(device, &config, vocabulary, &mut file, format).await
    }

    async fn assemble(
        device: &Device,
        config: &LlamaConfig,
        vocabulary: Vocabulary,
        checkpoint: &mut impl Checkpoint,
        format: Format,
    ) -> Result<Self> {
        let (prompt_limit, slots) = (prompt_limit(config), cache_slots(config));
        Ok(Self {
            llama: Llama::load(device, config, checkpoint, format, slots).await?,
            chat: Chat::new(vocabulary.chat_template, &vocabulary.tokenizer),
            tokenizer: vocabulary.tokenizer,
            end_tokens: vocabulary.end_tokens,
            prompt_limit,
            cached: Vec::new(),
        })
    }

    /// Takes the chat template from `tokenizer_config.json`.
    pub fn with_chat_template(self, tokenizer_config: Option<&[u8]>) -> Self {
        let Some(template) = tokenizer_config.map(ChatTemplate::parse) else {
            return self;
        };
        let chat = template.and_then(|template| Chat::new(template, &self.tokenizer));
        Self { chat, ..self }
    }

    /// A user's message in the model's chat template, up to where the answer begins.
    pub fn chat_turn(&self, message: &str) -> Result<Vec<u32>> {
        let chat = self.chat.as_ref().map_err(Error::clone)?;
        chat.turn(message, &self.tokenizer)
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
        for batch in batches(&prompts, self.llama.tokens_per_pass.min(room)) {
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

    /// Samples lists after one prefill, as indexes into the grammar's labels.
    pub async fn sample_lists(
        &mut self,
        prompt: &[u32],
        grammar: &ListGrammar,
        sampling: Sampling<'_>,
        mut watcher: impl Watcher,
    ) -> Result<Vec<Vec<usize>>> {
        let read = (prompt.len(), &self.prefill(prompt, &mut watcher).await?[..]);
        let begin = || grammar.start();
        let replies = write_replies(&mut self.llama, read, sampling, begin, watcher).await?;
        Ok(replies.into_iter().map(|reply| reply.labels).collect())
    }

    /// Samples free continuations after one prefill.
    pub async fn sample_texts(
        &mut self,
        prompt: &[u32],
        stop: Stop,
        sampling: Sampling<'_>,
        mut watcher: impl Watcher,
    ) -> Result<Vec<String>> {
        let read = (prompt.len(), &self.prefill(prompt, &mut watcher).await?[..]);
        let begin = || FreeReply::new(&self.tokenizer, &self.end_tokens, stop);
        let replies = write_replies(&mut self.llama, read, sampling, begin, watcher).await?;
        Ok(replies.into_iter().map(|reply| reply.text).collect())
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
