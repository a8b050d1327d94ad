//! The outcome of the last action, where it needs saying.

use leptos::prelude::*;

use super::Navigation;
use crate::route::Page;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub is_problem: bool,
    pub headline: String,
    pub details: Vec<String>,
}

/// One notice at a time, shown on the page where it arose until it is dismissed.
#[derive(Clone, Copy)]
pub struct Notices {
    navigation: Navigation,
    current: RwSignal<Option<(Page, Notice)>>,
}

impl Notices {
    pub(super) fn new(navigation: Navigation) -> Self {
        let current = RwSignal::new(None::<(Page, Notice)>);
        Effect::new(move || {
            let page = navigation.page();
            current.update(|current| drop(current.take_if(|(origin, _)| *origin != page)));
        });
        Self {
            navigation,
            current,
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn current(self) -> Option<Notice> {
        self.current.get().map(|(_, notice)| notice)
    }

    pub fn report(self, headline: impl Into<String>, details: Vec<String>) {
        self.show(Notice {
            is_problem: false,
            headline: headline.into(),
            details,
        });
    }

    pub fn problem(self, headline: impl Into<String>, reason: impl ToString) {
        let details = vec![reason.to_string()];
        self.show(Notice {
            is_problem: true,
            headline: headline.into(),
            details,
        });
    }

    pub fn dismiss(self) {
        self.current.set(None);
    }

    fn show(self, notice: Notice) {
        self.current
            .set(Some((untrack(|| self.navigation.page()), notice)));
    }
}
