//! Numbers in sentences, for reports and for the page.

use crate::sheet::rounded;

/// "1 text", "2 texts".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With a true minus sign, at which no line breaks.
pub fn signed(number: f64, decimals: usize) -> String {
    let figure = rounded(number, decimals);
    match figure.strip_prefix('-') {
        Some(size) => format!("−{size}"),
        None => format!("+{figure}"),
    }
}
