//! Assembling and launching WGSL.

use burn::backend::wgpu::{CubeDim, CubeTensor, KernelSource, SourceKernel, SourceTemplate};
use burn::cubecl::prelude::{CubeCount, ExecutionMode, KernelId};
use burn::cubecl::server::{KernelArguments, MetadataBindingInfo};

use crate::kernels::Format;

/// One compiled pipeline. Sizes of tensors are parameters, so all of a model's layers share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    /// A workgroup computes a square of `16 × rows` rows and outputs.
    TiledMatmul {
        format: Format,
        rows: usize,
    },
    /// A team of threads computes one panel for `rows` rows.
    NarrowMatmul {
        format: Format,
        rows: usize,
    },
    Lookup {
        format: Format,
    },
    Norm,
    Store {
        f16_cache: bool,
    },
    Attend {
        f16_cache: bool,
        head_size: usize,
    },
    Merge,
    Peak,
}

impl Shader {
    /// Binds `tensors` in order, and then `parameters` as a uniform.
    pub fn launch(self, workgroups: &[usize], tensors: &[&CubeTensor], parameters: &[usize]) {
        let [x, y, z] = [0, 1, 2].map(|axis| workgroups.get(axis).map_or(1, |&count| count as u32));
        let mut words = vec![0u64; parameters.len().next_multiple_of(4) / 2];
        for (word, &value) in bytemuck::cast_slice_mut(&mut words)
            .iter_mut()
            .zip(parameters)
        {
            *word = value as u32;
        }
        let buffers = tensors
            .iter()
            .map(|tensor| tensor.handle.clone().binding())
            .collect();
        tensors[0].client.launch(
            Box::new(SourceKernel::new(
                self,
                CubeDim::new_1d(self.threads() as u32),
            )),
            CubeCount::Static(x, y, z),
            KernelArguments::new()
                .with_buffers(buffers)
                .with_info(MetadataBindingInfo::custom(words)),
        );
    }

    pub fn threads(self) -> usize {
        match self {
            Self::TiledMatmul { rows, .. } => 32 * rows,
            _ => 64,
        }
    }

    fn wgsl(self) -> String {
        let matmul = |format, rows, body| {
            let parts = [
                &weights(format),
                include_str!("finish.wgsl"),
                &unroll(&unroll(body, '?', 4), '$', rows),
            ];
            constant("ROWS", rows) + &parts.concat()
        };
        let tile = |f16_cache: bool| {
            constant("FEATURES", 1 + usize::from(f16_cache)) + include_str!("tile.wgsl")
        };
        let body = match self {
            Self::TiledMatmul { format, rows } => {
                matmul(format, rows, include_str!("tiled_matmul.wgsl"))
            }
            Self::NarrowMatmul { format, rows } => {
                matmul(format, rows, include_str!("narrow_matmul.wgsl"))
            }
            Self::Lookup { format } => weights(format) + include_str!("lookup.wgsl"),
            Self::Norm => include_str!("norm.wgsl").to_owned(),
            Self::Merge => include_str!("merge.wgsl").to_owned(),
            Self::Peak => unroll(include_str!("peak.wgsl"), '?', 4),
            Self::Store { f16_cache } => tile(f16_cache) + include_str!("store.wgsl"),
            Self::Attend {
                f16_cache,
                head_size,
            } => {
                let body = unroll(include_str!("attend.wgsl"), '$', head_size.div_ceil(64));
                constant("HEAD_SIZE", head_size) + &tile(f16_cache) + &unroll(&body, '?', 4)
            }
        };
        constant("THREADS", self.threads()) + &unroll(&body, '#', 8)
    }
}

impl KernelSource for Shader {
    fn source(&self) -> SourceTemplate {
        SourceTemplate::new(self.wgsl())
    }

    fn id(&self) -> KernelId {
        // Natively, checked mode adds a counter to every loop. Browsers apply their own checks.
        KernelId::new::<Self>()
            .info(*self)
            .mode(ExecutionMode::Unchecked)
    }

    fn lang(&self) -> &'static str {
        "wgsl"
    }
}

fn weights(format: Format) -> String {
    let decoder = match format {
        Format::F32 => include_str!("weights_f32.wgsl"),
        _ => include_str!("weights_quantized.wgsl"),
    };
    [
        &constant("BITS", format.bits()),
        &constant("BLOCK_VECTORS", format.block_words() / 4),
        &constant("HEADER_VECTORS", format.header_vectors()),
        &constant("OFFSETS", format.has_offsets().into()),
        include_str!("weights.wgsl"),
        decoder,
    ]
    .concat()
}

fn constant(name: &str, value: usize) -> String {
    format!("const {name} = {value}u;\n")
}

/// Writes each line that has the marker once for every number below `count`. A marked `const`
/// brings along the bare block that it opens.
///
/// Drivers cannot be trusted to unroll. With `$`, accumulators become variables, which stay in
/// registers; with `#` and `?`, loads can be issued long before their use.
fn unroll(source: &str, marker: char, count: usize) -> String {
    let mut lines = source.split_inclusive('\n').peekable();
    let mut unrolled = String::new();
    while let Some(line) = lines.next() {
        let mut piece = line.to_owned();
        if line.trim() == "{" && lines.peek().is_some_and(|next| next.contains(marker)) {
            let closing = line.replace('{', "}");
            piece.extend(lines.by_ref().take_while(|&line| line != closing));
            piece += &closing;
        }
        let copies = if piece.contains(marker) { count } else { 1 };
        unrolled.extend((0..copies).map(|index| piece.replace(marker, &index.to_string())));
    }
    unrolled
}
