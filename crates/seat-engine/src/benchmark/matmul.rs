//! The engine's matmul beside Burn's.

use burn::tensor::quantization::{QuantScheme, QuantValue, ScaleDtype};

use super::time_op;
use crate::checkpoint::Synthetic;
use crate::device::read;
use crate::kernels::{BLOCK, Row};
use crate::layers::MatrixBuilder;
use crate::{Device, Error, Format, Result};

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
