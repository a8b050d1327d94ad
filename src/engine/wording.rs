//! The engine's facts, in the user's words.

use seat_protocol::{DeviceInfo, Progress, Quantization, Stage};

use super::Reading;
use crate::models::language_model;

/// "Reading texts, 12 of 50, about a minute left"
pub fn progress(reading: &Reading) -> String {
    progress_of(reading, "")
}

/// As [`progress`], with `manner` after "Reading texts".
pub fn progress_of(reading: &Reading, manner: &str) -> String {
    let Progress { stage, done, total } = &reading.progress;
    let megabytes = || format!("{:.0} of {:.0} MB", done / 1e6, total / 1e6);
    let doing = match stage {
        Stage::Downloading { model } => format!("Loading {model}, {}", megabytes()),
        Stage::Checking { model } => format!("Checking {model}, {}", megabytes()),
        Stage::Preparing { model } => format!("Preparing {model}"),
        Stage::Reading => format!("Reading texts{manner}, {done:.0} of {total:.0}"),
        Stage::Measuring => "Measuring this device".to_owned(),
        Stage::Predicting if *total <= 1.0 => "Predicting".to_owned(),
        Stage::Predicting => {
            format!(
                "Predicting text {:.0} of {total:.0}",
                total.min(done.floor() + 1.0)
            )
        }
    };
    match reading.seconds_left {
        Some(seconds) => format!("{doing}, {} left", duration(seconds)),
        None => doing,
    }
}

/// Coarse, because the estimate is, and so that it does not flicker.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..7.5 => "a few seconds".to_owned(),
        ..50.0 => format!("about {:.0} seconds", (seconds / 5.0).round() * 5.0),
        ..90.0 => "about a minute".to_owned(),
        ..5400.0 => format!("about {:.0} minutes", (seconds / 60.0).round()),
        ..172_800.0 => format!("about {:.0} hours", (seconds / 3600.0).round()),
        _ => format!("about {:.0} days", (seconds / 86_400.0).round()),
    }
}

/// Completes "runs on …".
pub fn device(device: &DeviceInfo) -> String {
    match device {
        DeviceInfo::Cpu { .. } => "the CPU".to_owned(),
        DeviceInfo::Gpu { software: true, .. } => "WebGPU (emulated in software)".to_owned(),
        DeviceInfo::Gpu { adapter, .. } if adapter.is_empty() => "WebGPU".to_owned(),
        DeviceInfo::Gpu { adapter, .. } => format!("WebGPU ({adapter})"),
    }
}

pub fn model(name: &str, quantization: Quantization) -> String {
    match language_model(name) {
        Some(model) if model.quantization.is_some() => model.title,
        known => {
            let title = known.as_ref().map_or(name, |model| &model.title);
            format!("{title} ({})", self::quantization(quantization))
        }
    }
}

pub fn quantization(quantization: Quantization) -> &'static str {
    match quantization {
        Quantization::F32 => "unquantized",
        Quantization::Q8_0 => "8-bit",
        Quantization::Q4_0 => "4-bit",
    }
}
