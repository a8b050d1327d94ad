//! The text, with its premises marked.

use leptos::{ev, html, prelude::*, task};
use seat_core::{Layer, Premise, Project, Span, Text};

use super::{desk::Desk, focus::TEXT_ID};
use crate::{
    browser,
    components::{Confirm, Dialog},
    route::Page,
    state::Navigation,
};

#[component]
pub fn TextCard() -> impl IntoView {
    let (desk, navigation) = (Desk::get(), Navigation::get());
    let position = Memo::new(move |_| desk.position());
    let source = Memo::new(move |_| {
        let id = desk.workspace.text()?;
        let parts = desk.workspace.read(|project| {
            let text = project.texts().get(id)?;
            // An assignment holds only the columns that its coder was meant to see.
            let columns = (text.metadata.iter().filter(|_| project.is_on_loan(id)))
                .filter(|(column, _)| *column != Text::QUESTION_TEXT)
                .map(|(column, cell)| format!("{column}: {cell}"));
            let id = text.source_id.as_ref().map(|id| format!("id {id}"));
            Some(Vec::from_iter(
                id.into_iter().chain(text.question.clone()).chain(columns),
            ))
        })??;
        Some(parts.join(" · "))
    });
    let question = Memo::new(move |_| {
        let id = desk.workspace.text()?;
        let wording = |project: &Project| {
            project
                .texts()
                .get(id)?
                .metadata
                .get(Text::QUESTION_TEXT)
                .cloned()
        };
        desk.workspace.read(wording)?
    });
    let is_on_loan = move |project: &Project| {
        desk.workspace
            .text()
            .is_some_and(|text| project.is_on_loan(text))
    };
    let can_remove = move || desk.workspace.read(is_on_loan) == Some(false);
    view! {
        <section class="card text-card" aria-label="Text">
            <header>
                <h2 aria-live="polite">
                    {move || format!("Text {} of {}", position.get().0 + 1, position.get().1)}
                </h2>
                <span class="source">{source}</span>
                <button
                    class="quiet"
                    aria-label="Previous text"
                    disabled=move || position.get().0 == 0
                    on:click=move |_| desk.step(-1)
                >
                    "←"
                    <kbd>"K"</kbd>
                </button>
                <button
                    class="quiet"
                    aria-label="Next text"
                    disabled=move || { position.get().0 + 1 >= position.get().1 }
                    on:click=move |_| desk.step(1)
                >
                    <kbd>"J"</kbd>
                    "→"
                </button>
            </header>
            <p class="muted" hidden=move || question.read().is_none()>{question}</p>
            <MarkedText />
            <footer hidden=move || desk.settling.is_some() && !desk.can_mark()>
                <Show when=move || desk.can_mark() fallback=move || view! {
                    <a class="button quiet" href=move || navigation.href(Page::Predict)>
                        "Predict this text"
                        <kbd aria-hidden="true">"P"</kbd>
                    </a>
                    <button class="quiet" on:click=move |_| desk.skip_text()>
                        "Skip this text"
                        <kbd aria-hidden="true">"Shift X"</kbd>
                    </button>
                    <Show when=can_remove>
                        <RemoveText />
                    </Show>
                }>
                    <button
                        class="primary"
                        on:mousedown=|event| event.prevent_default()
                        on:click=move |_| desk.mark_selection()
                    >
                        "Mark as premise"
                        <kbd aria-hidden="true">"Enter"</kbd>
                    </button>
                </Show>
            </footer>
        </section>
    }
}

#[component]
fn MarkedText() -> impl IntoView {
    let desk = Desk::get();
    let marks = Memo::new(move |_| {
        let is_on = desk.layers.read().contains(&Layer::Arguments);
        let answer = desk
            .answer(Layer::Arguments)
            .filter(|_| is_on)
            .unwrap_or_default();
        answer
            .premises()
            .iter()
            .filter_map(Premise::span)
            .collect::<Vec<_>>()
    });
    let cursor = Memo::new(move |_| desk.selection.cursor_span());
    let head = Memo::new(move |_| desk.selection.head_span());
    let pieces = move || {
        let head = head.get();
        let (content, marks, cursor) = (desk.content.get(), marks.get(), cursor.get());
        let draw = |(piece, characters): (Span, &str)| {
            let is_selected = cursor.is_some_and(|cursor| cursor.contains(piece));
            let is_head = head.is_some_and(|head| head.contains(piece));
            let inner = view! {
                <span class:cursor=is_selected class:head=is_head>{characters.to_owned()}</span>
            };
            match marks.iter().filter(|mark| mark.contains(piece)).count() {
                0 => inner.into_any(),
                depth => view! { <mark class:overlap={ depth > 1 }>{inner}</mark> }.into_any(),
            }
        };
        Span::cut(&content, marks.iter().copied().chain(cursor).chain(head))
            .into_iter()
            .map(draw)
            .collect_view()
    };
    let spoken = move || {
        desk.content
            .with(|content| Some(cursor.get()?.quote(content)?.to_owned()))
    };

    // A long text scrolls within its card.
    let paragraph = NodeRef::<html::P>::new();
    Effect::new(move || {
        desk.workspace.text();
        if let Some(paragraph) = paragraph.get() {
            paragraph.set_scroll_top(0);
        }
    });
    Effect::new(move || {
        if let Some(paragraph) = head.get().and(paragraph.get()) {
            task::spawn_local(async move {
                // Until the pieces are redrawn, the cursor is found where it was.
                task::tick().await;
                if let Ok(Some(drawn)) = paragraph.query_selector(".head") {
                    browser::reveal(&drawn);
                }
            });
        }
    });

    // A drag may end outside the text. A double click may yet become a triple one, so it waits.
    let is_dragging = StoredValue::new(false);
    let listener = window_event_listener(ev::mouseup, move |_| {
        if is_dragging.get_value() && desk.layer.get_untracked() == Layer::Arguments {
            desk.selection.read_pointer();
            untrack(|| desk.mark_selection());
        }
        is_dragging.set_value(false);
    });
    on_cleanup(move || listener.remove());
    let press = move |event: ev::MouseEvent| {
        desk.selection.forget_cursor();
        is_dragging.set_value(event.button() == 0 && event.detail() == 1);
    };
    view! {
        <p
            node_ref=paragraph
            id=TEXT_ID
            class="reading-text"
            dir="auto"
            tabindex="0"
            on:mousedown=press
        >
            {pieces}
        </p>
        <span class="visually-hidden" aria-live="polite">
            {spoken}
        </span>
    }
}

#[component]
fn RemoveText() -> impl IntoView {
    let desk = Desk::get();
    // Held from the moment of asking, as another tab can change which text is shown.
    let asked = RwSignal::new(None);
    let close = move |()| asked.set(None);
    let remove = move |()| {
        if let Some(text) = asked.get() {
            desk.step(1);
            let _ = desk
                .workspace
                .edit(|project, _| Ok(((), project.remove_text(text))));
        }
        close(());
    };
    view! {
        <button class="quiet remove-text" on:click=move |_| asked.set(desk.workspace.text())>
            "Remove…"
        </button>
        <Show when=move || asked.get().is_some()>
            <Dialog title="Remove this text?" on_close=close>
                <p>"The text and everyone's answers about it are erased. This cannot be undone."</p>
                <Confirm action="Remove the text" on_confirm=remove on_cancel=close />
            </Dialog>
        </Show>
    }
}
