//! The form's contents, which outlast a reload.

use leptos::prelude::*;
use seat_core::{
    AnnotatorId, Level,
    method::{Setting, Templates},
    study::{Decoding, Design},
};
use serde::{Deserialize, Serialize};

use crate::state::{app_wide, remembered_or};

/// One draft serves all projects, so that a design can be tried on other data.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub left_out: Vec<AnnotatorId>,
    /// The cells of the grid, before `example_values` applies.
    pub ticked: Vec<Setting>,
    /// Whether examples show their values. `None` leaves each setting as it is.
    pub example_values: Option<bool>,
    pub seed_count: usize,
    pub votes_needed: usize,
    /// As typed.
    pub first_seed: String,
    /// As typed. Blank is all texts.
    pub text_limit: String,
    pub level: Level,
    pub decoding: Decoding,
    pub templates: Templates,
    /// The user's own wording, after a preset has taken its place.
    pub set_aside: Option<Templates>,
}

impl Draft {
    pub fn get() -> RwSignal<Self> {
        app_wide(|| {
            // The published design takes days here, and the catalogue's models cannot follow it.
            let mut first = Self::published();
            first.make_quick();
            remembered_or("seat-lens/study-draft", first)
        })
    }

    fn published() -> Self {
        let design = Design::<()>::published(Vec::new());
        Self {
            left_out: Vec::new(),
            ticked: design.settings,
            example_values: None,
            seed_count: design.seeds.len(),
            votes_needed: design.votes_needed,
            first_seed: design.seeds[0].to_string(),
            text_limit: String::new(),
            level: design.level,
            decoding: design.decoding,
            templates: design.templates,
            set_aside: None,
        }
    }

    pub fn make_published(&mut self) {
        self.replace_templates(Templates::published());
        *self = Self {
            left_out: std::mem::take(&mut self.left_out),
            set_aside: self.set_aside.take(),
            ..Self::published()
        };
    }

    pub fn make_quick(&mut self) {
        let quick = Design::<()>::published(Vec::new()).quick();
        self.ticked = quick.settings;
        self.example_values = None;
        self.text_limit = quick
            .text_limit
            .map(|limit| limit.to_string())
            .unwrap_or_default();
        self.suit_small_models();
    }

    /// Edited templates stay as they are.
    pub fn suit_small_models(&mut self) {
        self.decoding.constrained = true;
        if self.templates == Templates::published() {
            self.templates = Templates::repeating();
        }
    }

    pub fn is_quick(&self) -> bool {
        let mut quick = self.clone();
        quick.make_quick();
        (quick.settings(), quick.text_limit) == (self.settings(), self.text_limit.clone())
    }

    pub fn replace_templates(&mut self, templates: Templates) {
        let old = std::mem::replace(&mut self.templates, templates);
        if old != Templates::published() && old != Templates::repeating() {
            self.set_aside = Some(old);
        }
    }

    /// Those that would run, each once.
    pub fn settings(&self) -> Vec<Setting> {
        let switched = |&setting: &Setting| {
            (self.example_values).map_or(setting, |shown| setting.with_example_values(shown))
        };
        let chosen = Vec::from_iter(self.ticked.iter().map(switched));
        Setting::every()
            .filter(|setting| chosen.contains(setting))
            .collect()
    }

    /// `people` are those who could take part.
    pub fn design(&self, mut people: Vec<AnnotatorId>) -> Result<Design, String> {
        people.retain(|person| !self.left_out.contains(person));
        let seeds = (self.first_seed.trim().parse::<u32>().ok())
            .and_then(|first| Some(first..first.checked_add(self.seed_count as u32)?))
            .ok_or("The first seed must be a whole number from 0 to 4,000,000,000.")?;
        let limit = Some(self.text_limit.trim()).filter(|typed| !typed.is_empty());
        let text_limit = (limit.map(str::parse).transpose())
            .map_err(|_| "The number of texts must be a whole number, or blank for all.")?;
        Ok(Design {
            annotators: people,
            settings: self.settings(),
            seeds: seeds.collect(),
            votes_needed: self.votes_needed,
            level: self.level,
            text_limit,
            decoding: self.decoding,
            templates: self.templates.clone(),
        })
    }
}

/// Adds or removes.
pub fn set_member<T: PartialEq>(members: &mut Vec<T>, member: T, is_in: bool) {
    members.retain(|other| *other != member);
    members.extend(is_in.then_some(member));
}
