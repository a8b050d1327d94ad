//! What the whole page shares. Each type is a `Copy` handle that components get with `get()`.

mod lifetime;
mod navigation;
mod notices;
mod saver;
mod tabs;
mod workspace;

pub use lifetime::{app_wide, remembered, remembered_or};
pub use navigation::Navigation;
pub use notices::{Notice, Notices};
pub use saver::{SaveState, Saver};
pub use tabs::Tabs;
pub use workspace::{Availability, Workspace};

use leptos::prelude::provide_context;

pub fn provide() {
    let navigation = Navigation::start();
    let notices = Notices::new(navigation);
    let tabs = Tabs::join("seat-lens");
    let saver = Saver::new(tabs);
    provide_context(navigation);
    provide_context(notices);
    provide_context(saver);
    provide_context(Workspace::start(navigation, notices, saver, tabs));
}
