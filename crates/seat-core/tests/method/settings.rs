use seat_core::method::Setting;

#[test]
fn the_papers_21_settings_go_by_their_names() {
    let mut expected = vec!["ZS".to_owned()];
    for shots in ["OS", "FS-5", "FS-10", "FS-15"] {
        expected.extend(["S", "E", "A", "T", "all"].map(|shown| format!("{shots}-{shown}")));
    }
    assert_eq!(Setting::ALL.map(String::from).to_vec(), expected);
    for setting in Setting::ALL {
        assert_eq!(setting.to_string().parse(), Ok(setting));
    }
    assert_eq!(Setting::default().to_string(), "FS-10-all");
}

#[test]
fn every_setting_has_a_name_of_its_own() {
    assert_eq!(Setting::every().count(), 21 + 6 + 12);
    for setting in Setting::every() {
        assert_eq!(setting.to_string().parse(), Ok(setting));
    }
}

#[test]
fn other_names_are_refused() {
    for name in ["", "FS-7-all", "ZS-S", "FS-10", "OS-S+values"] {
        assert!(name.parse::<Setting>().is_err(), "{name}");
    }
}

#[test]
fn only_few_shot_all_shows_the_values_of_examples() {
    let showing = Setting::ALL
        .into_iter()
        .filter(|setting| setting.shows_example_values());
    let names: Vec<String> = showing.map(String::from).collect();
    assert_eq!(names, ["FS-5-all", "FS-10-all", "FS-15-all"]);
}

#[test]
fn a_departure_from_the_paper_survives_serialisation() {
    let control = Setting::default().with_example_values(false);
    let json = serde_json::to_string(&control).unwrap();
    assert_eq!(json, r#""FS-10-all-novalues""#);
    assert_eq!(serde_json::from_str::<Setting>(&json).unwrap(), control);
}
