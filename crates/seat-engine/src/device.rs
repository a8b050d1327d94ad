//! Opening the GPU or the CPU, and reading results back.

use burn::tensor::wgpu::{MemoryConfiguration, WgpuSetup, wgpu};
use burn::tensor::{Int, Tensor, TensorData};

use crate::{Error, Format, Result, self_check};

#[derive(Clone)]
pub struct Device {
    pub(crate) burn: burn::tensor::Device,
    pub(crate) is_cpu: bool,
    pub(crate) is_emulated: bool,
    pub(crate) may_round: bool,
}

impl Device {
    pub fn cpu() -> Self {
        Self {
            burn: burn::tensor::Device::flex(),
            is_cpu: true,
            is_emulated: false,
            may_round: true,
        }
    }

    /// A CPU that is exact enough to judge a GPU by.
    pub(crate) fn careful_cpu() -> Self {
        Self {
            may_round: false,
            ..Self::cpu()
        }
    }

    /// How many tokens one pass takes, for a model whose largest matrix has so many weights: enough
    /// to fill a GPU, yet few enough that a weak one ends that matmul within a second, and that
    /// progress and cancelling come often on a CPU.
    pub(crate) fn tokens_per_pass(&self, weights: usize) -> usize {
        const MOST_MULTIPLICATIONS: u64 = 1 << 36;
        if self.is_cpu || self.is_emulated {
            return 128;
        }
        (MOST_MULTIPLICATIONS / weights as u64 / 128 * 128).clamp(128, 1024) as usize
    }

    pub(crate) fn floats<const D: usize>(&self, values: Vec<f32>, shape: [usize; D]) -> Tensor<D> {
        Tensor::from_data(TensorData::new(values, shape), &self.burn)
    }

    /// Kernels read these as unsigned; `i32` is the integer type that both backends share.
    pub(crate) fn words(&self, words: Vec<u32>) -> Tensor<1, Int> {
        let shape = [words.len()];
        let data = TensorData::new(bytemuck::cast_vec::<u32, i32>(words), shape);
        Tensor::from_data(data, (&self.burn, burn::tensor::DType::I32))
    }

    /// Waits for queued work: a GPU answers a read only after everything before it.
    pub(crate) async fn finish(&self) -> Result<()> {
        read(self.floats(vec![0.0], [1])).await.map(drop)
    }
}

/// Copies a result to the host, refusing one that overflowed.
pub(crate) async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>> {
    let lost = |error: &dyn std::fmt::Display| Error::DeviceLost(error.to_string());
    let data = tensor
        .into_data_async()
        .await
        .map_err(|error| lost(&error))?;
    let values: Vec<f32> = data.try_into_vec().map_err(|error| lost(&error))?;
    if values.iter().all(|value| value.is_finite()) {
        Ok(values)
    } else {
        Err(Error::NotFinite)
    }
}

/// A WebGPU adapter that is not yet open.
pub struct Adapter {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

impl Adapter {
    pub async fn find() -> Result<Self> {
        let instance = wgpu::util::new_instance_with_webgpu_detection(wgpu::InstanceDescriptor {
            backends: wgpu::Backends::PRIMARY,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        })
        .await;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let found = instance.request_adapter(&options).await;
        let adapter = found.map_err(|_| Error::NoGpu("no graphics adapter was offered".into()))?;
        Ok(Self { instance, adapter })
    }

    /// Browsers may leave this empty.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Whether the adapter is emulated, and so far slower than the CPU kernels.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Opens the adapter with WebGPU's default limits, so that what runs on one device runs on
    /// all, and checks its kernels against the CPU's.
    pub async fn open(self) -> Result<Device> {
        self.open_with(wgpu::Limits::default()).await
    }

    /// For comparing with Burn's matmul, which on some cards exceeds the default limits.
    pub async fn open_with_its_own_limits(self) -> Result<Device> {
        let limits = self.adapter.limits();
        self.open_with(limits).await
    }

    async fn open_with(self, required_limits: wgpu::Limits) -> Result<Device> {
        let refused = |error: &dyn std::fmt::Display| Error::NoGpu(error.to_string());
        let is_emulated = self.is_software();
        let Self { instance, adapter } = self;
        // Our kernels need no optional feature, but Burn's use these wherever the adapter has them.
        let assumed =
            wgpu::Features::SHADER_INT64 | wgpu::Features::SHADER_F16 | wgpu::Features::SUBGROUP;
        let required_features = adapter.features() & assumed;
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            ..Default::default()
        };
        let request = adapter.request_device(&descriptor).await;
        let (device, queue) = request.map_err(|error| refused(&error))?;
        let backend = adapter.get_info().backend;
        let burn = burn::tensor::Device::wgpu_options()
            // One buffer for each tensor, as in a browser: only then can bindings be read-only.
            .memory_config(MemoryConfiguration::ExclusivePages)
            .setup(WgpuSetup {
                instance,
                adapter,
                device,
                queue,
                backend,
            })
            .init()
            .map_err(|error| refused(&error))?;
        let device = Device {
            burn,
            is_cpu: false,
            is_emulated,
            may_round: false,
        };
        self_check::against_cpu(&device, Format::COMMON).await?;
        Ok(device)
    }
}
