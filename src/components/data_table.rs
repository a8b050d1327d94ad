use leptos::prelude::*;

/// Figures in columns. Each row starts with its heading.
#[component]
pub fn DataTable<Title: Into<String>>(
    #[prop(into)] name: String,
    columns: Vec<Title>,
    rows: Vec<Vec<String>>,
) -> impl IntoView {
    table(name, columns.into_iter().map(Into::into).collect(), rows)
}

/// Not generic, so that the page holds its code once.
fn table(name: String, columns: Vec<String>, rows: Vec<Vec<String>>) -> AnyView {
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        let heading = cells.next();
        view! {
            <tr>
                <th scope="row">{heading}</th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    let column = |title| view! { <th scope="col">{title}</th> };
    view! {
        <table class="figures" aria-label=name>
            <thead><tr>{columns.into_iter().map(column).collect_view()}</tr></thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
