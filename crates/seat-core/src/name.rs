//! How the names of labels and annotators are compared.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The name with its ends trimmed, each run of white space made one space, and accents composed.
pub fn tidy(name: &str) -> String {
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if is_nfc(&spaced) {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// Names with the same folded form mean the same thing: `Coder A` is ` coder a`.
pub fn fold(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// FNV-1a of the folded name. Stored ids depend on it, so it must never change.
pub(crate) fn fingerprint(name: &str) -> u64 {
    fold(name)
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
}
