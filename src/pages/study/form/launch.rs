//! How long the design would take, and the button that starts it.

use leptos::prelude::*;
use seat_core::{Layer, study::Design};
use seat_light::Outline;
use seat_protocol::{DeviceChoice, DeviceInfo, EngineChoice};

use super::{Outlined, draft::Draft};
use crate::{
    components::count_of,
    engine::{Engine, FailureNotice, wording},
    pages::study::{
        controls::ONE_AT_A_TIME,
        departures::{Departures, departures},
    },
    study::{Conditions, Estimate, Paces, Runner},
};

/// From here on, shorter ways are offered.
const LONG_SECONDS: f64 = 1800.0;

#[component]
pub fn Launch(design: Memo<Result<Design, String>>, outline: Outlined) -> impl IntoView {
    let (engine, runner, draft) = (Engine::get(), Runner::get(), Draft::get());
    let check = engine.device_check;
    Effect::new(move || untrack(|| engine.check_device()));
    let model = move || {
        engine
            .choice
            .with(|choice| wording::model(&choice.model, choice.quantization))
    };
    let start = move |_| {
        let (Ok(design), Some(device)) = (design.get(), check.device()) else {
            return;
        };
        let choice = EngineChoice {
            device: match device {
                DeviceInfo::Cpu { .. } => DeviceChoice::Cpu,
                DeviceInfo::Gpu { .. } => DeviceChoice::Gpu,
            },
            ..engine.choice.get()
        };
        let kind = match () {
            () if departures(&design).is_empty() => "As published".to_owned(),
            () if draft.read().is_quick() => "Quick subset".to_owned(),
            () => count_of(design.settings.len(), "setting"),
        };
        runner.start(
            format!("{kind}, {}", model()),
            design,
            choice,
            wording::device(&device),
        );
    };
    let is_busy = Memo::new(move |_| runner.session().is_some());
    let can_start = move || {
        matches!(*outline.read(), Some(Ok(_))) && check.device().is_some() && !is_busy.get()
    };
    let paces = Paces::get();
    let estimate = Memo::new(move |_| {
        let workload = outline.read().as_ref()?.as_ref().ok()?.workload;
        let conditions = Conditions::new(&design.get().ok()?, engine.choice.get());
        Some(paces.estimate(workload, &conditions, &check.device()?))
    });
    let forecast = move || match (&*outline.read(), estimate.get(), check.device()) {
        (Some(Err(error)), ..) => view! { <p class="error">{error.clone()}</p> }.into_any(),
        (Some(Ok(outline)), Some(estimate), Some(device)) => forecast(outline, estimate, &device),
        _ if check.failure().is_some() => ().into_any(),
        _ => view! { <p class="muted">"Working out how long it takes…"</p> }.into_any(),
    };
    let is_long = move || {
        estimate
            .get()
            .is_some_and(|estimate| estimate.seconds > LONG_SECONDS)
    };
    view! {
        <section class="card stack launch" aria-label="New run">
            <h2>"New run"</h2>
            <div class="forecast" role="status">{forecast}</div>
            <FailureNotice activity=check />
            <Show when=move || !draft.read().decoding.constrained>
                <p class="caution small">
                    "Without constrained decoding, the small models here ramble and rarely give a \
                     list of values. The run is slow, and its scores say little."
                </p>
                <button on:click=move |_| draft.write().suit_small_models()>"Use the options for small models"</button>
            </Show>
            <button class="primary" disabled=move || !can_start() on:click=start>"Start the run"</button>
            <p class="muted small" hidden=move || !is_busy.get()>{ONE_AT_A_TIME}</p>
            <Show when=is_long>
                <p class="small">
                    "You can pause it, and go on another day. For a graphics card or a cluster, \
                     download the project and run " <code>"seat study"</code> " in a shell."
                </p>
                <button hidden=move || draft.read().is_quick() on:click=move |_| draft.write().make_quick()>
                    "Try the quick subset first"
                </button>
            </Show>
            <Departures of=Signal::derive(move || Some((design.get().ok()?, model()))) />
        </section>
    }
}

fn forecast(outline: &Outline, estimate: Estimate, device: &DeviceInfo) -> AnyView {
    let device = wording::device(device);
    let basis = match estimate.is_measured {
        true => format!("At the pace of this browser's earlier runs on {device}."),
        false => format!("A rough estimate for {device}, until a run has been timed here."),
    };
    let size = format!(
        "{} in {}, to predict {}.",
        count_of(outline.trials, "prompt"),
        count_of(outline.samples.len(), "setting"),
        count_of(outline.texts, "text"),
    );
    let left_out = (outline.bare_texts > 0).then(|| {
        format!(
            "Left out for whoever gave a category and no fine value: {}.",
            count_of(outline.bare_texts, "text")
        )
    });
    let cautions = [unmarked(&outline.unmarked), left_out]
        .into_iter()
        .flatten();
    view! {
        <p class="estimate">{format!("Takes {}", wording::duration(estimate.seconds))}</p>
        <p class="muted small">{size} " " {basis}</p>
        {cautions.map(|words| view! { <p class="caution small">{words}</p> }).collect_view()}
    }
    .into_any()
}

fn unmarked(layers: &[Layer]) -> Option<String> {
    let names = Vec::from_iter(layers.iter().map(|layer| layer.key()));
    let (names, them) = match names.split_last()? {
        (only, []) => (only.to_string(), "that layer"),
        (last, others) => (format!("{} or {last}", others.join(", ")), "those layers"),
    };
    Some(format!(
        "Nobody marked {names}, so the prompts show nothing of {them}, and the scores cannot say \
         whether such marks help."
    ))
}
