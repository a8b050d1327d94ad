//! Several labels in one cell.

/// With semicolons between them, or `none`.
pub(crate) fn join(names: &[&str]) -> String {
    match names {
        [] => "none".to_owned(),
        names => names.join("; "),
    }
}

/// As [`join`], unless that would be read back otherwise. Then it is a JSON list.
pub(crate) fn write(names: &[&str]) -> String {
    let is_unclear = |name: &&str| {
        name.contains(';')
            || name.eq_ignore_ascii_case(crate::export::names::SKIPPED)
            || name.starts_with('[')
            || crate::table::MISSING.contains(name)
    };
    match names.iter().any(is_unclear) {
        true => serde_json::Value::from(names).to_string(),
        false => join(names),
    }
}
