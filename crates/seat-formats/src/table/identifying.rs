//! Recognises columns that could tell who wrote a text.

use std::net::IpAddr;

/// Whole names of columns, without case, spaces or punctuation.
const NAMES: [&str; 4] = ["name", "naam", "ipaddr", "mobile"];
/// Words of a name.
const WORDS: [&str; 8] = ["ip", "mail", "tel", "phone", "zip", "dob", "bsn", "iban"];
/// Anywhere in a name that has lost its spaces and punctuation.
const PARTS: [&str; 19] = [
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
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let joined = words.concat();
    NAMES.contains(&joined.as_str())
        || words.iter().any(|word| WORDS.contains(word))
        || PARTS.iter().any(|part| joined.contains(part))
        || cells.any(|cell| cell.parse::<IpAddr>().is_ok() || is_email_address(cell))
}

fn is_email_address(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, host)| {
        !user.is_empty() && host.contains('.') && !cell.contains(char::is_whitespace)
    })
}
