//! The `seat` command, with the real models. The labels in `fixtures/town.csv` are made up.

mod agreement;
mod convert;
mod evaluate;
#[expect(dead_code, reason = "the engine's tests check the answers")]
#[path = "../../../seat-engine/tests/reference/gguf_case.rs"]
mod gguf_case;
mod language;
mod models;
mod predict;
mod score;
mod sources;
mod study;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const TOWN: &str = include_str!("../fixtures/town.csv");

/// A folder to work in, with `town.csv` in it.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().expect("a temporary folder"));
        desk.write("town.csv", TOWN);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.path(name), content).expect("a writable folder");
    }

    /// `line` has no quoting.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seat"));
        command.current_dir(self.0.path()).args(line.split(' '));
        if !line.starts_with("agreement") && !line.starts_with("convert") {
            command.args(["--device", "cpu"]);
        }
        command
    }

    fn run(&self, line: &str) -> (String, String) {
        let (succeeded, output, notes) = outcome(&mut self.command(line));
        assert!(succeeded, "{notes}");
        (output, notes)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).0)
            .expect("only JSON on standard output")
    }
}

fn outcome(command: &mut Command) -> (bool, String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().expect("the command starts");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (status.success(), text(stdout), text(stderr))
}

#[track_caller]
fn assert_refuses(command: &mut Command, cause: &str) {
    let (succeeded, output, message) = outcome(command);
    assert!(
        !succeeded && output.is_empty() && message.contains(cause),
        "{message}"
    );
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

#[test]
fn a_refusal_names_its_cause() {
    let desk = Desk::new();
    desk.write("ids.txt", "001\n1\n");
    desk.write("texts.txt", "Nobody labelled this.\n");
    for (line, cause) in [
        ("evaluate gone.csv", "gone.csv"),
        ("evaluate texts.txt", "no annotators"),
        ("evaluate town.csv --method best", "choose lens, lens-team"),
        (
            "evaluate town.csv --model gpt",
            "smollm2-360m, llama-3.2-1b, llama-3.2-3b, llama-3.1-8b, none",
        ),
        ("evaluate town.csv --model .", "config.json cannot be read"),
        (
            "evaluate town.csv --method ZS --model none",
            "prompts a language model",
        ),
        (
            "evaluate town.csv --method ZS --level fine",
            "categories only",
        ),
        (
            "evaluate town.csv --method base-rate --layer emotions",
            "nothing to score",
        ),
        (
            "curve town.csv --test-ids ids.txt",
            "no text has the id “1”",
        ),
        (
            "predict town.csv --annotator Blue",
            "It has: Green, Rooted.",
        ),
        ("predict town.csv -o ./town.csv", "is also an input"),
        (
            "predict town.csv -o nowhere/out.csv",
            "a folder that exists",
        ),
    ] {
        assert_refuses(&mut desk.command(line), cause);
    }
}
