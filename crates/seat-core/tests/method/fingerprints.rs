use seat_core::method::{MarkedText, Task};

use crate::{marked, names, task};

fn outdates(setting: &str, change: impl FnOnce(&mut Task)) -> bool {
    let mut changed = task(setting);
    change(&mut changed);
    changed.fingerprints()[0] != task(setting).fingerprints()[0]
}

#[test]
fn whatever_could_reach_the_prompt_outdates_a_prediction() {
    let changes: [fn(&mut Task); 8] = [
        |task| task.seed = 1,
        |task| task.setting = Default::default(),
        |task| task.labels.push("Humility".into()),
        |task| task.texts[0].text.push('!'),
        |task| task.texts[0].sentiment = None,
        |task| task.texts[2].values = names(&["Nature"]),
        |task| task.texts.truncate(2),
        |task| task.texts.push(marked("new", "Wind is free.", &[])),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        assert!(outdates("FS-5-all", change), "change {number}");
    }
}

#[test]
fn nothing_else_does() {
    let changes: [fn(&mut Task); 5] = [
        |task| task.texts[0].values = names(&["Wealth"]),
        |task| task.texts[0].values = None,
        |task| task.texts.push(marked("twin", "Spare the birds.", &[])),
        |task| {
            task.texts
                .push(MarkedText::unmarked("new", "Wind is free."))
        },
        |task| task.targets.push(1),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        assert!(!outdates("FS-5-all", change), "change {number}");
    }
    assert!(!outdates("OS-S", |task| task.texts[0].topics = None));
    assert!(!outdates("OS-all", |task| task.texts.truncate(1)));
}
