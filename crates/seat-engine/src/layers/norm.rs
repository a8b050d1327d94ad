//! `(x − mean) / √(variance + ε) × gain + shift`. RMS norm has neither mean nor shift.

use burn::backend::Dispatch;
use burn::tensor::Tensor;

use crate::Device;
use crate::kernels::{Kernels, NormKind};

pub struct Norm {
    affine: Tensor<2>,
    kind: NormKind,
}

impl Norm {
    pub fn rms(device: &Device, gain: Vec<f32>, epsilon: f32) -> Self {
        let shift = vec![0.0; gain.len()];
        Self::new(
            device,
            gain,
            shift,
            NormKind {
                centred: false,
                epsilon,
            },
        )
    }

    pub fn layer(device: &Device, gain: Vec<f32>, shift: Vec<f32>, epsilon: f32) -> Self {
        Self::new(
            device,
            gain,
            shift,
            NormKind {
                centred: true,
                epsilon,
            },
        )
    }

    fn new(device: &Device, gain: Vec<f32>, shift: Vec<f32>, kind: NormKind) -> Self {
        let shape = [2, gain.len()];
        Self {
            affine: device.floats([gain, shift].concat(), shape),
            kind,
        }
    }

    pub fn apply(&self, input: Tensor<2>) -> Tensor<2> {
        assert_eq!(input.dims()[1], self.affine.dims()[1]);
        let affine = self.affine.clone().into_dispatch();
        Tensor::from_dispatch(Dispatch::normalize_rows(
            input.into_dispatch(),
            affine,
            self.kind,
        ))
    }
}
