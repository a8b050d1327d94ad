//! Saves the rows that pass the filters.

use seat_core::Project;
use seat_learn::Guesses;

use super::results::{Coverage, Results};
use crate::browser;

pub fn download(project: &Project, results: &Results, rows: &[usize], is_finished: bool) {
    let of_person = |&person| {
        let rows = rows.iter().filter_map(|&index| results.row(index));
        let texts = rows
            .filter(|row| row.person == person)
            .map(|row| (row.text, row.guess.clone()));
        (
            results.query_for(person),
            Guesses {
                labels: results.labels.clone(),
                texts: texts.collect(),
            },
        )
    };
    let people = Vec::from_iter(results.people.iter().map(of_person));
    let predictions = people.iter().map(|(query, guesses)| (*query, guesses));
    let csv = seat_formats::write_predictions(project, results.query.method.name(), predictions);
    let Coverage {
        predicted, total, ..
    } = results.coverage();
    let ending = match is_finished {
        _ if predicted < total => format!("-predictions-unfinished-{predicted}-of-{total}.csv"),
        true => "-predictions.csv".to_owned(),
        false => "-predictions-unfinished.csv".to_owned(),
    };
    let name = seat_formats::file_name(&[project.name()], &ending);
    browser::download(&name, &csv, "text/csv");
}
