//! Tells other tabs what was saved. Only their freshness depends on it: saving merges anyway.

use gloo::events::EventListener;
use leptos::prelude::*;
use seat_core::{ProjectId, Records};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

#[derive(Serialize, Deserialize)]
pub enum News {
    Edited(ProjectId, Box<Records>),
    /// Too much to send: read it from storage.
    Rewritten(ProjectId),
    Deleted(ProjectId),
}

#[derive(Clone, Copy)]
pub struct Tabs(StoredValue<Option<BroadcastChannel>, LocalStorage>);

impl Tabs {
    /// Each channel carries one type of news.
    pub fn join(channel: &str) -> Self {
        Self(StoredValue::new_local(BroadcastChannel::new(channel).ok()))
    }

    pub fn tell(self, news: &impl Serialize) {
        if let (Some(channel), Ok(json)) = (self.0.get_value(), serde_json::to_string(news)) {
            let _ = channel.post_message(&json.into());
        }
    }

    pub fn listen<T: DeserializeOwned>(self, hear: impl Fn(T) + 'static) {
        let Some(channel) = self.0.get_value() else {
            return;
        };
        let listener = EventListener::new(&channel, "message", move |event| {
            let json = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Some(news) = json.and_then(|json| serde_json::from_str(&json).ok()) {
                hear(news);
            }
        });
        listener.forget();
    }
}
