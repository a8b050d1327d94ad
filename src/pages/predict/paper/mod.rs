//! The paper's method: a prompt with examples, and a vote on five answers.

mod evidence;
mod gaps;
mod result;
mod score;
mod setting_select;
mod target;
mod values;

use leptos::prelude::*;
use seat_core::method::Task;

use crate::{
    components::{ChoosePerson, has, name_of},
    engine::{Engine, Predictor, Run},
    state::Workspace,
};
use score::ScoreCard;
pub use setting_select::SettingSelect;
use target::TargetCard;

/// Whose reading is predicted, and how.
#[derive(Clone, PartialEq)]
struct Subject {
    name: String,
    /// Annotate is open as another person, so what is labelled there would not count here.
    is_someone_else: bool,
    run: Run,
    /// It has no targets: each card chooses its own.
    task: Task,
}

impl Subject {
    fn has(&self) -> String {
        has(&self.name)
    }
}

#[component]
pub fn PaperCards() -> impl IntoView {
    let (workspace, engine, predictor) = (Workspace::get(), Engine::get(), Predictor::get());
    // A card may be asked to redraw after the person is gone, so this keeps its last value.
    let latest = Memo::new(move |previous: Option<&Option<Subject>>| {
        let subject = workspace.person().and_then(|annotator| {
            let (setting, choice) = (predictor.setting.get(), engine.choice.get());
            let is_someone_else = workspace.annotator().is_some_and(|id| id != annotator);
            workspace.read(|project| Subject {
                is_someone_else,
                name: name_of(project, annotator),
                run: Run::new(project.id(), annotator, setting, choice),
                task: Task::for_annotator(project, annotator, setting),
            })
        });
        subject.or_else(|| previous.cloned().flatten())
    });
    let cards = move || {
        let subject = Memo::new(move |_| latest.get().expect("a person was chosen"));
        view! {
            <div class="predict-cards">
                <TargetCard subject />
                <ScoreCard subject />
            </div>
        }
    };
    let is_chosen = move || workspace.person().is_some() && latest.read().is_some();
    view! {
        <Show when=is_chosen fallback=ChoosePerson>
            {cards}
        </Show>
    }
}
