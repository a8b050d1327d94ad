//! Writes several replies to one prompt, a token of each in every pass.

use rand::rngs::ChaCha8Rng;

use super::{REPLY_TOKENS, Reply, Sampling};
use crate::kernels::Run;
use crate::llama::Llama;
use crate::{Result, Watcher};

/// The cache has room for this many replies beside the prompt.
pub const SAMPLES_AT_ONCE: usize = 5;

/// The cache holds the prompt in its first `shared` slots, and `logits` follow it.
pub async fn write_replies<R: Reply>(
    llama: &mut Llama,
    (shared, logits): (usize, &[f32]),
    sampling: Sampling<'_>,
    begin: impl Fn() -> R,
    mut watcher: impl Watcher,
) -> Result<Vec<R>> {
    let mut replies = Vec::new();
    for streams in sampling.streams.chunks(SAMPLES_AT_ONCE) {
        let mut batch: Vec<Sample<R>> = (streams.iter().enumerate())
            .map(|(index, &stream)| Sample {
                reply: begin(),
                random: sampling.random(stream),
                start: shared + index * REPLY_TOKENS,
                past: 0,
                is_open: true,
            })
            .collect();
        for sample in &mut batch {
            sample.advance(logits, sampling)?;
        }
        while batch.iter().any(|sample| sample.is_open) {
            watcher(1.0).await?;
            let open = batch.iter().filter(|sample| sample.is_open);
            let runs: Vec<Run> = open.map(|sample| sample.unread(shared)).collect();
            let logits = llama.next_logits(&runs).await?;
            for (sample, logits) in (batch.iter_mut().filter(|sample| sample.is_open)).zip(logits) {
                sample.advance(&logits, sampling)?;
            }
        }
        replies.extend(batch.into_iter().map(|sample| sample.reply));
    }
    Ok(replies)
}

struct Sample<R> {
    reply: R,
    random: ChaCha8Rng,
    /// The first of the slots set aside for this reply, and how many of them are filled.
    start: usize,
    past: usize,
    is_open: bool,
}

impl<R: Reply> Sample<R> {
    /// Takes the logits that follow the reply so far.
    fn advance(&mut self, logits: &[f32], sampling: Sampling) -> Result<()> {
        self.past = self.reply.tokens().len();
        let choices = (self.reply.choices()).unwrap_or_else(|| (0..logits.len() as u32).collect());
        let token = sampling.draw(logits, &choices, &mut self.random);
        self.is_open = self.reply.extend(token)?;
        Ok(())
    }

    fn unread(&self, shared: usize) -> Run<'_> {
        Run {
            tokens: &self.reply.tokens()[self.past..],
            shared,
            start: self.start,
            past: self.past,
        }
    }
}
