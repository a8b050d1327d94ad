//! One page of predictions.

use leptos::prelude::*;
use seat_core::{AnnotatorId, LabelId, Project, TextId};

use super::{batch::Batch, results::Results};
use crate::{
    components::{LabelList, LabelName, Paging, given, name_of, none_applies, percent},
    route::{Page, Place, Route},
    state::{Navigation, Workspace},
};

#[derive(Clone, PartialEq)]
struct Line {
    text: TextId,
    person: AnnotatorId,
    content: String,
    name: String,
    chosen: Vec<(LabelId, f32)>,
    remark: Option<String>,
    given: Option<Vec<LabelId>>,
}

impl Line {
    fn at(index: usize, results: &Results, project: &Project) -> Option<Self> {
        let row = results.row(index)?;
        let with_probability = |&label| (label, results.probability(row.guess, label));
        let general = (row.guess.learned_from == 0).then(|| "A general reading".to_owned());
        Some(Self {
            text: row.text,
            person: row.person,
            content: project.texts().get(row.text)?.content.clone(),
            name: name_of(project, row.person),
            chosen: row.guess.chosen.iter().map(with_probability).collect(),
            remark: row
                .guess
                .chosen
                .is_empty()
                .then(|| none_applies(results.query.layer))
                .or(general),
            given: given(project, &results.query_for(row.person), row.text),
        })
    }
}

#[component]
pub fn Table(rows: Memo<Vec<usize>>, paging: Paging) -> impl IntoView {
    let (workspace, batch) = (Workspace::get(), Batch::get());
    let lines = Memo::new(move |_| {
        let page = Vec::from_iter(rows.read().get(paging.range())?.iter().copied());
        workspace.read(|project| {
            batch.read(|results| {
                Vec::from_iter(
                    page.iter()
                        .filter_map(|&index| Line::at(index, results, project)),
                )
            })
        })?
    });
    view! {
        <table class="predictions" aria-label="Predictions" hidden=move || rows.read().is_empty()>
            <thead>
                <tr>
                    {["Text", "Person", "Predicted", "Labelled"].map(|title| view! { <th scope="col">{title}</th> })}
                </tr>
            </thead>
            <tbody>{move || lines.get().into_iter().flatten().map(draw).collect_view()}</tbody>
        </table>
    }
}

fn draw(line: Line) -> impl IntoView {
    let navigation = Navigation::get();
    let (text, person) = (Some(line.text), Some(line.person));
    let href = move || {
        Route::new(
            Page::Predict,
            Place {
                text,
                person,
                ..navigation.place()
            },
        )
        .href()
    };
    let predicted = |(label, probability): (LabelId, f32)| {
        view! { <li><LabelName label /> " " <span class="muted">{percent(probability)}</span></li> }
    };
    let given = match line.given {
        Some(labels) => {
            view! { <LabelList name="Labelled" labels none="None applies" /> }.into_any()
        }
        None => view! { <span class="muted">"Not yet"</span> }.into_any(),
    };
    view! {
        <tr>
            <td><a class="quotation" dir="auto" href=href>{line.content}</a></td>
            <td>{line.name}</td>
            <td data-heading="Predicted">
                <ul>{line.chosen.into_iter().map(predicted).collect_view()}</ul>
                <span class="muted">{line.remark}</span>
            </td>
            <td data-heading="Labelled">{given}</td>
        </tr>
    }
}
