//! `seat`: SEAT Lens from a shell. Results go to standard output, and all else to standard error.

mod agreement;
mod arguments;
mod convert;
mod curve;
mod engine;
mod evaluate;
mod http;
mod inputs;
mod models;
mod output;
mod predict;
mod progress;
mod readings;
mod score;
mod sources;
mod study;
mod tables;

use std::{io::ErrorKind, process::ExitCode};

use clap::Parser;

use crate::arguments::Command;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Agreement(arguments) => agreement::run(&arguments),
        Command::Evaluate(arguments) => evaluate::run(&arguments),
        Command::Predict(arguments) => predict::run(&arguments),
        Command::Curve(arguments) => curve::run(&arguments),
        Command::Study(arguments) => study::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        let cause = error.downcast_ref::<std::io::Error>();
        cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
