//! Jobs on the real models, with a folder in place of the site.

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::PathBuf;

use futures::executor::block_on;
use seat_core::method::{MarkedText, Prediction, SAMPLES, Task, nearest};
use seat_core::reading::{Passage, Reader};
use seat_jobs::{Host, Queue, Result, Runner};
use seat_protocol::catalogue::{Model, ModelFile};
use seat_protocol::{DeviceChoice, EngineChoice, Event, Job, JobId, Request, Stage};

#[derive(Default)]
struct Site {
    queue: Queue,
    events: RefCell<Vec<Event>>,
    /// Sent as soon as the first prediction begins.
    interruption: RefCell<Option<Request>>,
}

impl Host for &Site {
    type File = File;

    fn send(&self, event: Event) {
        if matches!(&event, Event::Progress { progress, .. } if progress.stage == Stage::Predicting)
            && let Some(request) = self.interruption.take()
        {
            self.queue.accept(request);
        }
        self.events.borrow_mut().push(event);
    }

    async fn pause(&self) {}

    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        _report: impl AsyncFnMut(u64) -> bool,
    ) -> Result<File> {
        let folder = std::env::var_os("SEAT_MODELS_DIR").expect("./dev test sets SEAT_MODELS_DIR");
        let path = PathBuf::from(folder).join(model.path(file));
        Ok(File::open(path).expect("./dev test downloads the models"))
    }
}

impl Site {
    fn run(&self, request: Request) -> Vec<Event> {
        self.queue.accept(request);
        block_on(Runner::new(self).drain(&self.queue));
        self.events.take()
    }

    fn interrupted_by(request: Request) -> Self {
        Self {
            interruption: RefCell::new(Some(request)),
            ..Self::default()
        }
    }
}

fn start(id: JobId, device: DeviceChoice, job: Job) -> Request {
    Request::Start {
        id,
        engine: EngineChoice {
            device,
            ..EngineChoice::default()
        },
        job,
    }
}

fn task(targets: &[usize]) -> Task {
    let texts = [
        ("Protect the birds in the marsh.", "Nature"),
        ("The heating bill is too high.", "Wealth"),
        ("Leave the wetland birds in peace.", "Nature"),
        ("I cannot afford to heat my house.", "Wealth"),
    ];
    let marked = |(index, (text, value)): (usize, (&str, &str))| MarkedText {
        values: Some(vec![value.to_owned()]),
        ..MarkedText::unmarked(index.to_string(), text)
    };
    Task {
        setting: "FS-5-all".parse().expect("one of the paper's settings"),
        seed: 1,
        labels: ["Nature", "Wealth", "Tradition"].map(String::from).to_vec(),
        texts: texts.into_iter().enumerate().map(marked).collect(),
        targets: targets.to_vec(),
    }
}

fn predict(id: JobId, task: Task) -> Request {
    start(id, DeviceChoice::Cpu, Job::Predict { task })
}

fn predictions(events: &[Event]) -> Vec<(JobId, &Prediction)> {
    let predicted = events.iter().filter_map(|event| match event {
        Event::Predicted { id, prediction } => Some((*id, prediction)),
        _ => None,
    });
    predicted.collect()
}

#[test]
fn a_newer_job_goes_first_and_order_changes_no_prediction() {
    let events = Site::interrupted_by(predict(2, task(&[1]))).run(predict(1, task(&[0, 1])));
    let [(1, birds), (2, bill), (1, bill_again)] = predictions(&events)[..] else {
        panic!("{events:?}")
    };
    assert_eq!(
        (&*birds.examples[0].text_id, &*bill.examples[0].text_id),
        ("2", "3")
    );
    assert_eq!(birds.samples.len(), SAMPLES);
    assert_eq!(bill, bill_again);
    assert!(matches!(events.last(), Some(Event::Finished { id: 1 })));
}

/// Several workers rely on this.
#[test]
fn on_the_cpu_a_reading_does_not_depend_on_what_is_read_with_it() {
    let texts = task(&[]).texts.into_iter();
    let passages = Vec::from_iter(texts.map(|marked| Passage::Text(marked.text)));
    for reader in Reader::ALL {
        let site = Site::default();
        let read = |id, passages: &[Passage]| {
            let passages = passages.to_vec();
            start(id, DeviceChoice::Cpu, Job::Read { reader, passages })
        };
        site.queue.accept(read(1, &passages[1..]));
        site.queue.accept(read(2, &passages[..1]));
        let events = site.run(read(3, &passages)).into_iter();
        let readings = Vec::from_iter(events.flat_map(|event| match event {
            Event::Read { readings, .. } => readings,
            _ => Vec::new(),
        }));
        assert_eq!(readings.len(), 8);
        assert_eq!(readings[..4], readings[4..], "{reader:?}");
    }
}

#[test]
fn cancelling_stops_within_a_prediction() {
    let events = Site::interrupted_by(Request::Cancel { id: 1 }).run(predict(1, task(&[0, 1])));
    assert!(predictions(&events).is_empty());
    assert!(matches!(events.last(), Some(Event::Cancelled { id: 1 })));
}

#[test]
fn a_long_prompt_loses_its_farthest_examples_and_a_long_text_is_passed_over() {
    let mut task = task(&[3, 0]);
    task.texts[3].text = "I cannot afford to heat my house. ".repeat(600);
    task.texts[1].text = task.texts[3].text.replace("house", "flat");
    let events = Site::default().run(predict(1, task));
    let [(_, birds)] = predictions(&events)[..] else {
        panic!("{events:?}")
    };
    assert_eq!((birds.examples.len(), birds.dropped.len()), (1, 2));
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::TooLong { text_id, .. } if text_id == "3"))
    );
}

#[test]
fn study_data_has_the_neighbours_that_its_authors_found() {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        return println!("skipped: SEAT_DATA_DIR is not set");
    };
    let read = |name| fs::read(PathBuf::from(&folder).join("seat-study").join(name)).unwrap();
    let rows: Vec<serde_json::Value> = serde_json::from_slice(&read("annotations.json")).unwrap();
    let texts: Vec<String> = rows
        .iter()
        .map(|row| row["sentence"].as_str().unwrap().into())
        .collect();
    let published: Vec<Vec<usize>> = serde_json::from_slice(&read("neighbours.json")).unwrap();
    assert_eq!(published.len(), 50);

    for device in [DeviceChoice::Cpu, DeviceChoice::Gpu] {
        let events = Site::default().run(start(
            1,
            device,
            Job::Embed {
                texts: texts.clone(),
            },
        ));
        let [.., Event::Embedded { embeddings, .. }, _] = &events[..] else {
            panic!("{events:?}")
        };
        for (row, expected) in published.iter().enumerate() {
            let others = embeddings
                .iter()
                .map(Vec::as_slice)
                .enumerate()
                .filter(|other| other.0 != row);
            let found = nearest(&embeddings[row], others, 14)
                .into_iter()
                .map(|(index, _)| index);
            assert_eq!(
                found.collect::<Vec<_>>(),
                *expected,
                "row {row} on {device:?}"
            );
        }
    }
}
