//! Pieces of sentences.

/// "a, b and c".
pub fn listing(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A name that needs more lines loses its middle, since names often differ only at their end.
pub fn wrap(name: &str, letters: usize, most_lines: usize) -> Vec<String> {
    let mut lines = Vec::from_iter(textwrap::wrap(name, letters).into_iter().map(String::from));
    let last = lines.len() - 1;
    match most_lines {
        _ if lines.len() <= most_lines => {}
        0..=2 => return vec![name.to_owned()],
        _ => drop(lines.splice(most_lines - 2..last, ["…".to_owned()])),
    }
    lines
}
