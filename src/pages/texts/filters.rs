//! The menus that narrow the list down.

use leptos::prelude::*;
use seat_core::{
    Project,
    browsing::{Column, Flag, Sight, Stage, TextFilter},
};

use super::row::stage_title;
use crate::{
    components::{Select, columns, label_name, name_of, or_any},
    state::Workspace,
};

#[component]
pub fn Filters(filter: RwSignal<TextFilter>, sight: Memo<Sight>) -> impl IntoView {
    let (workspace, columns) = (Workspace::get(), columns());
    let coders = Memo::new(move |_| {
        let named = |project: &Project| {
            or_any(project.annotators().ids(), "Anyone", |one| {
                name_of(project, one)
            })
        };
        workspace.read(named).unwrap_or_default()
    });
    let stages = or_any(
        [Stage::Done, Stage::Begun, Stage::NotSeen, Stage::Skipped],
        "Any",
        |stage| stage_title(stage).to_owned(),
    );
    let labels = Memo::new(move |_| {
        let named = |project: &Project| {
            let codebook = project.codebook();
            let layers = Vec::from_iter(project.layers());
            let labels = layers
                .into_iter()
                .rev()
                .flat_map(|layer| codebook.outline(layer));
            or_any(labels.map(|(id, ..)| id), "Any", |id| {
                let layer = codebook.get(id).map_or("", |label| label.layer.key());
                format!("{} ({layer})", label_name(project, id))
            })
        };
        workspace.read(named).unwrap_or_default()
    });
    let flags = Memo::new(move |_| {
        let unsettled = (sight.get() == Sight::Everyone).then_some(Flag::Unsettled);
        or_any(
            [Flag::Unsure, Flag::Note, Flag::Conflict]
                .into_iter()
                .chain(unsettled),
            "Any",
            flag_title,
        )
    });
    Effect::new(move || {
        if sight.get() != Sight::Everyone && filter.read_untracked().flag == Some(Flag::Unsettled) {
            filter.write().flag = None;
        }
    });

    let column = RwSignal::new(None::<Column>);
    let values_of = move |column: Option<&Column>| {
        let columns = columns.read();
        let found = columns.iter().find(|(one, _)| Some(one) == column);
        found.map_or_else(Vec::new, |(_, values)| values.clone())
    };
    let names = Signal::derive(move || {
        let names = columns
            .get()
            .into_iter()
            .filter_map(|(column, _)| match column {
                Column::Question => None,
                Column::Metadata(name) => Some(name),
            });
        names.collect()
    });
    let choose_column = move |name: Option<String>| {
        column.set(name.map(Column::Metadata));
        filter.write().metadata = None;
    };
    view! {
        <div class="filters" role="group" aria-label="Filters">
            <Select label="Coder" options=coders chosen=Signal::derive(move || filter.read().coder) on_choose=move |coder| filter.write().coder = coder />
            <Select label="Progress" options=stages chosen=Signal::derive(move || filter.read().stage) on_choose=move |stage| filter.write().stage = stage />
            <Select label="Label" options=labels chosen=Signal::derive(move || filter.read().label) on_choose=move |label| filter.write().label = label />
            <Select label="Flag" options=flags chosen=Signal::derive(move || filter.read().flag) on_choose=move |flag| filter.write().flag = flag />
            {word_menu(
                "Question",
                Signal::derive(move || values_of(Some(&Column::Question))),
                Signal::derive(move || filter.read().question.clone()),
                Callback::new(move |question| filter.write().question = question),
            )}
            {word_menu(
                "Column",
                names,
                Signal::derive(move || Some(column.get()?.title().to_owned())),
                Callback::new(choose_column),
            )}
            {word_menu(
                "Its value",
                Signal::derive(move || values_of(column.read().as_ref())),
                Signal::derive(move || Some(filter.read().metadata.clone()?.1)),
                Callback::new(move |value| filter.write().metadata = column.get().zip(value)),
            )}
        </div>
    }
    .into_any()
}

/// Hidden while it has nothing to offer.
fn word_menu(
    label: &'static str,
    words: Signal<Vec<String>>,
    chosen: Signal<Option<String>>,
    choose: Callback<Option<String>>,
) -> AnyView {
    let options = Signal::derive(move || {
        or_any(words.get(), "Any", |word| {
            Column::value_title(&word).to_owned()
        })
    });
    view! {
        <Show when=move || !words.read().is_empty()>
            <Select label options chosen on_choose=move |word| choose.run(word) />
        </Show>
    }
    .into_any()
}

fn flag_title(flag: Flag) -> String {
    match flag {
        Flag::Unsure => "Unsure",
        Flag::Note => "Has a note",
        Flag::Conflict => "In conflict",
        Flag::Unsettled => "To be settled",
    }
    .to_owned()
}
