//! The stretch of the text that is about to become a premise, chosen by pointer or by keyboard.

use gloo::events::EventListener;
use leptos::prelude::*;
use seat_core::Span;
use web_sys::Node;

use super::focus::TEXT_ID;

/// Indices of words. Browsers have no caret in text that cannot be edited, so we draw our own.
#[derive(Clone, Copy, PartialEq)]
struct Cursor {
    anchor: usize,
    head: usize,
    /// After marking, the cursor keeps its place but selects nothing.
    is_active: bool,
}

#[derive(Clone, Copy)]
pub struct Selection {
    words: Memo<Vec<Span>>,
    cursor: RwSignal<Option<Cursor>>,
    pointed: RwSignal<Option<Span>>,
    content: Memo<String>,
}

impl Selection {
    pub fn new(content: Memo<String>) -> Self {
        let selection = Self {
            words: Memo::new(move |_| content.with(|content| Span::words(content))),
            cursor: RwSignal::new(None),
            pointed: RwSignal::new(None),
            content,
        };
        StoredValue::new_local(EventListener::new(
            &document(),
            "selectionchange",
            move |_| {
                selection.read_pointer();
            },
        ));
        selection
    }

    pub fn span(self) -> Option<Span> {
        self.pointed.get().or_else(|| self.cursor_span())
    }

    pub fn cursor_span(self) -> Option<Span> {
        let Cursor { anchor, head, .. } = self.cursor.get().filter(|cursor| cursor.is_active)?;
        self.words
            .with(|words| Some(words.get(anchor)?.joined(*words.get(head)?)))
    }

    /// The word at the cursor's moving end.
    pub fn head_span(self) -> Option<Span> {
        let cursor = self.cursor.get().filter(|cursor| cursor.is_active)?;
        self.words.with(|words| words.get(cursor.head).copied())
    }

    /// Moves by a number of words. With no cursor yet, it starts at the end it comes from.
    pub fn move_cursor(self, by: isize, extends: bool) {
        let Some(last) = self.words.with(Vec::len).checked_sub(1) else {
            return;
        };
        let previous = self.cursor.get();
        let head = match previous {
            Some(cursor) => cursor.head.saturating_add_signed(by),
            None if by > 0 => by.unsigned_abs() - 1,
            None => last.saturating_add_signed(by + 1),
        };
        let head = head.min(last);
        let kept = previous.filter(|cursor| extends && cursor.is_active);
        self.clear();
        let anchor = kept.map_or(head, |cursor| cursor.anchor);
        self.cursor.set(Some(Cursor {
            anchor,
            head,
            is_active: true,
        }));
    }

    pub fn read_pointer(self) {
        let span = self
            .content
            .try_with_untracked(|content| selected_span(content));
        let widen = |span: Span| {
            self.words
                .try_with_untracked(|words| span.widened_to(words))
        };
        self.pointed.try_set(span.flatten().and_then(widen));
    }

    pub fn finish(self) {
        let cursor = self.cursor.get_untracked();
        self.clear();
        self.cursor.set(cursor.map(|cursor| Cursor {
            is_active: false,
            ..cursor
        }));
    }

    pub fn forget_cursor(self) {
        self.cursor.set(None);
    }

    pub fn clear(self) {
        self.forget_cursor();
        if let (Some(_), Ok(Some(selection))) =
            (self.pointed.get_untracked(), window().get_selection())
        {
            let _ = selection.remove_all_ranges();
        }
        self.pointed.set(None);
    }
}

/// The part of the browser's selection that lies within the text.
fn selected_span(content: &str) -> Option<Span> {
    let container = document().get_element_by_id(TEXT_ID)?;
    let selected = window().get_selection().ok()??.get_range_at(0).ok()?;
    // A range's string is its text nodes' exact data. A selection's is as drawn, without CRs.
    let units_before = |node: Node, offset| {
        let range = document().create_range().ok()?;
        range.select_node_contents(&container).ok()?;
        let length = range.to_string().length();
        range.set_end(&node, offset).ok()?;
        Some(range.to_string().length().min(length) as usize)
    };
    let start = units_before(
        selected.start_container().ok()?,
        selected.start_offset().ok()?,
    )?;
    let end = units_before(selected.end_container().ok()?, selected.end_offset().ok()?)?;
    Span::from_utf16(content, start..end)?.trimmed(content)
}
