//! Which models the device can hold, and which suits it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use js_sys::JSON;
use leptos::prelude::*;
use seat_protocol::{
    DeviceInfo, Quantization,
    catalogue::{CATALOGUE, DEFAULT_LANGUAGE_MODEL, Model},
    size,
};
use wasm_bindgen::prelude::*;

use crate::{browser, engine::Engine};

const MODEL_FOR_GRAPHICS_CARDS: &str = "llama-3.2-1b";
/// Chromium has long reported no more than this, however much there is.
const MOST_REPORTED_GIB: f64 = 8.0;

// web-sys has these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "gpu"], js_name = requestAdapter)]
    async fn request_adapter(options: JsValue) -> Result<Adapter, JsValue>;

    type Adapter;
    #[wasm_bindgen(catch, method, js_name = requestDevice)]
    async fn request_device(this: &Adapter) -> Result<Gpu, JsValue>;

    type Gpu;
    #[wasm_bindgen(method, js_name = pushErrorScope)]
    fn push_error_scope(this: &Gpu, filter: &str);
    #[wasm_bindgen(catch, method, js_name = popErrorScope)]
    async fn pop_error_scope(this: &Gpu) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = createBuffer)]
    fn create_buffer(this: &Gpu, descriptor: &JsValue) -> JsValue;
    #[wasm_bindgen(method)]
    fn destroy(this: &Gpu);
}

#[derive(Clone, Copy, PartialEq)]
pub struct Capacity {
    is_on_gpu: bool,
    is_on_hardware: bool,
    quantization: Quantization,
}

impl Capacity {
    /// `None` while the device is being checked. If it failed, the CPU is what remains.
    pub fn of(engine: Engine) -> Option<Self> {
        let (check, quantization) = (engine.device_check, engine.choice.read().quantization);
        let device = check.device();
        (device.is_some() || check.failure().is_some()).then_some(Self {
            is_on_gpu: matches!(device, Some(DeviceInfo::Gpu { .. })),
            is_on_hardware: matches!(
                device,
                Some(DeviceInfo::Gpu {
                    software: false,
                    ..
                })
            ),
            quantization,
        })
    }

    pub fn memory(self, model: &Model) -> u64 {
        model
            .footprint
            .memory(model.held_as(self.quantization), self.is_on_gpu)
    }

    /// Why the model cannot run here, to follow its name.
    pub fn refusal(self, model: &Model) -> Option<String> {
        let for_wasm = (model.footprint).too_large_for_wasm(model.held_as(self.quantization));
        for_wasm.filter(|_| !self.is_on_gpu).or_else(|| {
            // The browser rounds to the nearest power of two, so there may be half as much again.
            let gib = browser::gigabytes().filter(|&gib| gib < MOST_REPORTED_GIB)?;
            let needed = self.memory(model);
            (needed as f64 > 1.5 * gib * f64::from(1 << 30)).then(|| {
                format!(
                    "needs {} of memory, and this device has about {gib} GB.",
                    size(needed)
                )
            })
        })
    }

    /// As [`refusal`](Self::refusal), after also asking a graphics card for the memory.
    pub async fn probe(self, model: &Model) -> Option<String> {
        let needed = self.memory(model);
        match self.refusal(model) {
            None if self.is_on_hardware && gpu_grants(needed).await == Ok(false) => Some(format!(
                "needs {} of memory, and the graphics card did not grant that much.",
                size(needed)
            )),
            refusal => refusal,
        }
    }

    pub async fn recommended(self) -> &'static str {
        let larger = CATALOGUE.language_model(MODEL_FOR_GRAPHICS_CARDS);
        match larger.filter(|_| self.is_on_hardware) {
            Some(model) if self.probe(model).await.is_none() => MODEL_FOR_GRAPHICS_CARDS,
            _ => DEFAULT_LANGUAGE_MODEL,
        }
    }
}

/// WebGPU does not tell a card's memory, so this claims it for a moment.
async fn gpu_grants(bytes: u64) -> Result<bool, JsValue> {
    const BUFFER_BYTES: u64 = 128 << 20;
    const STORAGE: u32 = 0x80;
    // Asking again could fail only because the model has been loaded since.
    static GRANTED: AtomicU64 = AtomicU64::new(0);
    if bytes <= GRANTED.load(Relaxed) {
        return Ok(true);
    }
    let descriptor = JSON::parse(&format!(
        r#"{{"size": {BUFFER_BYTES}, "usage": {STORAGE}}}"#
    ))?;
    let adapter = request_adapter(JSON::parse(r#"{"powerPreference": "high-performance"}"#)?);
    let gpu = adapter.await?.request_device().await?;
    gpu.push_error_scope("out-of-memory");
    let _held =
        Vec::from_iter((0..bytes.div_ceil(BUFFER_BYTES)).map(|_| gpu.create_buffer(&descriptor)));
    let error = gpu.pop_error_scope().await;
    gpu.destroy();
    let is_granted = error?.is_null();
    if is_granted {
        GRANTED.fetch_max(bytes, Relaxed);
    }
    Ok(is_granted)
}
