//! A GPU's peak in `f32`, measured, since a browser does not tell which card it has.

use burn::backend::Dispatch;
use burn::tensor::Tensor;

use super::time_op;
use crate::device::read;
use crate::kernels::{CHAINS, Kernels};
use crate::{Device, Error, Result};

const ROUNDS: usize = 512;

/// None on the CPU, whose quantized matmul works in integers.
pub async fn peak_flops(device: &Device) -> Result<Option<f64>> {
    if device.is_cpu {
        return Ok(None);
    }
    let width = if device.is_emulated { 1 << 14 } else { 1 << 22 };
    let run = || {
        let halves = Tensor::<2>::full([1, width], 0.5, &device.burn).into_dispatch();
        Tensor::from_dispatch(Dispatch::multiply_and_add(halves, ROUNDS))
    };
    // Halving and adding a half leads every chain to one.
    let sums = read(run()).await?;
    if sums.iter().any(|sum| (sum - CHAINS as f32).abs() > 1e-3) {
        return Err(Error::WrongAnswers);
    }
    let operations = 2.0 * (CHAINS * ROUNDS) as f64 * width as f64;
    Ok(Some(operations / time_op(device, run).await?))
}

#[test]
fn only_a_gpu_has_a_peak_and_its_chains_end_at_one() {
    let [cpu, gpu] = (crate::testing::DEVICES.each_ref())
        .map(|(_, device)| futures::executor::block_on(peak_flops(device)).unwrap());
    assert_eq!((cpu, gpu.is_some()), (None, true));
}
