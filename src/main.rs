//! The SEAT Lens page.

mod app;
mod browser;
mod components;
mod crash;
mod engine;
mod pages;
mod route;
mod state;
mod storage;

fn main() {
    crash::show_on_panic();
    leptos::mount::mount_to_body(app::App);
}
