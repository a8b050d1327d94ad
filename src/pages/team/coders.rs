//! Each coder's progress against what they were given, and their file.

use leptos::prelude::*;
use seat_core::{AnnotatorId, Overview, Progress, Standing};

use crate::{
    components::{Confirm, Dialog, SendBack, count_of, download_share, name_of},
    pages::projects::Annotators,
    state::Workspace,
};

#[component]
pub fn Coders(overview: Memo<Overview>, is_share: Memo<bool>) -> impl IntoView {
    let is_editing = RwSignal::new(false);
    let columns = RwSignal::new(Vec::<String>::new());
    let taking_back = RwSignal::new(None);
    let round_headings = move || {
        let heading = |(round, texts)| {
            view! { <th scope="col">{format!("Round {round}")} <span class="small">{count_of(texts, "text")}</span></th> }
        };
        overview
            .get()
            .rounds
            .into_iter()
            .map(heading)
            .collect_view()
    };
    let coders = move || Vec::from_iter(overview.read().coders.iter().map(|one| one.coder));
    let is_empty = move || overview.read().coders.is_empty();
    view! {
        <section class="card stack" aria-label="Coders">
            <div class="card-heading">
                <h2>"Coders"</h2>
                <button class:primary=is_empty hidden=is_share on:click=move |_| is_editing.set(true)>
                    "Add or edit coders"
                </button>
            </div>
            <p class="muted" hidden=move || !is_empty()>
                "Add your coders by name. Each then gets a file with their own texts, and sees nobody else's labels."
            </p>
            <div class="table-frame" hidden=is_empty>
                <table class="figures standings" aria-label="Finished texts">
                    <thead>
                        <tr>
                            <th scope="col">"Coder"</th>
                            {round_headings}
                            <th scope="col">"Finished"</th>
                            <th scope="col">"Unsure"</th>
                            <td />
                        </tr>
                    </thead>
                    <tbody>
                        <For each=coders key=|coder| *coder let(coder)>
                            <CoderRow coder overview is_share columns taking_back />
                        </For>
                    </tbody>
                </table>
            </div>
            <Show when=move || !is_share.get() && !overview.read().rounds.is_empty()>
                <SharedColumns overview columns />
            </Show>
        </section>
        <Show when=move || is_editing.get()>
            <Dialog title="Coders" on_close=move |()| is_editing.set(false)>
                <Annotators />
            </Dialog>
        </Show>
        {move || taking_back.get().map(|coder| view! { <TakeBack coder on_close=move |()| taking_back.set(None) /> })}
    }
    .into_any()
}

fn in_words(Progress { finished, total }: Progress) -> String {
    format!("{finished} of {total}")
}

#[component]
fn CoderRow(
    coder: AnnotatorId,
    overview: Memo<Overview>,
    is_share: Memo<bool>,
    columns: RwSignal<Vec<String>>,
    taking_back: RwSignal<Option<AnnotatorId>>,
) -> impl IntoView {
    let workspace = Workspace::get();
    let name = move || {
        workspace
            .read(|project| name_of(project, coder))
            .unwrap_or_default()
    };
    let standing = move || {
        overview
            .read()
            .coders
            .iter()
            .find(|one| one.coder == coder)
            .cloned()
    };
    let figures = move || {
        let Standing {
            rounds,
            overall,
            unsure,
            ..
        } = standing()?;
        let cell = |round| view! { <td>{rounds.get(round).copied().map_or("–".to_owned(), in_words)}</td> };
        let cells = overview.read().rounds.keys().map(cell).collect_view();
        let all = match rounds.is_empty() {
            true => format!("{}, and none handed out", overall.finished).into_any(),
            false => view! {
                {in_words(overall)}
                <progress aria-hidden="true" max=overall.total value=overall.finished />
            }
            .into_any(),
        };
        Some(view! { {cells} <td>{all}</td> <td>{unsure}</td> })
    };
    let has_texts = move || standing().is_some_and(|one| !one.rounds.is_empty());
    let is_done = move || standing().is_some_and(|one| one.overall.finished == one.overall.total);
    let download = download_share("assignment");
    view! {
        <tr>
            <th scope="row">{name}</th>
            {figures}
            <td class="actions">
                <SendBack coder=Signal::stored(Some(coder)) />
                <Show when=move || has_texts() && !is_share.get()>
                    <button
                        aria-label=move || format!("Download the file for {}", name())
                        on:click=move |_| download(coder, columns.get(), None)
                    >
                        "Download file"
                    </button>
                    <button class="quiet" disabled=is_done on:click=move |_| taking_back.set(Some(coder))>
                        "Take back…"
                    </button>
                </Show>
            </td>
        </tr>
    }
    .into_any()
}

#[component]
fn SharedColumns(overview: Memo<Overview>, columns: RwSignal<Vec<String>>) -> impl IntoView {
    let known = Memo::new(move |_| overview.read().columns.clone());
    let choice = move |column: String| {
        let (own, name) = (column.clone(), column.clone());
        let toggle = move |is_on: bool| {
            columns.write().retain(|other| *other != column);
            columns.write().extend(is_on.then(|| column.clone()));
        };
        view! {
            <label class="inline-field">
                <input
                    type="checkbox"
                    prop:checked=move || columns.read().contains(&own)
                    on:change:target=move |event| toggle(event.target().checked())
                />
                {name}
            </label>
        }
    };
    let summary = move || match columns.read().len() {
        0 => "Columns that coders may see: none".to_owned(),
        _ => format!("Columns that coders may see: {}", columns.read().join(", ")),
    };
    view! {
        <p class="muted small">
            "A coder's file holds the codebook, their texts with ids and questions, and their own work. "
            "Send a new one after each round, or when the codebook changes."
        </p>
        <details hidden=move || known.read().is_empty()>
            <summary>{summary}</summary>
            <div class="row choices">{move || known.get().into_iter().map(choice).collect_view()}</div>
        </details>
    }
    .into_any()
}

#[component]
fn TakeBack(coder: AnnotatorId, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let workspace = Workspace::get();
    let name = workspace
        .read_untracked(|project| name_of(project, coder))
        .unwrap_or_default();
    let take_back = move |()| {
        // It fails only if the coder has been removed, and then nothing is theirs.
        let _ = workspace
            .edit(|project, stamps| Ok(((), project.take_back_unfinished(coder, stamps)?)));
        on_close.run(());
    };
    view! {
        <Dialog title=format!("Take back what {name} has not finished?") on_close>
            <p>
                "Texts that nobody else has can then be handed out again. All answers stay. "
                "Pool their latest file first, so that their finished texts count."
            </p>
            <Confirm action="Take the texts back" on_confirm=take_back on_cancel=on_close />
        </Dialog>
    }
    .into_any()
}
