//! State that outlives the page on which it was first needed.

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

/// The app's one `T`, made on first use. It belongs to the root, so leaving a page ends no job.
pub fn app_wide<T: Copy + Send + Sync + 'static>(start: impl FnOnce() -> T) -> T {
    use_context().unwrap_or_else(|| {
        let root = std::iter::successors(Owner::current(), Owner::parent).last();
        root.expect("components run inside the app").with(|| {
            let state = untrack(start);
            provide_context(state);
            state
        })
    })
}

/// A preference that survives a reload. Losing one costs a click, so failures are not reported.
pub fn remembered<T>(key: &'static str) -> RwSignal<T>
where
    T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    remembered_or(key, T::default())
}

pub fn remembered_or<T>(key: &str, default: T) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let storage = || window().local_storage().ok().flatten();
    let recall = || serde_json::from_str(&storage()?.get_item(key).ok()??).ok();
    let preference = RwSignal::new(recall().unwrap_or(default));
    let key = key.to_owned();
    Effect::new(move || {
        if let (Ok(json), Some(storage)) = (preference.with(serde_json::to_string), storage()) {
            let _ = storage.set_item(&key, &json);
        }
    });
    preference
}
