//! A driver can reject or miscompile a shader and still return numbers, so a GPU must first give
//! the CPU's answers for a tiny model.

use crate::checkpoint::Synthetic;
use crate::kernels::Run;
use crate::llama::Llama;
use crate::{Device, Error, Format, LlamaConfig, Result};

/// Wide enough that a pass of 256 tokens takes the large tile, which only layers before the last do.
const TINY: LlamaConfig = LlamaConfig {
    vocab_size: 64,
    hidden_size: 128,
    intermediate_size: 4096,
    num_hidden_layers: 2,
    num_key_value_heads: 1,
    ..LlamaConfig::SMOLLM2_135M
};

pub async fn against_cpu(device: &Device, formats: impl IntoIterator<Item = Format>) -> Result<()> {
    if device.is_cpu {
        return Ok(());
    }
    // Each format and each size of head has shaders of its own.
    for (format, heads) in formats.into_iter().zip([4, 2, 1].into_iter().cycle()) {
        let expected = answers(&Device::careful_cpu(), format, heads).await?;
        if !agree(&answers(device, format, heads).await?, &expected) {
            return Err(Error::WrongAnswers);
        }
    }
    Ok(())
}

/// Whether two sets of logits differ by no more than rounding.
pub fn agree(found: &[f32], expected: &[f32]) -> bool {
    found
        .iter()
        .zip(expected)
        .all(|(found, expected)| (found - expected).abs() < 0.02)
}

/// A prefill, then two branches of it: every kernel, and every shape of the matmul.
async fn answers(device: &Device, format: Format, heads: usize) -> Result<Vec<f32>> {
    let config = LlamaConfig {
        num_attention_heads: heads,
        ..TINY
    };
    let mut llama = Llama::load(device, &config, &mut Synthetic::default(), format, 272).await?;
    let tokens: Vec<u32> = (0..256).map(|index| index * 7 % 64).collect();
    let mut logits = llama.next_logits(&[Run::after(0, &tokens)]).await?;
    let branch = |tokens, start| Run {
        tokens,
        shared: 256,
        start,
        past: 0,
    };
    logits.extend(
        llama
            .next_logits(&[branch(&[1, 2], 256), branch(&[3], 261)])
            .await?,
    );
    Ok(logits.concat())
}

#[test]
fn weights_that_are_slightly_off_do_not_pass() {
    let on_cpu = |format| futures::executor::block_on(answers(&Device::cpu(), format, 2)).unwrap();
    assert!(!agree(&on_cpu(Format::Q4_0), &on_cpu(Format::F32)));
}
