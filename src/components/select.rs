use leptos::prelude::*;

/// A labelled menu of values, each with its title.
#[component]
pub fn Select<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    #[prop(into)] chosen: Signal<T>,
    on_choose: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let entries = Memo::new(move |_| {
        let (options, chosen) = (options.get(), chosen.get());
        (options
            .into_iter()
            .map(|(value, title)| (title, value == chosen)))
        .collect()
    });
    let choose = Callback::new(move |place: usize| {
        if let Some((value, _)) = options.get().get(place) {
            on_choose(value.clone());
        }
    });
    menu(label, entries, choose)
}

/// Options that begin with one for no choice at all, which is titled `any`.
pub fn or_any<T: Clone>(
    values: impl IntoIterator<Item = T>,
    any: &str,
    title: impl Fn(T) -> String,
) -> Vec<(Option<T>, String)> {
    let titled = (values.into_iter()).map(|value| (Some(value.clone()), title(value)));
    [(None, any.to_owned())].into_iter().chain(titled).collect()
}

/// Not generic, so that the page holds its code once.
fn menu(
    label: &'static str,
    entries: Memo<Vec<(String, bool)>>,
    choose: Callback<usize>,
) -> AnyView {
    let titles =
        Memo::new(move |_| Vec::from_iter(entries.get().into_iter().map(|(title, _)| title)));
    let option = move |(place, title): (usize, String)| {
        let is_chosen = move || entries.read().get(place).is_some_and(|entry| entry.1);
        view! { <option value=place.to_string() prop:selected=is_chosen>{title}</option> }
    };
    view! {
        <label class="inline-field">
            <span>{label}</span>
            <select on:change:target=move |event| {
                if let Ok(place) = event.target().value().parse() {
                    choose.run(place);
                }
            }>{move || titles.get().into_iter().enumerate().map(option).collect_view()}</select>
        </label>
    }
    .into_any()
}
