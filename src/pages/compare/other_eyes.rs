//! One text, as each annotator would read it.

use std::collections::BTreeSet;

use leptos::prelude::*;
use seat_core::{LabelId, Layer, Project};
use seat_learn::{Prediction, Question, WhatIf};

use crate::{
    components::{
        LabelName, Options, Pager, Paging, TextChoice, TextChooser, Unanswered, count_of, given,
        name_of, percent, prediction_of,
    },
    lens::{LensClient, ReadingStatus},
    state::Workspace,
};

/// As many as fit side by side. Only their models are fitted.
const PEOPLE_AT_ONCE: usize = 6;

struct Column {
    name: String,
    prediction: Option<Prediction>,
    given: Option<Vec<LabelId>>,
}

impl Column {
    fn predicts(&self, label: LabelId) -> Option<bool> {
        Some(self.prediction.as_ref()?.guess.chosen.contains(&label))
    }

    fn probability(&self, label: LabelId) -> Option<f32> {
        let Prediction { guess, reasons } = self.prediction.as_ref()?;
        Some(guess.probabilities[reasons.iter().position(|one| one.label == label)?])
    }

    fn gave(&self, label: LabelId) -> bool {
        self.given
            .as_ref()
            .is_some_and(|given| given.contains(&label))
    }

    /// Predicted or given.
    fn labels(&self) -> impl Iterator<Item = LabelId> {
        let chosen = self
            .prediction
            .iter()
            .flat_map(|prediction| &prediction.guess.chosen);
        chosen.chain(self.given.iter().flatten()).copied()
    }
}

#[component]
pub fn OtherEyes() -> impl IntoView {
    let (workspace, options, choice) = (Workspace::get(), Options::get(), TextChoice::new());
    let target = choice.target();
    let people =
        Memo::new(move |_| Vec::from_iter(workspace.annotators().into_iter().map(|(id, _)| id)));
    let paging = Paging::new(PEOPLE_AT_ONCE, Memo::new(move |_| people.read().len()));
    let query =
        move |place| Some(options.own_query(*people.read().get(paging.range().nth(place)?)?));
    let asked: [_; PEOPLE_AT_ONCE] = std::array::from_fn(|place| {
        LensClient::get().ask(move || {
            let (target, what_if) = (target.get()?, WhatIf::new());
            Some((query(place)?, Question::Prediction { target, what_if }))
        })
    });
    let predictions = asked.map(prediction_of);
    let table = move || {
        predictions[0].read().as_ref()?;
        let column = |project: &Project, place: usize| {
            let query = query(place)?;
            Some(Column {
                name: name_of(project, query.annotator),
                prediction: predictions[place].get(),
                given: choice
                    .project_text()
                    .and_then(|text| given(project, &query, text)),
            })
        };
        let layer = query(0)?.layer;
        let columns = workspace.read(|project| {
            Vec::from_iter((0..PEOPLE_AT_ONCE).map_while(|place| column(project, place)))
        })?;
        Some(draw(&columns, layer))
    };
    view! {
        <section class="card stack" aria-label="Through other eyes" aria-busy=move || asked.iter().any(|one| one.is_pending()).to_string()>
            <h2>"Through other eyes"</h2>
            <TextChooser choice />
            <Show when=move || target.read().is_some()>
                <Unanswered asked=asked[0] waiting="Predicting…" />
            </Show>
            {table}
            <Pager paging noun="people" />
            <p class="muted small" hidden=move || { people.read().len() > 1 }>
                "To compare, have someone else label these texts too, or open their file."
            </p>
            <ReadingStatus />
        </section>
    }
}

fn draw(columns: &[Column], layer: Layer) -> AnyView {
    let mut labels = Vec::from_iter(
        columns
            .iter()
            .flat_map(Column::labels)
            .collect::<BTreeSet<_>>(),
    );
    let total = |label| {
        columns
            .iter()
            .filter_map(|one| one.probability(label))
            .sum::<f32>()
    };
    labels.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    let group_of = |label| {
        let has = |verdict| {
            columns
                .iter()
                .any(|one| one.predicts(label) == Some(verdict))
        };
        (has(true), has(false))
    };
    let group = |(title, wanted): (&'static str, (bool, bool))| {
        let labels = labels.iter().filter(|&&label| group_of(label) == wanted);
        let rows = Vec::from_iter(labels.map(|&label| row(columns, label)));
        (!rows.is_empty()).then(|| {
            view! {
                <tbody>
                    <tr><th scope="rowgroup" colspan={columns.len() + 1}><span>{title}</span></th></tr>
                    {rows}
                </tbody>
            }
        })
    };
    let groups = [
        ("Where they differ", (true, true)),
        ("Predicted for everyone here", (true, false)),
        ("Labelled, but not predicted", (false, true)),
    ];
    view! {
        <div class="table-frame" role="group" aria-label="Readings" tabindex="0">
            <table class="readings" aria-label="Readings">
                <thead><tr><td />{columns.iter().map(heading).collect_view()}</tr></thead>
                {groups.map(group)}
            </table>
        </div>
        <p class="muted small">
            {format!(
                "How likely each person is to give this label, from their other texts. Their \
                 predicted {layer} are ringed, and ✓ shows what they really labelled."
            )}
        </p>
    }
    .into_any()
}

fn heading(column: &Column) -> impl IntoView + use<> {
    let basis = match column.prediction.as_ref().map(|one| one.guess.learned_from) {
        None => "Predicting…".to_owned(),
        Some(0) => "A general reading".to_owned(),
        Some(texts) => format!("Learned from {}", count_of(texts, "text")),
    };
    let state = match column.given.as_deref() {
        None => "This one is not labelled",
        Some([]) => "None applies to this one",
        Some(_) => "This one is labelled",
    };
    view! {
        <th scope="col">
            {column.name.clone()}
            <span class="muted small">{basis}</span>
            <span class="muted small">{state}</span>
        </th>
    }
}

fn row(columns: &[Column], label: LabelId) -> impl IntoView + use<> {
    let cell = |column: &Column| {
        let is_predicted = column.predicts(label) == Some(true);
        view! {
            <td>
                <span class="chance" class:predicted=is_predicted>{column.probability(label).map(percent)}</span>
                {is_predicted.then(|| view! { <span class="visually-hidden">" predicted"</span> })}
                {column.gave(label).then(|| view! { <span role="img" aria-label="labelled">"✓"</span> })}
            </td>
        }
    };
    view! {
        <tr>
            <th scope="row"><LabelName label /></th>
            {columns.iter().map(cell).collect_view()}
        </tr>
    }
}
