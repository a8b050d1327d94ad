//! The SEAT Lens page.

mod app;
mod browser;
mod components;
mod crash;
mod engine;
mod lens;
mod models;
mod pages;
mod route;
mod state;
mod storage;
mod study;
mod worker;

fn main() {
    crash::show_on_panic();
    leptos::mount::mount_to_body(app::App);
}
