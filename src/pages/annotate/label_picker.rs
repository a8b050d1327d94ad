//! A layer's labels with their definitions, grouped by category, with type-to-find.

use leptos::{ev, html, prelude::*};
use seat_core::{Codebook, Label, LabelId, Layer};

use super::{
    desk::Desk,
    focus::{FIND_ID, PANEL_ID, focus},
    shortcuts::is_undo,
};
use crate::{browser, components::value_colour};

const CHOICES_ID: &str = "label-choices";

/// A category, then its members.
#[derive(Clone, PartialEq)]
struct Group {
    colour: Option<String>,
    labels: Vec<(LabelId, Label)>,
}

impl Group {
    fn is_retired(&self) -> bool {
        self.labels.iter().all(|(_, label)| label.retired)
    }
}

/// The labels that were found, each with its category. A category that was found shows whole.
/// A retired label shows only while it is chosen, so that it can be taken back.
fn groups(codebook: &Codebook, layer: Layer, query: &str, chosen: &[LabelId]) -> Vec<Group> {
    let is_shown = |id: &LabelId| !codebook.is_retired(*id) || chosen.contains(id);
    let found = Vec::from_iter(codebook.search(layer, query).into_iter().filter(is_shown));
    let entry = |(id, label): (LabelId, &Label)| {
        let retired = codebook.is_retired(id);
        (
            id,
            Label {
                retired,
                ..label.clone()
            },
        )
    };
    let group = |(id, category): (LabelId, &Label)| {
        let is_found = found.contains(&id);
        let members = codebook
            .members(id)
            .filter(|(id, _)| (is_found && is_shown(id)) || found.contains(id));
        let labels = Vec::from_iter([(id, category)].into_iter().chain(members).map(entry));
        let colour = (layer == Layer::Values).then(|| value_colour(codebook, id));
        (is_found || labels.len() > 1).then_some(Group { colour, labels })
    };
    let mut groups = Vec::from_iter(codebook.categories(layer).filter_map(group));
    groups.sort_by_key(Group::is_retired);
    groups
}

#[derive(Clone, Copy)]
struct Picker {
    desk: Desk,
    layer: Layer,
    query: RwSignal<String>,
    /// The label that Enter would toggle.
    highlighted: RwSignal<Option<LabelId>>,
    groups: Memo<Vec<Group>>,
    chosen: Memo<Vec<LabelId>>,
}

impl Picker {
    fn new(desk: Desk, layer: Layer) -> Self {
        let query = RwSignal::new(String::new());
        let chosen = Memo::new(move |_| {
            let answer = desk.suggestions.draft().or_else(|| desk.answer(layer));
            answer.unwrap_or_default().labels().to_vec()
        });
        let groups = Memo::new(move |_| {
            let (query, chosen) = (query.get(), chosen.get());
            let groups = desk
                .workspace
                .read(|project| groups(project.codebook(), layer, &query, &chosen));
            groups.unwrap_or_default()
        });
        Self {
            desk,
            layer,
            query,
            highlighted: RwSignal::new(None),
            groups,
            chosen,
        }
    }

    fn find(self, query: String) {
        let best = self.desk.workspace.read_untracked(|project| {
            let codebook = project.codebook();
            (codebook.search(self.layer, &query).into_iter()).find(|&id| !codebook.is_retired(id))
        });
        self.highlighted
            .set(best.flatten().filter(|_| !query.trim().is_empty()));
        self.query.set(query);
    }

    fn move_highlight(self, by: isize) {
        let groups = self.groups.get();
        let shown: Vec<_> = groups
            .iter()
            .flat_map(|group| &group.labels)
            .map(|l| l.0)
            .collect();
        let now = shown
            .iter()
            .position(|&id| Some(id) == self.highlighted.get());
        let next = now.map_or(Some(0), |index| index.checked_add_signed(by));
        if next.is_none_or(|index| index < shown.len()) {
            self.highlighted.set(next.map(|index| shown[index]));
        }
    }

    /// What was typed, if it could become a topic.
    fn new_topic(self) -> Option<String> {
        let name = self.query.get().trim().to_owned();
        let known = self
            .desk
            .workspace
            .read(|p| p.codebook().find(self.layer, &name))?;
        (self.layer == Layer::Topics && !name.is_empty() && known.is_none()).then_some(name)
    }

    fn add_topic(self) {
        if let Some(name) = self.new_topic() {
            self.desk.add_topic(&name);
            self.find(String::new());
        }
    }

    fn confirm(self) {
        let has_typed = !self.query.get().trim().is_empty();
        match (self.highlighted.get(), has_typed) {
            (Some(label), _) => {
                self.desk.toggle_label(self.layer, label);
                if has_typed {
                    self.find(String::new());
                }
            }
            (None, true) => self.add_topic(),
            (None, false) => {
                self.desk.advance();
                self.desk.focus_layer();
            }
        }
    }

    fn press(self, event: &ev::KeyboardEvent) {
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowDown" => self.move_highlight(1),
            "ArrowUp" => self.move_highlight(-1),
            "Enter" if event.repeat() => {}
            "Enter" if event.shift_key() => self.add_topic(),
            "Enter" => self.confirm(),
            // An empty field has no typing of its own to undo.
            _ if is_undo(event) && self.query.read().is_empty() => self.desk.undo(),
            "Escape" => {
                self.find(String::new());
                focus(PANEL_ID);
            }
            _ => return,
        }
        event.prevent_default();
    }
}

#[component]
pub fn LabelPicker(layer: Layer) -> impl IntoView {
    let picker = Picker::new(Desk::get(), layer);
    Effect::watch(
        move || picker.desk.workspace.text(),
        move |_, _, _| picker.find(String::new()),
        false,
    );
    let draw = move |(index, group): (usize, Group)| {
        let key =
            (layer.takes_one_label() && index < 9 && !group.is_retired()).then_some(index + 1);
        let choices = (group.labels.into_iter())
            .map(|(id, label)| view! { <Choice picker id label key /> })
            .collect_view();
        view! { <div class="label-group" style:--colour=group.colour>{choices}</div> }
    };
    let nothing_found = move || match (layer, picker.query.get().trim().is_empty()) {
        (Layer::Topics, true) => "Topics are this project's own. Type the first one above.",
        (Layer::Topics, false) if picker.new_topic().is_none() => "That topic was retired.",
        (Layer::Topics, false) => "No topic has that name yet.",
        (_, true) => "This layer has no labels. Add some on the Codebook page.",
        _ => "Nothing matches. Try a shorter word.",
    };
    view! {
        {(!layer.takes_one_label()).then(|| view! { <FindField picker /> })}
        <div
            id=CHOICES_ID
            class="label-groups"
            class:pre-filled=move || picker.desk.suggestions.draft().is_some()
            data-layer=layer.key()
            role=if layer.takes_one_label() { "radiogroup" } else { "group" }
            aria-label=layer.title()
        >
            {move || picker.groups.get().into_iter().enumerate().map(draw).collect_view()}
        </div>
        <Show when=move || picker.groups.with(Vec::is_empty)>
            <p class="muted">{nothing_found}</p>
        </Show>
    }
}

#[component]
fn FindField(picker: Picker) -> impl IntoView {
    let name = match picker.layer {
        Layer::Topics => "Find or add a topic".to_owned(),
        layer => format!("Find {layer}"),
    };
    let add_button = move |name: String| {
        let key = move || {
            if picker.highlighted.get().is_some() {
                "Shift Enter"
            } else {
                "Enter"
            }
        };
        view! {
            <button on:click=move |_| picker.add_topic()>
                {format!("Add “{name}”")}
                <kbd aria-hidden="true">{key}</kbd>
            </button>
        }
    };
    view! {
        <div class="find">
            <input
                id=FIND_ID
                type="search"
                autocomplete="off"
                aria-label=name.clone()
                placeholder=name
                aria-controls=CHOICES_ID
                aria-activedescendant=move || picker.highlighted.get().map(choice_id)
                prop:value=picker.query
                on:input:target=move |event| picker.find(event.target().value())
                on:keydown=move |event| picker.press(&event)
            />
            {move || picker.new_topic().map(add_button)}
            <p class="keys muted small" aria-hidden="true">
                <kbd>"↓"</kbd>" move "<kbd>"Enter"</kbd>" choose "<kbd>"Esc"</kbd>" leave"
            </p>
        </div>
    }
}

fn choice_id(label: LabelId) -> String {
    format!("label-{label}")
}

#[component]
fn Choice(picker: Picker, id: LabelId, label: Label, key: Option<usize>) -> impl IntoView {
    let button = NodeRef::<html::Button>::new();
    let is_highlighted = move || picker.highlighted.get() == Some(id);
    Effect::new(move || {
        if let (true, Some(button)) = (is_highlighted(), button.get()) {
            browser::reveal(&button);
        }
    });
    let definition = Some(label.definition).filter(|definition| !definition.is_empty());
    view! {
        <button
            node_ref=button
            id=choice_id(id)
            class="label-choice"
            class:highlighted=is_highlighted
            role=if picker.layer.takes_one_label() { "radio" } else { "checkbox" }
            aria-label=label.name.clone()
            aria-description=definition.clone()
            aria-checked=move || picker.chosen.with(|chosen| chosen.contains(&id)).to_string()
            on:click=move |_| picker.desk.toggle_label(picker.layer, id)
        >
            <span class="name">{label.name.clone()} {label.retired.then_some(" (retired)")}</span>
            {definition.clone().map(|words| view! { <span class="definition">{words}</span> })}
            {key.map(|key| view! { <kbd>{key}</kbd> })}
        </button>
    }
}
