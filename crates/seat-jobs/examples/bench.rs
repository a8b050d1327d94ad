//! Times the engine natively, on generated weights and within WebGPU's default limits.
//!
//! `./dev bench native [cpu|gpu|gpu-unlimited] [q8_0|q4_0|q4_k|q6_k|f32] [TOKENS] (matmul|135m|1b|8b)...`
//! Each setting holds for the words after it. Every figure is a line of JSON.
//! `gpu-unlimited` lifts the limits, which Burn's matmul needs on some cards.

use std::error::Error;

use seat_engine::{Adapter, Device, Format, benchmark, unwatched};
use seat_jobs::measure;
use seat_protocol::Shape;
use serde_json::json;

/// The inputs and outputs of a matrix of each model.
const MATRICES: [[usize; 2]; 3] = [[576, 1536], [2048, 8192], [4096, 4096]];

fn main() -> Result<(), Box<dyn Error>> {
    futures::executor::block_on(run())
}

async fn run() -> Result<(), Box<dyn Error>> {
    let (mut device, mut name) = (Device::cpu(), "CPU".to_owned());
    let (mut format, mut tokens) = (None, 1024);
    for word in std::env::args().skip(1) {
        let shape = serde_json::from_value::<Shape>(json!(word)).ok();
        let settings = json!({"device": name, "format": format.map(|format| format!("{format:?}")), "tokens": tokens});
        let report = |mut figures: serde_json::Value| {
            figures["settings"] = settings.clone();
            println!("{figures}");
        };
        match (word.as_str(), shape) {
            (_, Some(shape)) => {
                let rates = measure::rates(&device, shape, format, tokens, unwatched).await?;
                let mut figures = json!(rates);
                figures["model"] = json!(word);
                figures["share_of_peak"] =
                    json!(rates.peak_gflops.map(|peak| rates.prefill_gflops / peak));
                report(figures);
            }
            ("matmul", _) => {
                for shape in MATRICES.map(|[inputs, outputs]| [tokens, inputs, outputs]) {
                    let times =
                        benchmark::matmul(&device, format.unwrap_or(Format::Q8_0), shape).await?;
                    let work = 2e-9 * shape.iter().map(|&side| side as f64).product::<f64>();
                    let [own, stock] = [times.own, times.stock].map(|time| (work / time).round());
                    report(json!({"matmul": shape, "own_gflops": own, "stock_gflops": stock}));
                }
            }
            ("gpu" | "gpu-unlimited", _) => {
                let adapter = Adapter::find().await?;
                name = adapter.name();
                device = match word.as_str() {
                    "gpu" => adapter.open().await?,
                    _ => adapter.open_with_its_own_limits().await?,
                };
            }
            ("cpu", _) => (device, name) = (Device::cpu(), "CPU".to_owned()),
            ("f32", _) => format = Some(Format::F32),
            ("q8_0", _) => format = Some(Format::Q8_0),
            ("q4_0", _) => format = Some(Format::Q4_0),
            ("q4_k", _) => format = Some(Format::Q4Offset),
            ("q6_k", _) => format = Some(Format::Q8Halves),
            _ => tokens = word.parse().map_err(|_| format!("unknown word: {word}"))?,
        }
    }
    Ok(())
}
