//! "Measure this device": the engine's benchmark, on generated weights.

use leptos::{prelude::*, task::spawn_local};
use seat_protocol::{DeviceInfo, Disk, Event, Job, Rates, Shape, catalogue::CATALOGUE};

use super::progress::TaskProgress;
use crate::{
    browser,
    components::Select,
    engine::{Engine, wording},
    models::{Capacity, Task, engine_job},
    state::app_wide,
};

/// Each with the model that it imitates.
const SHAPES: [(Shape, &str); 3] = [
    (Shape::SmolLm135M, "smollm2-135m"),
    (Shape::Llama1B, "llama-3.2-1b"),
    (Shape::Llama8B, "llama-3.1-8b"),
];

#[derive(Clone, Copy, Default)]
struct Measuring {
    task: StoredValue<Task>,
    /// A report for each measurement so far.
    reports: RwSignal<Vec<String>>,
    failure: RwSignal<Option<String>>,
}

#[component]
pub fn MeasureCard() -> impl IntoView {
    let engine = Engine::get();
    let Measuring {
        task,
        reports,
        failure,
    } = app_wide(Measuring::default);
    let offered = Memo::new(move |_| {
        let option = |(shape, name)| {
            let model = CATALOGUE.language_model(name)?;
            (Capacity::of(engine)?.refusal(model).is_none()).then(|| (shape, model.title.clone()))
        };
        Vec::from_iter(SHAPES.into_iter().filter_map(option))
    });
    let wanted = RwSignal::new(Shape::SmolLm135M);
    let chosen = move || {
        let offered = offered.read();
        (offered
            .iter()
            .find(|(shape, _)| *shape == wanted.get())
            .or(offered.first()))
        .cloned()
    };
    let start = move || {
        let ((shape, title), mut device) = chosen().zip(engine.device_check.device())?;
        // Enough to fill a graphics card, or else few enough to end soon.
        let tokens = match device {
            DeviceInfo::Gpu {
                software: false, ..
            } => 512,
            DeviceInfo::Gpu { .. } => 16,
            DeviceInfo::Cpu { .. } => 128,
        };
        let (setup, task) = (
            (engine.choice.read().device, Disk::default()),
            task.get_value(),
        );
        failure.set(None);
        task.clone().start(async move {
            let hear = |event| match event {
                Event::Device { device: used, .. } => device = used,
                Event::Benchmarked { rates, .. } => {
                    reports.write().push(report(&title, tokens, &device, rates))
                }
                _ => {}
            };
            failure.set(
                engine_job(&task, setup, Job::Benchmark { shape, tokens }, hear)
                    .await
                    .err(),
            );
        });
        Some(())
    };
    let is_running = move || task.read_value().is_running();
    let start_or_stop = move |_| match is_running() {
        true => task.read_value().stop(),
        false => start().unwrap_or_default(),
    };
    let (text, copied) = (move || reports.read().join("\n\n"), RwSignal::new(""));
    let copy = move |_| {
        let text = format!(
            "{}\n\n{}",
            text(),
            window().navigator().user_agent().unwrap_or_default()
        );
        spawn_local(async move {
            copied.try_set(match browser::copy(&text).await {
                Ok(_) => "Copied, with your browser's version.",
                Err(_) => "The browser refused. Select the result, and copy it.",
            });
        });
    };
    view! {
        <section class="card stack" aria-label="Measure this device">
            <div>
                <h2>"Measure this device"</h2>
                <p class="muted">
                    "See how fast a model would run here, before you download it. This runs generated \
                     weights of the same sizes, and checks the results. Other work slows it down."
                </p>
            </div>
            <div class="row">
                <Select
                    label="Sized like"
                    options=offered
                    chosen=Signal::derive(move || chosen().map_or(wanted.get(), |(shape, _)| shape))
                    on_choose=move |shape| wanted.set(shape)
                />
                <button disabled=move || !is_running() && engine.device_check.device().is_none() on:click=start_or_stop>
                    {move || if is_running() { "Stop measuring" } else { "Measure" }}
                </button>
            </div>
            <TaskProgress task=task.get_value() />
            {move || failure.get().map(|message| view! { <p class="notice problem" role="alert">{message}</p> })}
            <pre class="measurements" role="log" aria-label="Measurements">{text}</pre>
            <div class="row" hidden=move || reports.read().is_empty()>
                <button on:click=copy>"Copy the result"</button>
                <span class="muted small" role="status">{copied}</span>
            </div>
        </section>
    }
    .into_any()
}

fn report(title: &str, tokens: usize, device: &DeviceInfo, rates: Rates) -> String {
    let of_peak = rates.peak_gflops.map_or_else(String::new, |peak| {
        format!(
            ", {:.0}% of a peak of {peak:.0}",
            100.0 * rates.prefill_gflops / peak
        )
    });
    format!(
        "Sized like {title}, on {}\n\
         Reading a prompt of {tokens} tokens: {:.1} tokens a second ({:.1} GFLOP/s{of_peak})\n\
         Writing one reply: {:.1} tokens a second\n\
         Writing five at once: {:.1} tokens a second in all",
        wording::device(device),
        rates.prefill_tokens_per_s,
        rates.prefill_gflops,
        rates.decode_tokens_per_s,
        rates.five_samples_tokens_per_s,
    )
}
