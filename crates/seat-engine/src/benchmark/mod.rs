//! Timings on synthetic weights, which need no download. Each checks its results as well.

mod matmul;
mod model;
mod peak;

use burn::tensor::Tensor;
use web_time::Instant;

pub use self::matmul::{MatmulTimes, matmul};
pub use self::model::{ModelRates, model};
pub use self::peak::peak_flops;
use crate::{Device, Result};

/// Slow work is repeated less often, so that a slow device is measured in minutes.
const ENOUGH_SECONDS: f64 = 15.0;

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
    let mut seconds = Vec::new();
    while seconds.len() < 5 && seconds.iter().sum::<f64>() < ENOUGH_SECONDS {
        let start = Instant::now();
        work().await?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[seconds.len() / 2])
}
