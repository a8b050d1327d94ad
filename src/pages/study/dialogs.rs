//! Renaming and deleting a run.

use leptos::{prelude::*, task::spawn_local};
use seat_core::checked_name;

use crate::{
    components::{Confirm, Dialog, NameForm},
    state::{Navigation, Notices},
    study::{RunKey, Runner, Runs},
};

/// A run that cannot be read has no title, and can only be deleted.
#[component]
pub fn RunActions(key: RunKey, title: Option<Signal<String>>) -> impl IntoView {
    let (runs, runner) = (Runs::get(), Runner::get());
    let (notices, navigation) = (Notices::get(), Navigation::get());
    let (is_renaming, is_deleting) = (RwSignal::new(false), RwSignal::new(false));
    let close = Callback::new(move |()| {
        is_renaming.set(false);
        is_deleting.set(false);
    });
    let rename = move |name: &str| {
        let name = checked_name(name)?;
        close.run(());
        spawn_local(async move {
            if let Err(error) = runs.rename(key, name).await {
                notices.problem("The run could not be renamed.", error);
            }
        });
        Ok(())
    };
    let delete = move |()| {
        close.run(());
        runner.abandon(|run| run == key);
        navigation.move_to(|place| place.run = None);
        spawn_local(async move {
            match runs.delete(key).await {
                Ok(()) => notices.report("The run was deleted.", Vec::new()),
                Err(error) => notices.problem("The run could not be deleted.", error),
            }
        });
    };
    let present = move || title.map(|title| title.get_untracked());
    let named =
        move || present().map_or_else(|| "this run".to_owned(), |title| format!("“{title}”"));
    view! {
        <div class="row run-actions">
            {title.map(|_| view! { <button class="quiet" on:click=move |_| is_renaming.set(true)>"Rename"</button> })}
            <button class="quiet" on:click=move |_| is_deleting.set(true)>"Delete"</button>
        </div>
        <Show when=move || is_renaming.get()>
            <Dialog title=format!("Rename {}", named()) on_close=close>
                <NameForm label="Run name" action="Rename" initial=present().unwrap_or_default() on_submit=rename />
            </Dialog>
        </Show>
        <Show when=move || is_deleting.get()>
            <Dialog title=format!("Delete {}?", named()) on_close=close>
                <p>
                    "Its prompts and replies are erased from this browser. This cannot be undone, \
                     so export its replies first if you may want them again."
                </p>
                <Confirm action="Delete the run" on_confirm=delete on_cancel=close />
            </Dialog>
        </Show>
    }
}
