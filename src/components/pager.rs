//! Shows a long list a page at a time.

use std::ops::Range;

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Paging {
    wanted: RwSignal<usize>,
    size: usize,
    total: Memo<usize>,
}

impl Paging {
    pub fn new(size: usize, total: Memo<usize>) -> Self {
        Self {
            wanted: RwSignal::new(0),
            size,
            total,
        }
    }

    /// The places on this page, which is the last one if the list has shrunk.
    pub fn range(self) -> Range<usize> {
        let total = self.total.get();
        let start = self.wanted.get().min(total.saturating_sub(1) / self.size) * self.size;
        start..total.min(start + self.size)
    }

    pub fn rewind(self) {
        self.wanted.set(0);
    }
}

/// `noun` is a plural.
#[component]
pub fn Pager(paging: Paging, noun: &'static str) -> impl IntoView {
    let step = move |direction: &'static str, arrow: &'static str, by: isize| {
        let page = move || {
            let page = (paging.range().start / paging.size).checked_add_signed(by)?;
            (page * paging.size < paging.total.get()).then_some(page)
        };
        view! {
            <button
                aria-label=format!("{direction} {noun}")
                disabled=move || page().is_none()
                on:click=move |_| paging.wanted.set(page().unwrap_or_default())
            >
                {arrow}
            </button>
        }
    };
    let place = move || {
        let Range { start, end } = paging.range();
        format!("{} to {end} of {} {noun}", start + 1, paging.total.get())
    };
    view! {
        <div class="pager" hidden=move || paging.total.get() <= paging.size>
            <span class="muted small">{place}</span>
            {step("Previous", "←", -1)}
            {step("Next", "→", 1)}
        </div>
    }
    .into_any()
}
