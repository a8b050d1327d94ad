//! Timings on synthetic weights, which need no download. Each checks its results as well.

use burn::tensor::Tensor;
use burn::tensor::quantization::{QuantScheme, QuantValue, ScaleDtype};
use web_time::Instant;

use crate::checkpoint::Synthetic;
use crate::device::read;
use crate::kernels::{BLOCK, Row, Run};
use crate::layers::MatrixBuilder;
use crate::llama::Llama;
use crate::{Device, Error, Format, LlamaConfig, Result, self_check, unwatched};

/// Seconds for one `[rows, inputs] × [inputs, outputs]` product.
pub struct MatmulTimes {
    pub own: f64,
    /// Burn's own kernel, on weights in its nearest format.
    pub stock: f64,
}

pub async fn matmul(device: &Device, format: Format, shape: [usize; 3]) -> Result<MatmulTimes> {
    let [rows, inputs, outputs] = shape;
    let mut random = Synthetic::default();
    let input = device.floats(random.take(rows * inputs, 1.0), [rows, inputs]);
    let weights = random.take(outputs * inputs, (3.0 / inputs as f32).sqrt());

    let mut builder = MatrixBuilder::new(device, format, [outputs, inputs]);
    weights
        .chunks(inputs)
        .for_each(|row| builder.push(Row::Floats(row), 0.0));
    let own = builder.finish();

    // Burn multiplies by `[inputs, outputs]`, and packs along the last axis.
    let transposed = (0..weights.len()).map(|at| weights[at % outputs * inputs + at / outputs]);
    let exact = device.floats(transposed.collect(), [inputs, outputs]);
    let scheme = QuantScheme::default().per_block([BLOCK as u8], ScaleDtype::F32);
    let stock = match format {
        Format::F32 => exact,
        Format::Q8_0 | Format::Q8Offset | Format::Q8Halves => {
            exact.quantize_dynamic(&scheme.with_value(QuantValue::Q8S))
        }
        Format::Q4_0 | Format::Q4Offset => {
            exact.quantize_dynamic(&scheme.with_value(QuantValue::Q4S))
        }
    };

    let own = || own.apply(&input);
    let stock = || input.clone().matmul(stock.clone());
    // The two round differently; unrelated results would differ by 0.67 in mean square.
    let differences = read(own()).await?.into_iter().zip(read(stock()).await?);
    if differences.map(|(a, b)| (a - b).powi(2)).sum::<f32>() > 0.01 * (rows * outputs) as f32 {
        return Err(Error::WrongAnswers);
    }
    Ok(MatmulTimes {
        own: time_op(device, own).await?,
        stock: time_op(device, stock).await?,
    })
}

/// Queues enough calls that waiting for the device hardly counts.
async fn time_op(device: &Device, op: impl Fn() -> Tensor<2>) -> Result<f64> {
    let repeat = async |count: usize| {
        (0..count).for_each(|_| drop(op()));
        device.finish().await
    };
    let count = (0.1 / median_seconds(async || repeat(1).await).await?).clamp(1.0, 200.0) as usize;
    Ok(median_seconds(async || repeat(count).await).await? / count as f64)
}

async fn median_seconds(mut work: impl AsyncFnMut() -> Result<()>) -> Result<f64> {
    let mut seconds = [0.0; 5];
    for seconds in &mut seconds {
        let start = Instant::now();
        work().await?;
        *seconds = start.elapsed().as_secs_f64();
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[2])
}

pub struct ModelRates {
    pub prefill_tokens_per_s: f64,
    /// Counting the layers' matmuls alone.
    pub prefill_flops: f64,
    pub decode_tokens_per_s: f64,
    /// Over five samples that are decoded together.
    pub five_samples_tokens_per_s: f64,
}

/// Times a prefill of `tokens`, at least two, and decoding after it.
pub async fn model(
    device: &Device,
    config: &LlamaConfig,
    format: Format,
    tokens: usize,
) -> Result<ModelRates> {
    let checkpoint = &mut Synthetic::default();
    let mut llama = Llama::load(device, config, checkpoint, format, tokens + 5).await?;
    let prompt: Vec<u32> = (0..tokens)
        .map(|index| (index * 7919 % config.vocab_size) as u32)
        .collect();

    // Prefill and decoding use different kernels, which must agree on the last token.
    let prefilled = llama.prefill(0, &prompt, unwatched).await?;
    let decoded = llama
        .prefill(tokens - 1, &prompt[tokens - 1..], unwatched)
        .await?;
    if !self_check::agree(&prefilled, &decoded) {
        return Err(Error::WrongAnswers);
    }

    let prefill =
        median_seconds(async || llama.prefill(0, &prompt, unwatched).await.map(drop)).await?;
    let branch = |index| Run {
        tokens: &[1],
        shared: tokens,
        start: tokens + index,
        past: 0,
    };
    let branches = [0, 1, 2, 3, 4].map(branch);
    let one = median_seconds(async || llama.next_logits(&branches[..1]).await.map(drop)).await?;
    let five = median_seconds(async || llama.next_logits(&branches).await.map(drop)).await?;

    let outputs =
        config.attention(0).qkv_width() + config.hidden_size + 3 * config.intermediate_size;
    let weights = config.num_hidden_layers as f64 * (outputs * config.hidden_size) as f64;
    Ok(ModelRates {
        prefill_tokens_per_s: tokens as f64 / prefill,
        prefill_flops: 2.0 * weights * tokens as f64 / prefill,
        decode_tokens_per_s: 1.0 / one,
        five_samples_tokens_per_s: 5.0 / five,
    })
}
