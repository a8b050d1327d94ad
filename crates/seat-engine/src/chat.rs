//! A model's own chat template, for one turn by a user.

use minijinja::{Environment, context};
use serde::Deserialize;

use crate::{Error, Result, Tokenizer};

/// Stands in for the user's words, which must not meet the template's control tokens.
const MESSAGE: &str = "\u{e000}message\u{e000}";
/// Llama 3's template would otherwise put today's date in every prompt.
const DATE: &str = "26 Jul 2024";

/// The tokens on either side of a user's words.
pub struct Chat {
    before: Vec<u32>,
    after: Vec<u32>,
}

/// As in `tokenizer_config.json`.
#[derive(Default, Deserialize)]
pub struct ChatTemplate {
    pub chat_template: Option<String>,
    pub bos_token: Option<String>,
    pub eos_token: Option<String>,
}

impl ChatTemplate {
    pub fn parse(tokenizer_config: &[u8]) -> Result<Self> {
        serde_json::from_slice(tokenizer_config)
            .map_err(|error| Error::ChatTemplate(error.to_string()))
    }
}

impl Chat {
    pub fn new(config: ChatTemplate, tokenizer: &Tokenizer) -> Result<Self> {
        let unusable = Error::ChatTemplate;
        let template =
            (config.chat_template).ok_or_else(|| unusable("its files hold none".into()))?;

        // These are the settings of Hugging Face's own renderer.
        let mut environment = Environment::new();
        environment.set_trim_blocks(true);
        environment.set_lstrip_blocks(true);
        let turn = context! {
            messages => [context! { role => "user", content => MESSAGE }],
            add_generation_prompt => true,
            bos_token => config.bos_token,
            eos_token => config.eos_token,
            date_string => DATE,
        };
        let rendered = environment.render_str(&template, turn);
        let rendered = rendered.map_err(|error| unusable(error.to_string()))?;
        let (before, after) = (rendered.split_once(MESSAGE))
            .ok_or_else(|| unusable("it leaves the user's words out".into()))?;
        Ok(Self {
            before: tokenizer.template(before)?,
            after: tokenizer.template(after)?,
        })
    }

    /// Up to where the assistant's answer begins.
    pub fn turn(&self, message: &str, tokenizer: &Tokenizer) -> Result<Vec<u32>> {
        Ok([&self.before[..], &tokenizer.fragment(message)?, &self.after].concat())
    }
}
