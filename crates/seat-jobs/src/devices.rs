//! From a person's choice to an open device.

use seat_engine::{Adapter, Device, Error, Result};
use seat_protocol::{DeviceChoice, DeviceInfo};

#[derive(Default)]
pub struct Devices {
    gpu: Option<(Device, DeviceInfo)>,
    /// Kept, so that the automatic choice is made once and holds for a whole job.
    reason_for_cpu: Option<String>,
}

impl Devices {
    pub async fn open(&mut self, choice: DeviceChoice) -> Result<(Device, DeviceInfo)> {
        let reason = match choice {
            DeviceChoice::Cpu => None,
            DeviceChoice::Gpu => return self.gpu().await,
            DeviceChoice::Auto => match self.hardware_gpu().await {
                Ok(gpu) => return Ok(gpu),
                Err(reason) => Some(self.reason_for_cpu.insert(reason).clone()),
            },
        };
        Ok((Device::cpu(), DeviceInfo::Cpu { reason }))
    }

    async fn hardware_gpu(&mut self) -> std::result::Result<(Device, DeviceInfo), String> {
        if let Some(reason) = &self.reason_for_cpu {
            return Err(reason.clone());
        }
        let software = match &self.gpu {
            Some((_, info)) => matches!(info, DeviceInfo::Gpu { software: true, .. }),
            None => Adapter::find()
                .await
                .map_err(|error| error.to_string())?
                .is_software(),
        };
        if software {
            return Err("WebGPU is only emulated here, which is slower than the CPU.".to_owned());
        }
        self.gpu().await.map_err(|error: Error| error.to_string())
    }

    async fn gpu(&mut self) -> Result<(Device, DeviceInfo)> {
        if let Some(gpu) = &self.gpu {
            return Ok(gpu.clone());
        }
        let adapter = Adapter::find().await?;
        let info = DeviceInfo::Gpu {
            adapter: adapter.name(),
            software: adapter.is_software(),
        };
        Ok(self.gpu.insert((adapter.open().await?, info)).clone())
    }
}
