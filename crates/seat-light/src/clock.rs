//! The worker's clock.

/// Milliseconds, as a moment or a duration.
pub type Time = f64;

pub fn now() -> Time {
    js_sys::Date::now()
}
