//! A bar for each label.

use leptos::prelude::*;
use seat_core::LabelId;

use crate::components::{LabelName, labels::colour_style, percent};

pub struct Share {
    pub label: LabelId,
    pub share: f64,
    /// What it is compared with.
    pub mark: Option<f64>,
    /// The same in words.
    pub figures: String,
    pub stands_out: bool,
}

/// The first `shown` bars, and the rest on request.
#[component]
pub fn ShareBars(name: &'static str, mut shares: Vec<Share>, shown: usize) -> impl IntoView {
    let rest = shares.split_off(shown.min(shares.len()));
    let (more, is_all) = (format!("{} more", rest.len()), rest.is_empty());
    view! {
        <div class="share-bars" role="group" aria-label=name>
            <ul>{shares.into_iter().map(bar).collect_view()}</ul>
            <details hidden=is_all>
                <summary>{more}</summary>
                <ul>{rest.into_iter().map(bar).collect_view()}</ul>
            </details>
        </div>
    }
    .into_any()
}

fn bar(
    Share {
        label,
        share,
        mark,
        figures,
        stands_out,
    }: Share,
) -> impl IntoView {
    view! {
        <li class:stands-out=stands_out style=colour_style(label)>
            <LabelName label />
            <span class="bar" aria-hidden="true">
                <i style=format!("width: {}", percent(share)) />
                {mark.map(|mark| view! { <b style=format!("left: {}", percent(mark)) /> })}
            </span>
            <span class="figure">{figures}</span>
        </li>
    }
}
