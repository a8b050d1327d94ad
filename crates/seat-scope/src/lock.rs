//! A Web Lock, which the browser frees with the tab or the worker that holds it.

use futures::channel::oneshot;
use js_sys::{Array, JSON, Promise, Reflect};
use wasm_bindgen::{JsValue, closure::Closure, prelude::wasm_bindgen};
use wasm_bindgen_futures::future_to_promise;

// web-sys has these only among its unstable APIs.
#[wasm_bindgen(js_namespace = ["navigator", "locks"])]
extern "C" {
    #[wasm_bindgen(catch)]
    fn request(name: &str, options: JsValue, hold: JsValue) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch)]
    async fn query() -> Result<JsValue, JsValue>;
}

/// Held until it is dropped.
pub struct Lock {
    _release: oneshot::Sender<()>,
}

impl Lock {
    /// `None` if it is held already. It fails outside a secure context.
    pub async fn take(name: &str) -> Result<Option<Self>, JsValue> {
        let (tell, answer) = oneshot::channel();
        let hold = Closure::once_into_js(move |granted: JsValue| {
            let (_release, released) = oneshot::channel();
            let _ = tell.send((!granted.is_null()).then_some(Self { _release }));
            future_to_promise(async move {
                let _ = released.await;
                Ok(JsValue::UNDEFINED)
            })
        });
        let _ = request(name, JSON::parse(r#"{"ifAvailable": true}"#)?, hold)?;
        Ok(answer.await.ok().flatten())
    }

    pub async fn is_held(name: &str) -> bool {
        let is_theirs = |lock| Reflect::get(&lock, &"name".into()).is_ok_and(|its| its == name);
        let held = (query().await).and_then(|state| Reflect::get(&state, &"held".into()));
        held.is_ok_and(|held| Array::from(&held).into_iter().any(is_theirs))
    }
}
