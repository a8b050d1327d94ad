//! What is predicted and how, on Predict and Compare alike.

use leptos::prelude::*;
use seat_core::{AnnotatorId, Layer, Level, Project};
use seat_learn::{Method, Query};
use serde::{Deserialize, Serialize};

use super::Select;
use crate::{
    lens::LensClient,
    state::{Workspace, app_wide, remembered},
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PredictionMethod {
    #[default]
    Lens,
    LensTeam,
    Paper,
}

impl PredictionMethod {
    pub const ALL: [Self; 3] = [Self::Lens, Self::LensTeam, Self::Paper];

    pub fn title(self) -> &'static str {
        match self {
            Self::Lens => "Lens",
            Self::LensTeam => "Lens with the team",
            Self::Paper => "The paper's prompt",
        }
    }

    pub fn of(query: &Query) -> Self {
        match query.method {
            Method::LensTeam => Self::LensTeam,
            _ => Self::Lens,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    pub method: RwSignal<PredictionMethod>,
    pub layer: RwSignal<Layer>,
    level: RwSignal<Level>,
    /// Whether the layer's categories have members.
    has_levels: Memo<bool>,
}

impl Options {
    pub fn get() -> Self {
        app_wide(|| {
            let (workspace, layer) = (Workspace::get(), RwSignal::new(Layer::Values));
            let has_levels = move |project: &Project| {
                let (codebook, layer) = (project.codebook(), layer.get());
                codebook.categories(layer).count() < codebook.in_layer(layer).count()
            };
            Effect::new(move || {
                if let Some(first) = layers_in_use(workspace)
                    .filter(|on| !on.contains(&layer.get()))
                    .and_then(|on| on.first().copied())
                {
                    layer.set(first);
                }
            });
            Self {
                method: remembered("seat-lens/method"),
                layer,
                level: RwSignal::default(),
                has_levels: Memo::new(move |_| workspace.read(has_levels).unwrap_or_default()),
            }
        })
    }

    pub fn level(self) -> Level {
        if self.has_levels.get() {
            self.level.get()
        } else {
            Level::default()
        }
    }

    /// Lens on the person's own labels, whichever method is chosen.
    pub fn own_query(self, annotator: AnnotatorId) -> Query {
        Query {
            layer: self.layer.get(),
            level: self.level(),
            ..Query::new(annotator)
        }
    }

    pub fn query(self, annotator: AnnotatorId) -> Query {
        let method = match self.method.get() {
            PredictionMethod::LensTeam => Method::LensTeam,
            _ => Method::Lens,
        };
        Query {
            method,
            ..self.own_query(annotator)
        }
    }
}

/// Those that can be predicted.
fn layers_in_use(workspace: Workspace) -> Option<Vec<Layer>> {
    let layers = [
        Layer::Values,
        Layer::Sentiment,
        Layer::Emotions,
        Layer::Topics,
    ]
    .into_iter();
    workspace.read(|project| layers.filter(|&layer| project.uses_layer(layer)).collect())
}

/// Folded away, with a summary of whatever is not the default.
#[component]
pub fn OptionsRow() -> impl IntoView {
    let Options {
        layer,
        level,
        has_levels,
        ..
    } = Options::get();
    let uses_llama = LensClient::get().uses_llama;
    let summary = move || {
        options_summary(&[
            (layer.get() != Layer::Values).then(|| layer.get().key()),
            (has_levels.get() && level.get() == Level::Fine).then_some("fine labels"),
            (!uses_llama.get()).then_some("MiniLM alone"),
        ])
    };
    view! {
        <details class="options">
            <summary>{summary}</summary>
            <div class="fields">
                <LayerFields />
                <LlamaSwitch />
            </div>
        </details>
    }
    .into_any()
}

#[component]
pub fn LayerFields() -> impl IntoView {
    let (workspace, options) = (Workspace::get(), Options::get());
    let layers = Memo::new(move |_| {
        let layers = layers_in_use(workspace).into_iter().flatten();
        Vec::from_iter(layers.map(|layer| (layer, layer.title().to_owned())))
    });
    view! {
        <Select label="Layer" options=layers chosen=options.layer on_choose=move |chosen| options.layer.set(chosen) />
        <div hidden=move || !options.has_levels.get()>
            <LevelSelect level=options.level />
        </div>
    }
    .into_any()
}

pub fn options_summary(unusual: &[Option<&str>]) -> String {
    match Vec::from_iter(unusual.iter().flatten().copied()).join(", ") {
        unusual if unusual.is_empty() => "Options".to_owned(),
        unusual => format!("Options: {unusual}"),
    }
}

#[component]
pub fn LevelSelect(level: RwSignal<Level>) -> impl IntoView {
    let levels = vec![
        (Level::Categories, "Categories".to_owned()),
        (Level::Fine, "Fine labels".to_owned()),
    ];
    view! { <Select label="Level" options=levels chosen=level on_choose=move |chosen| level.set(chosen) /> }
}

#[component]
pub fn LlamaSwitch() -> impl IntoView {
    let uses_llama = LensClient::get().uses_llama;
    view! {
        <label class="inline-field">
            <input type="checkbox" bind:checked=uses_llama />
            "Lens uses Llama as well as MiniLM"
        </label>
    }
    .into_any()
}
