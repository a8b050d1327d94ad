//! The current page and place, kept in step with the address bar.

use leptos::{ev, prelude::*};
use seat_core::ProjectId;
use wasm_bindgen::JsValue;

use crate::route::{Page, Place, Route};

const LAST_PLACE_KEY: &str = "seat-lens/place";

#[derive(Clone, Copy)]
pub struct Navigation {
    route: RwSignal<Route>,
    page: Memo<Page>,
}

impl Navigation {
    pub(super) fn start() -> Self {
        let place = recall(LAST_PLACE_KEY).unwrap_or_default();
        let route = RwSignal::new(Route {
            page: Page::Projects,
            place,
        });
        let navigation = Self {
            route,
            page: Memo::new(move |_| route.get().page),
        };
        navigation.arrive(Route::from_url(
            &window().location().href().unwrap_or_default(),
        ));
        window_event_listener(ev::hashchange, move |event| {
            navigation.arrive(Route::from_url(&event.new_url()));
        });
        Effect::new(move || publish(route.get()));
        navigation
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn page(self) -> Page {
        self.page.get()
    }

    /// As the URL has it. [`Workspace`](super::Workspace) checks it against the project.
    pub fn place(self) -> Place {
        self.route.get().place
    }

    /// A link to `page` at the current place. For Study, that is the list of runs.
    pub fn href(self, page: Page) -> String {
        let place = Place {
            run: None,
            ..self.place()
        };
        Route::new(page, place).href()
    }

    /// As following a link does: Back returns here.
    pub fn go(self, page: Page, place: Place) {
        let route = Route::new(page, place);
        if let Ok(history) = window().history() {
            let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&route.href()));
        }
        self.arrive(route);
    }

    /// Moves within the page, without a step for Back to retrace.
    pub fn move_to(self, change: impl FnOnce(&mut Place)) {
        self.route.update(|route| change(&mut route.place));
    }

    /// Makes this the current project, at the place where it was left.
    pub fn enter(self, project: ProjectId) {
        self.arrive(Route {
            place: Place::in_project(project),
            ..self.route.get_untracked()
        });
    }

    pub(super) fn forget(self, project: ProjectId) {
        if self.route.get_untracked().place.project == Some(project) {
            self.move_to(|place| *place = Place::default());
        }
        remember(&project_key(project), None);
    }

    fn arrive(self, Route { page, place }: Route) {
        let current = self.route.get_untracked();
        let asked_for = place;
        let mut place = match place.project {
            Some(_) if place.annotator.is_some() || place.text.is_some() => place,
            Some(project) if place.project != current.place.project => {
                recall(&project_key(project)).unwrap_or(place)
            }
            _ => current.place,
        };
        place.person = asked_for.person.or(place.person);
        place.run = asked_for.run;
        if page != current.page || place.run != current.place.run {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.route.set(Route::new(page, place));
    }
}

fn publish(route: Route) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&route.href()));
    }
    document().set_title(&format!("{} · SEAT Lens", route.page.title()));
    remember(LAST_PLACE_KEY, route.place.to_query());
    if let Some(project) = route.place.project {
        remember(&project_key(project), route.place.to_query());
    }
}

fn project_key(project: ProjectId) -> String {
    format!("{LAST_PLACE_KEY}/{project}")
}

fn recall(key: &str) -> Option<Place> {
    let query = window().local_storage().ok()??.get_item(key).ok()??;
    Some(Place::from_query(&query))
}

/// A failure costs only a bookmark, so it is not reported.
fn remember(key: &str, query: Option<String>) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = match query {
            Some(query) => storage.set_item(key, &query),
            None => storage.remove_item(key),
        };
    }
}
