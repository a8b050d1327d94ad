//! Where the models run, and why there.

use leptos::prelude::*;
use seat_protocol::{DeviceChoice, DeviceInfo};

use super::choice::Choice;
use crate::engine::{Engine, FailureNotice, wording};

#[component]
pub fn DeviceCard() -> impl IntoView {
    let engine = Engine::get();
    let check = engine.device_check;
    let chosen = Memo::new(move |_| engine.choice.read().device);
    Effect::watch(
        move || chosen.get(),
        move |_, _, _| engine.check_device(),
        true,
    );

    let in_use = move || match check.device() {
        Some(device) => view! {
            <strong>{format!("Models run on {}.", wording::device(&device))}</strong>
            " "
            {reason(chosen.get(), device)}
        }
        .into_any(),
        None if check.failure().is_some() => "No device is in use.".into_any(),
        None => "Checking the device…".into_any(),
    };
    view! {
        <section class="card stack" aria-label="Device">
            <h2>"Device"</h2>
            <p role="status">{in_use}</p>
            <FailureNotice activity=check />
            <div class="engine-choices" role="radiogroup" aria-label="Device">
                <Choice group="device" title="Automatic" choose=|choice| choice.device = DeviceChoice::Auto>
                    "The graphics card if it passes a check, and otherwise the processor."
                </Choice>
                <Choice group="device" title="WebGPU" choose=|choice| choice.device = DeviceChoice::Gpu>
                    "Always the graphics card, even one that is only emulated."
                </Choice>
                <Choice group="device" title="CPU" choose=|choice| choice.device = DeviceChoice::Cpu>
                    "Always the processor. It needs no graphics card."
                </Choice>
            </div>
        </section>
    }
}

fn reason(chosen: DeviceChoice, device: DeviceInfo) -> String {
    match (chosen, device) {
        (
            _,
            DeviceInfo::Cpu {
                reason: Some(reason),
            },
        ) => reason,
        (DeviceChoice::Auto, _) => "It passed a check of the engine's arithmetic.".to_owned(),
        _ => "You chose it.".to_owned(),
    }
}
