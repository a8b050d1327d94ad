//! A weight matrix that stays packed on the device.

use burn::backend::Dispatch;
use burn::tensor::{Int, Tensor};

use crate::Device;
use crate::kernels::{Finish, Format, Kernels, Layout, PANEL, Row, Shard};

/// WebGPU's default limit on one binding.
const SHARD_BYTES: usize = 128 << 20;

pub struct Matrix {
    device: Device,
    shards: Vec<(Shard, Tensor<1, Int>)>,
    inputs: usize,
    /// Rounded up to whole panels.
    outputs: usize,
}

impl Matrix {
    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn apply(&self, input: &Tensor<2>) -> Tensor<2> {
        self.multiply(input, self.empty(input, self.outputs), Finish::Store)
    }

    pub fn apply_gelu(&self, input: &Tensor<2>) -> Tensor<2> {
        self.multiply(input, self.empty(input, self.outputs), Finish::Gelu)
    }

    /// For a matrix with gates and ups alternating in fours: `[rows, outputs / 2]`.
    pub fn apply_swiglu(&self, input: &Tensor<2>) -> Tensor<2> {
        self.multiply(input, self.empty(input, self.outputs / 2), Finish::SwiGlu)
    }

    pub fn apply_and_add(&self, input: &Tensor<2>, residual: Tensor<2>) -> Tensor<2> {
        assert_eq!(residual.dims(), [input.dims()[0], self.outputs]);
        self.multiply(input, residual, Finish::Add)
    }

    /// The matrix's rows as embeddings: `[ids, inputs]`.
    pub fn look_up(&self, ids: Vec<u32>) -> Tensor<2> {
        let zeros = Tensor::zeros([ids.len(), self.inputs], &self.device.burn);
        self.look_up_and_add(ids, zeros)
    }

    pub fn look_up_and_add(&self, ids: Vec<u32>, sum: Tensor<2>) -> Tensor<2> {
        assert_eq!(sum.dims(), [ids.len(), self.inputs]);
        let ids = self.device.words(ids).into_dispatch();
        let sum = self
            .shards
            .iter()
            .fold(sum.into_dispatch(), |sum, (shard, weights)| {
                Dispatch::packed_lookup(ids.clone(), weights.clone().into_dispatch(), sum, *shard)
            });
        Tensor::from_dispatch(sum)
    }

    /// At first only quantized weights may.
    pub fn let_round(&mut self, may_round: bool) {
        (self.shards.iter_mut()).for_each(|(shard, _)| shard.may_round = may_round);
    }

    /// The outputs of both, which may be in different formats.
    pub fn followed_by(mut self, other: Self) -> Self {
        assert_eq!(self.inputs, other.inputs);
        for (mut shard, weights) in other.shards {
            shard.first_panel += self.outputs / PANEL;
            self.shards.push((shard, weights));
        }
        self.outputs += other.outputs;
        self
    }

    fn empty(&self, input: &Tensor<2>, width: usize) -> Tensor<2> {
        Tensor::empty([input.dims()[0], width], &self.device.burn)
    }

    fn multiply(&self, input: &Tensor<2>, output: Tensor<2>, finish: Finish) -> Tensor<2> {
        assert_eq!(input.dims()[1], self.inputs);
        let output = self
            .shards
            .iter()
            .fold(output.into_dispatch(), |output, (shard, weights)| {
                let (input, weights) = (
                    input.clone().into_dispatch(),
                    weights.clone().into_dispatch(),
                );
                Dispatch::packed_linear(input, weights, output, *shard, finish)
            });
        Tensor::from_dispatch(output)
    }
}

/// Packs a matrix as its rows arrive, holding at most one shard on the host.
pub struct MatrixBuilder {
    matrix: Matrix,
    layout: Layout,
    shard_panels: usize,
    words: Vec<u32>,
    rows: usize,
}

impl MatrixBuilder {
    pub fn new(device: &Device, format: Format, [outputs, inputs]: [usize; 2]) -> Self {
        let layout = Layout { format, inputs };
        let outputs = outputs.next_multiple_of(PANEL);
        Self {
            matrix: Matrix {
                device: device.clone(),
                shards: Vec::new(),
                inputs,
                outputs,
            },
            layout,
            shard_panels: SHARD_BYTES / size_of::<u32>() / layout.panel_words(),
            words: Vec::new(),
            rows: 0,
        }
    }

    pub fn format(&self) -> Format {
        self.layout.format
    }

    pub fn is_between_shards(&self) -> bool {
        self.words.is_empty()
    }

    pub fn push(&mut self, weights: Row, bias: f32) {
        let panel_words = self.layout.panel_words();
        let (panel, output) = (self.rows / PANEL, self.rows % PANEL);
        let first_panel = panel / self.shard_panels * self.shard_panels;
        let panels = self
            .shard_panels
            .min(self.matrix.outputs / PANEL - first_panel);
        if self.words.is_empty() {
            self.words = vec![0; panels * panel_words];
        }
        let words = &mut self.words[(panel - first_panel) * panel_words..][..panel_words];
        self.layout.pack(words, output, weights, bias);
        self.rows += 1;
        if self.rows == (first_panel + panels) * PANEL {
            let shard = Shard {
                layout: self.layout,
                first_panel,
                panels,
                may_round: self.matrix.device.may_round && self.layout.format != Format::F32,
            };
            let words = self.matrix.device.words(std::mem::take(&mut self.words));
            self.matrix.shards.push((shard, words));
        }
    }

    pub fn finish(mut self) -> Matrix {
        assert_eq!(
            self.rows.next_multiple_of(PANEL),
            self.matrix.outputs,
            "all rows were pushed"
        );
        while self.rows < self.matrix.outputs {
            self.push(Row::Floats(&[]), 0.0);
        }
        self.matrix
    }

    #[cfg(test)]
    pub fn with_shard_panels(self, shard_panels: usize) -> Self {
        Self {
            shard_panels,
            ..self
        }
    }
}
