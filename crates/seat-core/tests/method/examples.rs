use seat_core::method::{MarkedText, nearest};

use crate::{examples, ids, marked, task};

#[test]
fn nearest_goes_by_angle_and_breaks_ties_by_index() {
    let candidates: [(usize, &[f32]); 5] = [
        (4, &[0.5, 0.0]),
        (3, &[30.0, 40.0]),
        (2, &[2.0, 0.0]),
        (1, &[-1.0, 0.0]),
        (0, &[0.0, 0.0]),
    ];
    let found = nearest(&[3.0, 0.0], candidates.into_iter(), 4);
    assert_eq!(found, [(2, 1.0), (4, 1.0), (3, 0.6), (0, 0.0)]);
}

#[test]
fn few_shot_k_shows_one_text_fewer_than_k_nearest_first() {
    for (setting, count) in [("FS-5-all", 4), ("FS-10-S", 9), ("FS-15-T", 14)] {
        let mut task = task(setting);
        task.texts
            .extend((3..20).map(|number| marked("more", &format!("Text {number}"), &[])));
        let shown = examples(&task, 0).into_iter().map(|example| example.index);
        assert!(shown.eq(1..=count), "{setting}");
    }
}

#[test]
fn a_text_with_the_targets_wording_is_never_its_example() {
    let mut task = task("FS-5-all");
    task.texts
        .insert(1, marked("twin", " spare  the\nBIRDS.", &["Nature"]));
    assert_eq!(ids(&examples(&task, 0)), ["near", "far"]);
    task.texts.truncate(2);
    assert!(task.lacks_examples(0));
}

#[test]
fn an_example_needs_what_the_setting_shows_of_it() {
    let shown = |setting| {
        let mut task = task(setting);
        task.texts[1].values = None;
        task.texts[2].emotions = None;
        ids(&examples(&task, 0)).join(" ")
    };
    assert_eq!(shown("FS-5-all"), "far");
    assert_eq!(shown("FS-5-E"), "near");
    assert_eq!(shown("FS-5-A"), "near far");
}

#[test]
fn only_targets_and_possible_examples_are_embedded() {
    assert_eq!(task("ZS").texts_to_embed(), [0; 0]);
    assert_eq!(task("OS-all").texts_to_embed(), [0; 0]);

    let mut task = task("FS-5-all");
    task.texts
        .push(MarkedText::unmarked("unseen", "Nobody read this."));
    let task = task.with_typed_target("Wind is free.");
    assert_eq!(task.texts_to_embed(), [0, 1, 2, 4]);
    assert_eq!(ids(&examples(&task, 4)), ["far", "near", "target"]);
}
