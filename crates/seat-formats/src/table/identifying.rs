//! Recognises columns that could tell who wrote a text.

use std::{collections::BTreeSet, net::IpAddr};

use crate::{Note, draft::Draft};

/// Whole names of columns, without case, spaces or punctuation.
const NAMES: [&str; 4] = ["name", "naam", "ipaddr", "mobile"];
/// Words of a name.
const WORDS: [&str; 8] = ["ip", "mail", "tel", "phone", "zip", "dob", "bsn", "iban"];
/// Anywhere in a name that has lost its spaces and punctuation.
const PARTS: [&str; 25] = [
    "externalreference",
    "prolific",
    "studentnumber",
    "studentnummer",
    "yourname",
    "uwnaam",
    "email",
    "address",
    "adres",
    "phonenumber",
    "telephone",
    "telefoon",
    "firstname",
    "lastname",
    "fullname",
    "surname",
    "username",
    "voornaam",
    "achternaam",
    "postcode",
    "postalcode",
    "zipcode",
    "latitude",
    "longitude",
    "birth",
];

pub(super) fn is_identifying<'a>(name: &str, mut cells: impl Iterator<Item = &'a str>) -> bool {
    has_identifying_name(name) || cells.any(is_address)
}

pub(super) fn has_identifying_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let joined = words.concat();
    NAMES.contains(&joined.as_str())
        || words.iter().any(|word| WORDS.contains(word))
        || PARTS.iter().any(|part| joined.contains(part))
}

pub(super) fn is_address(cell: &str) -> bool {
    cell.parse::<IpAddr>().is_ok() || is_email_address(cell)
}

/// Takes such metadata from the texts of a format that has no columns.
pub(crate) fn strip(draft: &mut Draft) {
    let fields = draft.texts.iter().flat_map(|(_, text)| &text.metadata);
    let names: BTreeSet<_> = fields
        .filter(|(name, value)| is_identifying(name, [value.as_str()].into_iter()))
        .map(|(name, _)| name.clone())
        .collect();
    for (_, text) in &mut draft.texts {
        text.metadata.retain(|name, _| !names.contains(name));
    }
    if !names.is_empty() {
        (draft.notes).push(Note::Identifying(names.into_iter().collect()));
    }
}

fn is_email_address(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, host)| {
        !user.is_empty() && host.contains('.') && !cell.contains(char::is_whitespace)
    })
}
