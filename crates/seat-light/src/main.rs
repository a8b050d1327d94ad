//! The light Web Worker: slow work that needs no model, so that it waits for no prefill and
//! freezes no page.

mod analyses;
mod cache;
mod clock;
mod importing;
mod needs;
mod orders;
mod outline;
mod questions;
mod session;
mod studies;
mod teamwork;

use std::cell::OnceCell;

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver, UnboundedSender},
    future::{Either, select},
};
use gloo_timers::future::TimeoutFuture;
use seat_core::{Merge, Project, ProjectId, Records};
use seat_light::{Errand, Event, Request};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::session::{Input, Session};

thread_local! {
    static INBOX: OnceCell<UnboundedSender<Input>> = const { OnceCell::new() };
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        seat_scope::send(&Event::Crashed {
            details: panic.to_string(),
        })
    }));
}

/// Takes one request from the page, as JSON.
#[wasm_bindgen]
pub fn receive(request: &str) {
    match serde_json::from_str(request).expect("the page is of the same build") {
        Request::Open {
            project,
            records,
            parts,
        } => {
            let (sender, inbox) = mpsc::unbounded();
            INBOX.with(|inbox| inbox.set(sender).expect("a worker opens one project"));
            wasm_bindgen_futures::spawn_local(open(project, records, parts, inbox));
        }
        Request::Errand {
            id,
            errand: Errand::Import(errand),
        } if INBOX.with(|inbox| inbox.get().is_none()) => {
            importing::run(id, errand, |loaded| loaded.read(None));
        }
        Request::Part(records) => deliver(Input::Part(records.into())),
        Request::Transfer(transfer) => {
            wasm_bindgen_futures::spawn_local(seat_store::browser::run(transfer));
        }
        request => deliver(Input::Request(Box::new(request))),
    }
}

fn deliver(input: Input) {
    INBOX.with(|inbox| {
        let inbox = inbox.get().expect("the first request opens a project");
        inbox.unbounded_send(input).expect("the session never ends");
    });
}

async fn open(
    project: ProjectId,
    mut records: Records,
    mut parts: usize,
    mut inbox: UnboundedReceiver<Input>,
) {
    let mut waiting = Vec::new();
    while parts > 0 {
        match inbox.next().await.expect("the inbox stays open") {
            Input::Part(part) => {
                records.merge(*part);
                parts -= 1;
            }
            other => waiting.push(other),
        }
    }
    let mut session = Session::new(Project::from_records(project, records));
    waiting.into_iter().for_each(|input| session.take(input));
    run(session, inbox).await
}

/// Takes in all news before each step, so that no step is spent on a question that is gone.
async fn run(mut session: Session, mut inbox: UnboundedReceiver<Input>) {
    loop {
        seat_scope::pause().await;
        while let Ok(input) = inbox.try_recv() {
            session.take(input);
        }
        let input = match session.step().map(|due| due - clock::now()) {
            Some(..=0.0) => None,
            Some(wait) => {
                let alarm = TimeoutFuture::new(wait.ceil() as u32);
                match select(inbox.next(), alarm).await {
                    Either::Left((input, _)) => input,
                    Either::Right(_) => None,
                }
            }
            None => inbox.next().await,
        };
        if let Some(input) = input {
            session.take(input);
        }
    }
}
