//! Lens: a small model of each person, fitted on readings that everyone shares.
//!
//! This crate runs no neural network. A front end has the engine read what [`Lens::unread`] lists,
//! hands the readings to [`Lens::add_readings`], and asks its questions at any point on the way.

mod ablation;
mod answer;
mod calibration;
mod case;
mod curve;
mod design;
mod evaluation;
mod fit;
mod habits;
mod informative;
mod labels;
mod language;
mod learner;
mod lens;
mod library;
mod marks;
mod neighbours;
mod priors;
mod products;
mod profile;
mod query;
mod reasons;
mod space;
mod team;
mod unread;
mod work;

pub use answer::{
    Ablated, Answer, CurvePoint, Error, Evaluation, Guess, Guessed, Guesses, Influence, Prediction,
    Profile, Reasons, Tendency,
};
pub use calibration::{Bin, Calibration};
pub use curve::CurvePlan;
pub use informative::candidates;
pub use language::suggests_multilingual;
pub use lens::Lens;
pub use query::{Inputs, Method, Query, Question, Target, WhatIf};
pub use unread::Focus;
pub use work::{Step, Work};
