//! Frequencies as tables, as bars and as CSV.

use seat_core::{LabelId, Project, browsing::Column};
use seat_formats::{
    sheet::{Cell, Sheet, rounded},
    wording::count_of,
};
use serde::{Deserialize, Serialize};

use super::{Count, Counting, Frequencies, Series, Source};
use crate::Section;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    /// With their titles.
    pub sources: Vec<(Source, String)>,
    /// Predictions never share a table with people's labels.
    pub tables: Section,
    /// One for each column of the tables.
    pub charts: Vec<Bars>,
    /// A row for each source, group and label.
    pub csv: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bars {
    pub title: String,
    /// The commonest first.
    pub shares: Vec<(LabelId, f64)>,
}

impl Source {
    fn is_predicted(self) -> bool {
        matches!(self, Self::Predicted(_))
    }

    /// Its kind and its person, as the CSV has them.
    fn names(self, project: &Project) -> [&str; 2] {
        let person = |id| project.annotators().get(id);
        let name = |id| person(id).map_or("", |one| &one.name);
        match self {
            Self::People => ["people", ""],
            Self::Coder(id) if person(id).is_some_and(|one| one.model_labelled) => {
                ["model-labelled", name(id)]
            }
            Self::Coder(id) => ["coder", name(id)],
            Self::Agreed => ["agreed", ""],
            Self::Predicted(id) => ["predicted", name(id)],
        }
    }

    fn title(self, project: &Project) -> String {
        let [kind, name] = self.names(project);
        match self {
            Self::People => "All people".to_owned(),
            Self::Coder(_) if kind == "coder" || name.contains(kind) => name.to_owned(),
            Self::Coder(_) => format!("{name} ({kind})"),
            Self::Agreed => "Agreed".to_owned(),
            Self::Predicted(_) => format!("Predicted for {name}"),
        }
    }
}

impl Frequencies {
    pub fn present(&self, project: &Project, counting: &Counting) -> Presentation {
        let title = |series: &Series| series.source.title(project);
        let chosen = (self.series.iter()).find(|one| Some(one.source) == counting.source);
        let mut tables: Vec<(String, Vec<(String, &Count)>)> = Vec::new();
        match (&counting.by, chosen.or(self.series.first())) {
            (Some(column), Some(series)) => {
                let value = |value: &String| Column::value_title(value).to_owned();
                let mut columns = vec![("All texts".to_owned(), &series.overall)];
                columns.extend(self.groups.iter().map(value).zip(&series.groups));
                tables.push((format!("{}, by {}", title(series), column.title()), columns));
            }
            _ => {
                for (caption, is_predicted) in [("Labelled", false), ("Predicted by Lens", true)] {
                    let series = (self.series.iter())
                        .filter(|one| one.source.is_predicted() == is_predicted);
                    let columns = series.map(|one| (title(one), &one.overall));
                    tables.push((caption.to_owned(), columns.collect()));
                }
                tables.retain(|(_, columns)| !columns.is_empty());
            }
        }
        let columns = tables.iter().flat_map(|(_, columns)| columns);
        let sheets =
            (tables.iter()).map(|(caption, columns)| self.sheet(project, caption, columns));
        Presentation {
            sources: Vec::from_iter(self.series.iter().map(|one| (one.source, title(one)))),
            charts: Vec::from_iter(columns.filter_map(|(title, count)| self.bars(title, count))),
            tables: Section {
                sheets: sheets.collect(),
                notes: self.notes(),
            },
            csv: self.to_csv(project, counting),
        }
    }

    fn sheet(&self, project: &Project, caption: &str, columns: &[(String, &Count)]) -> Sheet {
        let titles = columns.iter().map(|(title, _)| title.as_str());
        let mut sheet = Sheet::new(caption, ["Label"].into_iter().chain(titles));
        let totals = columns.iter().map(|(_, count)| Cell::figure(count.texts));
        sheet.push(["Texts counted".into()].into_iter().chain(totals));
        for &label in &self.labels {
            let cells = columns.iter().map(|(_, count)| match count.share(label) {
                Some(share) => Cell::figure(format!(
                    "{}% ({})",
                    rounded(100.0 * share, 0),
                    short(count.of(label), 1)
                )),
                None => Cell::figure("–"),
            });
            sheet.push([name(project, label).into()].into_iter().chain(cells));
        }
        sheet
    }

    fn bars(&self, title: &str, count: &Count) -> Option<Bars> {
        let shares = (self.labels.iter()).map(|&label| Some((label, count.share(label)?)));
        let mut shares: Vec<_> = shares.collect::<Option<_>>()?;
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(Bars {
            title: title.to_owned(),
            shares,
        })
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = vec![
            "Shares are of the texts whose layer was labelled, “none applies” included. Those \
             not seen, skipped or in conflict are not counted."
                .to_owned(),
        ];
        if self.series.iter().any(|one| one.source == Source::People) {
            notes.push(
                "Under “All people” a text counts once, shared between those who labelled it."
                    .to_owned(),
            );
        }
        if self.assisted > 0 {
            let answers = count_of(self.assisted, "answer");
            notes.push(format!(
                "Left out: {answers} given with a suggestion on screen."
            ));
        }
        notes
    }

    fn to_csv(&self, project: &Project, counting: &Counting) -> String {
        let header = "layer source annotator column group label count texts share";
        let mut sheet = Sheet::new("", header.split(' '));
        let column = counting.by.as_ref().map(|column| column.title());
        for series in &self.series {
            // Either the whole or its groups, so that a sum over rows counts no text twice.
            let counts = match column {
                Some(_) => {
                    Vec::from_iter(self.groups.iter().map(String::as_str).zip(&series.groups))
                }
                None => vec![("", &series.overall)],
            };
            let [kind, person] = series.source.names(project);
            for (group, count) in counts {
                for &label in &self.labels {
                    let words = [
                        counting.layer.key(),
                        kind,
                        person,
                        column.unwrap_or_default(),
                        group,
                        name(project, label),
                    ];
                    let figures = [
                        Cell::figure(short(count.of(label), 6)),
                        Cell::figure(count.texts),
                    ];
                    let share = count.share(label).map(|share| Cell::number(share, 6));
                    sheet.push(
                        words
                            .map(Cell::from)
                            .into_iter()
                            .chain(figures)
                            .chain(share),
                    );
                }
            }
        }
        sheet.to_csv()
    }
}

fn name(project: &Project, label: LabelId) -> &str {
    (project.codebook().get(label)).map_or("", |label| &label.name)
}

/// A count, without decimals if it is whole.
fn short(count: f64, decimals: usize) -> String {
    let digits = rounded(count, decimals);
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}
