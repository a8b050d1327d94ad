//! Shows a panic on the page, where it would otherwise look like a frozen app.

pub fn show_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        let details = panic.to_string();
        gloo::console::error!(&details);
        let document = gloo::utils::document();
        if let Some(element) = document.get_element_by_id("crash-details") {
            element.set_text_content(Some(&details));
        }
        if let Some(screen) = document.get_element_by_id("crash") {
            let _ = screen.remove_attribute("hidden");
        }
        // An open dialog would cover the screen and swallow its clicks.
        if let Some(app) = document.get_element_by_id("app") {
            app.remove();
        }
    }));
}
