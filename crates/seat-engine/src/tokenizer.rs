//! A model's `tokenizer.json`, with users' text kept apart from control tokens.

use tokenizers::{DecodeOptions, EncodeOptions, TruncationParams};

use crate::{Error, Result};

pub struct Tokenizer(tokenizers::Tokenizer);

impl Tokenizer {
    /// `vocabulary` is the number of tokens that the model has embeddings for.
    pub(crate) fn parse(json: &[u8], vocabulary: usize) -> Result<Self> {
        let damaged = |error| Error::Damaged(format!("the tokenizer: {error}"));
        let tokenizer = tokenizers::from_bytes(json).map_err(damaged)?;
        if tokenizer.get_vocab_size(true) > vocabulary {
            return Err(Error::Damaged(
                "the tokenizer belongs to another model".into(),
            ));
        }
        Ok(Self(tokenizer))
    }

    /// A whole input, between the model's own opening and closing tokens. Something in `text` that
    /// looks like a control token is spelled out as ordinary characters.
    pub fn sequence(&self, text: &str, limit: Option<usize>) -> Result<Vec<u32>> {
        let options = EncodeOptions::default().with_encode_special_tokens(true);
        let options = match limit {
            Some(limit) => {
                let mut truncation = TruncationParams::default();
                truncation.max_length = limit;
                options.with_truncation(truncation)
            }
            None => options.without_truncation(),
        };
        self.encode(text, options)
    }

    /// Text from the middle of an input, again without control tokens.
    pub fn fragment(&self, text: &str) -> Result<Vec<u32>> {
        let options = EncodeOptions::no_specials().with_encode_special_tokens(true);
        self.encode(text, options.without_truncation())
    }

    /// Text in which control tokens count as such. Never for users' text.
    pub fn template(&self, text: &str) -> Result<Vec<u32>> {
        self.encode(text, EncodeOptions::no_specials().without_truncation())
    }

    /// Control tokens are left out.
    pub fn decode(&self, tokens: &[u32]) -> Result<String> {
        let options = DecodeOptions::default().with_skip_special_tokens(true);
        (self.0.decode(tokens, &options)).map_err(|error| Error::Tokenizing(error.to_string()))
    }

    fn encode(&self, text: &str, options: EncodeOptions) -> Result<Vec<u32>> {
        let encodings = self.0.encode(text, &options.without_padding()).wait();
        let encodings = encodings.map_err(|error| Error::Tokenizing(error.to_string()))?;
        Ok(encodings
            .iter()
            .flat_map(|encoding| encoding.ids())
            .copied()
            .collect())
    }
}
