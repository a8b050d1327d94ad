//! Narrows the table, and with it the export.

use std::collections::HashSet;

use leptos::prelude::*;
use seat_core::{AnnotatorId, CellKey, LabelId, Status};

use super::{
    batch::Batch,
    results::{Results, Row},
};
use crate::{
    components::{Select, label_name, name_of, or_any},
    state::Workspace,
};

const LEAST_PERCENTAGES: [u8; 8] = [20, 30, 40, 50, 60, 70, 80, 90];

/// `None` lets everything through.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    words: String,
    label: Option<LabelId>,
    least_percent: Option<u8>,
    person: Option<AnnotatorId>,
    is_labelled: Option<bool>,
}

impl Filter {
    /// The indexes of the rows that pass.
    pub fn apply(filter: RwSignal<Self>, batch: Batch) -> Memo<Vec<usize>> {
        let workspace = Workspace::get();
        // These two sets are slow to make, so they are not made again for each chunk that arrives.
        let words = Memo::new(move |_| filter.read().words.clone());
        let wanted = Memo::new(move |_| {
            workspace
                .read(|project| HashSet::<_>::from_iter(project.search(&words.read(), |_| false)))
                .unwrap_or_default()
        });
        let labelled = Memo::new(move |_| {
            let layer = batch
                .query
                .get()
                .filter(|_| filter.read().is_labelled.is_some())?
                .layer;
            workspace.read(|project| {
                let keys = project.records().cells().map(|(key, _)| key);
                let is_labelled =
                    |key: &CellKey| key.layer == layer && project.status(*key) == Status::Labelled;
                HashSet::<_>::from_iter(
                    keys.filter(is_labelled)
                        .map(|key| (key.text, key.annotator)),
                )
            })
        });
        let people = Memo::new(move |_| {
            Vec::from_iter(workspace.annotators().into_iter().map(|(id, _)| id))
        });
        Memo::new(move |_| {
            let (filter, wanted, labelled, people) =
                (filter.read(), wanted.read(), labelled.read(), people.read());
            let is_labelled =
                |row: &Row| Some(labelled.as_ref()?.contains(&(row.text, row.person)));
            let passing = batch.read(|results| {
                let passes = |(_, row): &(usize, Row)| {
                    filter.person.is_none_or(|person| person == row.person)
                        && filter.accepts_labels(results, row)
                        && people.contains(&row.person)
                        && wanted.contains(&row.text)
                        && filter.is_labelled == is_labelled(row)
                };
                results
                    .rows()
                    .filter(passes)
                    .map(|(index, _)| index)
                    .collect()
            });
            passing.unwrap_or_default()
        })
    }

    fn accepts_labels(&self, results: &Results, row: &Row) -> bool {
        let fits = |&label: &LabelId| {
            let percent = || (100.0 * results.probability(row.guess, label)).round();
            self.label.is_none_or(|wanted| wanted == label)
                && self
                    .least_percent
                    .is_none_or(|least| percent() >= least.into())
        };
        (self.label, self.least_percent) == (None, None) || row.guess.chosen.iter().any(fits)
    }
}

#[component]
pub fn FilterFields(filter: RwSignal<Filter>) -> impl IntoView {
    let (workspace, batch) = (Workspace::get(), Batch::get());
    let labels = Signal::derive(move || {
        let named = workspace.read(|project| {
            batch.read(|results| {
                or_any(results.labels.clone(), "Any", |label| {
                    label_name(project, label)
                })
            })
        });
        named.flatten().unwrap_or_default()
    });
    let people = Signal::derive(move || {
        let named = workspace.read(|project| {
            batch.read(|results| {
                or_any(results.people.clone(), "Everyone", |person| {
                    name_of(project, person)
                })
            })
        });
        named.flatten().unwrap_or_default()
    });
    let percentages = or_any(LEAST_PERCENTAGES, "Any", |least| format!("{least}%"));
    let states = or_any([true, false], "Labelled or not", |is| {
        if is { "Labelled" } else { "Not yet labelled" }.to_owned()
    });
    view! {
        <div class="filters" role="group" aria-label="Filters">
            <label class="inline-field">
                <span>"Words"</span>
                <input type="search" autocomplete="off" on:input:target=move |event| filter.write().words = event.target().value() />
            </label>
            <Select
                label="Predicted label"
                options=labels
                chosen=Signal::derive(move || filter.read().label)
                on_choose=move |label| filter.write().label = label
            />
            <Select
                label="Least probability"
                options=percentages
                chosen=Signal::derive(move || filter.read().least_percent)
                on_choose=move |least| filter.write().least_percent = least
            />
            <Show when=move || { people.read().len() > 2 }>
                <Select
                    label="Predicted for"
                    options=people
                    chosen=Signal::derive(move || filter.read().person)
                    on_choose=move |person| filter.write().person = person
                />
            </Show>
            <Select
                label="Texts"
                options=states
                chosen=Signal::derive(move || filter.read().is_labelled)
                on_choose=move |state| filter.write().is_labelled = state
            />
        </div>
    }
}
