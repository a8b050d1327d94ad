//! Work that grows with the project, kept away from keystrokes.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use seat_core::Project;

use crate::state::Workspace;

const QUIET_MS: u32 = 250;

/// `compute`'s result, once `input` and the open project have been still for a moment.
pub fn settled<Input: Clone + Send + Sync + 'static, T: Send + Sync + 'static>(
    input: Memo<Input>,
    compute: fn(&Project, Input) -> T,
) -> ReadSignal<Option<T>> {
    let (workspace, result) = (Workspace::get(), RwSignal::new(None));
    // Dropping the previous timeout cancels it.
    Effect::new(move |_: Option<Timeout>| {
        let input = input.get();
        workspace.read(|_| ());
        Timeout::new(QUIET_MS, move || {
            if !result.is_disposed() {
                result.set(workspace.read_untracked(|project| compute(project, input)));
            }
        })
    });
    result.read_only()
}
