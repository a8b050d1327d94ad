//! Who does what. The tests of `seat` and of the page check the results of real models.

mod floor;

use std::collections::HashSet;

use floor::Floor;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use seat_core::{
    Annotator, Answer, CellKey, Layer, PassageId, Project, Stamps, Text, Timestamp,
    reading::{Passage, Reader},
    study::{Design, KnownReplies, Plan},
};
use seat_dispatch::{Assignment, MAIN, Machine};
use seat_protocol::{DeviceChoice, DeviceInfo, EngineChoice, Event, Job, JobId};

const SMALL_MODEL: u64 = 270_000_000;

fn four_workers() -> Floor {
    Floor::new(Machine::of_shell(4))
}

fn assignment(job: Job) -> Assignment {
    Assignment {
        engine: EngineChoice::default(),
        job,
        language_model_bytes: SMALL_MODEL,
        following: 0,
    }
}

fn texts(count: usize) -> Vec<Passage> {
    (0..count)
        .map(|one| Passage::Text(one.to_string()))
        .collect()
}

fn reading(passages: Vec<Passage>) -> Assignment {
    assignment(Job::Read {
        reader: Reader::Llama,
        passages,
    })
}

fn crash() -> Event {
    Event::Crashed {
        details: "out of memory".into(),
    }
}

fn failure(id: JobId) -> Event {
    Event::Failed {
        id,
        message: "damaged".into(),
    }
}

fn read_by(floor: &Floor, job: JobId) -> Vec<PassageId> {
    let readings = floor.told.iter().flat_map(|event| match event {
        Event::Read { id, readings } if *id == job => &readings[..],
        _ => &[],
    });
    readings.map(|reading| reading.passage).collect()
}

fn finished(floor: &Floor) -> Vec<JobId> {
    let ids = floor.told.iter().filter_map(|event| match event {
        Event::Finished { id } => Some(*id),
        _ => None,
    });
    ids.collect()
}

#[track_caller]
fn assert_read_once(floor: &Floor, job: JobId, count: usize) {
    let (mut read, mut all) = (
        read_by(floor, job),
        Vec::from_iter(texts(count).iter().map(Passage::id)),
    );
    read.sort();
    all.sort();
    assert_eq!(read, all);
    assert_eq!(finished(floor).iter().filter(|&&id| id == job).count(), 1);
}

/// With every helper at work.
fn busy_with(count: usize) -> Floor {
    let mut floor = four_workers();
    floor.start(1, reading(texts(count)));
    (0..10).for_each(|_| assert!(floor.round()));
    assert_eq!(floor.workers().len(), 4);
    floor
}

#[test]
fn a_long_job_is_shared_and_its_progress_is_the_sum() {
    let mut floor = four_workers();
    floor.start(1, reading(texts(400)));
    assert_eq!(floor.workers(), [MAIN], "until the first result");
    assert!(floor.run() < 110);
    assert_read_once(&floor, 1, 400);

    let mut before = 0.0;
    for event in &floor.told {
        match event {
            Event::Progress { progress, .. } => {
                assert!(progress.total == 400.0 && progress.done >= before);
                before = progress.done;
            }
            Event::Device { device, .. } => assert_ne!(*device, DeviceInfo::Cpu { reason: None }),
            _ => {}
        }
    }
    assert_eq!(before, 399.5);
}

#[test]
fn helpers_need_much_work_the_cpu_cores_and_memory() {
    let workers = |machine, has_gpu, assignment| {
        let mut floor = Floor::new(machine);
        floor.has_gpu = has_gpu;
        floor.start(1, assignment);
        floor.run();
        assert_eq!(finished(&floor), [1]);
        floor.most_workers
    };
    let (laptop, long) = (Machine::of_browser(4, Some(8.0)), || reading(texts(400)));
    let on = |device| {
        let mut assignment = long();
        assignment.engine.device = device;
        assignment
    };
    assert_eq!(workers(laptop, false, long()), 3);
    assert_eq!(workers(laptop, true, on(DeviceChoice::Cpu)), 3);
    assert_eq!(workers(laptop, true, on(DeviceChoice::Auto)), 1);
    assert_eq!(workers(laptop, true, on(DeviceChoice::Gpu)), 1);

    let labels = (0..400).map(|one| Passage::Label(one.to_string()));
    assert_eq!(
        workers(laptop, false, reading(labels.chain(texts(24)).collect())),
        1
    );
    assert_eq!(workers(laptop, false, reading(texts(50))), 2);
    assert_eq!(
        workers(
            laptop,
            false,
            Assignment {
                following: 400,
                ..reading(texts(24))
            }
        ),
        3
    );
    assert_eq!(workers(laptop, false, assignment(Job::OpenDevice)), 1);

    assert_eq!(workers(Machine::of_browser(1, Some(8.0)), false, long()), 1);
    assert_eq!(workers(Machine::of_browser(8, Some(2.0)), false, long()), 1);
    let large = Assignment {
        language_model_bytes: 2_000_000_000,
        ..long()
    };
    assert_eq!(workers(laptop, false, large), 1);
}

#[test]
fn nobody_waits_for_a_helper_to_load() {
    let mut floor = four_workers();
    floor.start(1, reading(texts(100)));
    while floor.step(MAIN) {}
    assert_eq!(floor.workers().len(), 4);
    assert_read_once(&floor, 1, 100);
}

#[test]
fn a_newer_job_goes_first_on_every_worker() {
    let mut floor = busy_with(400);
    let before = read_by(&floor, 1).len();
    floor.start(2, reading(texts(200)));
    while finished(&floor).is_empty() {
        floor.round();
    }
    // Workers go back to the older job as the last parts end.
    assert!(finished(&floor) == [2] && read_by(&floor, 1).len() < before + 16);
    floor.run();
    assert_read_once(&floor, 1, 400);
}

#[test]
fn cancelling_stops_every_worker_and_idle_helpers_go() {
    let mut floor = busy_with(400);
    let check = |floor: &mut Floor| {
        floor.dispatcher.dismiss_idle();
        floor.act();
        floor.workers().len()
    };
    assert_eq!([check(&mut floor), check(&mut floor)], [4, 4]);
    floor.dispatcher.cancel(1);
    floor.act();
    floor.told.clear();
    assert!(floor.run() == 1 && floor.told.is_empty());
    assert_eq!([check(&mut floor), check(&mut floor)], [4, 1]);
}

#[test]
fn a_helper_that_fails_is_not_replaced_and_the_main_workers_failure_ends_the_job() {
    let mut floor = busy_with(400);
    floor.hear(1, crash());
    floor.hear(2, failure(1));
    floor.round();
    assert_eq!(floor.workers(), [MAIN, 3]);
    floor.run();
    assert_read_once(&floor, 1, 400);

    let mut floor = busy_with(400);
    floor.hear(MAIN, failure(1));
    floor.run();
    assert!(matches!(
        floor.told.last(),
        Some(Event::Failed { id: 1, .. })
    ));
}

#[test]
fn a_job_outlasts_one_crash_of_the_main_worker_but_not_two() {
    let mut floor = busy_with(400);
    floor.hear(MAIN, crash());
    floor.run();
    assert_read_once(&floor, 1, 400);
    assert_eq!(floor.workers(), [MAIN]);

    floor.start(2, reading(texts(4)));
    floor.hear(MAIN, crash());
    floor.hear(MAIN, crash());
    assert_eq!((floor.run(), floor.given_up), (0, vec![2]));
}

#[test]
fn helpers_make_room_for_a_larger_model() {
    let mut floor = busy_with(400);
    floor.start(
        2,
        Assignment {
            language_model_bytes: 3_500_000_000,
            ..reading(texts(1))
        },
    );
    assert_eq!(floor.workers(), [MAIN]);
    floor.run();
    assert_read_once(&floor, 1, 400);
}

#[test]
fn a_study_does_not_draw_a_prompt_again_in_a_later_part() {
    let stamps = &mut Stamps::new(0, Timestamp(0));
    let mut project = Project::new("Wind", stamps).unwrap();
    let words = (0..12).map(|one| Text::new(one.to_string()));
    let (texts, _) = project.add_texts(words.collect(), stamps).unwrap();
    for name in ["First", "Second"] {
        let (annotator, _) = project.add_annotator(Annotator::new(name), stamps).unwrap();
        for &text in &texts {
            let key = CellKey {
                text,
                annotator,
                layer: Layer::Values,
            };
            project.annotate(key, Answer::NoneApplies, stamps).unwrap();
        }
    }
    let design = Design::published(project.annotators().ids().collect());
    let plan = Box::new(Plan::new(&project, design).unwrap());
    let (trials, known) = (plan.trials(), KnownReplies::default());
    let mut floor = four_workers();
    floor.start(
        1,
        assignment(Job::Study {
            plan,
            trials: trials.clone(),
            known,
        }),
    );
    floor.run();

    let tried = Vec::from_iter(floor.told.iter().filter_map(|event| match event {
        Event::Tried { trial, .. } => Some(trial.key),
        _ => None,
    }));
    assert_eq!((tried.len(), floor.most_workers), (trials.len(), 4));
    assert_eq!(HashSet::<_>::from_iter(tried), HashSet::from_iter(trials));
    // The three helpers all warm up on the last text, whose reply is then known.
    assert_eq!(floor.drawn, 11 + 3);
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_happens_each_item_is_told_once(moves in prop::collection::vec((0..200_u8, 0..200_usize), 0..600)) {
        let (mut floor, mut sizes, mut cancelled) = (four_workers(), Vec::new(), Vec::new());
        for (kind, number) in moves {
            let workers = floor.workers();
            let worker = workers.get(number % workers.len().max(1)).copied().unwrap_or(MAIN);
            match kind {
                0..4 => {
                    sizes.push(number + 1);
                    let assignment = Assignment { following: number % 2 * 100, ..reading(texts(number + 1)) };
                    floor.start(sizes.len() as JobId, assignment);
                }
                4 => {
                    cancelled.push((number % (sizes.len() + 1)) as JobId);
                    floor.dispatcher.cancel(cancelled[cancelled.len() - 1]);
                }
                5 => floor.hear(worker, crash()),
                6..10 => floor.dispatcher.dismiss_idle(),
                _ => _ = floor.step(worker),
            }
            floor.act();
        }
        floor.run();
        prop_assert!(floor.most_workers <= 4);
        for (id, &size) in (1..).zip(&sizes) {
            if !cancelled.contains(&id) && !floor.given_up.contains(&id) {
                assert_read_once(&floor, id, size);
            }
        }
    }
}
