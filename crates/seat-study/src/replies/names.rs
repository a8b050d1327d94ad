//! From a file's words for settings, people and texts to the project's own.

use std::collections::HashMap;

use seat_core::{
    AnnotatorId, Project, TextId,
    method::{Setting, UnknownSetting},
    name,
    study::TrialKey,
};
use seat_formats::outward_id;

use super::{
    Problem,
    line::{Line, Whole, quoted},
};

pub struct Names {
    /// By folded name.
    settings: HashMap<String, Setting>,
    annotators: HashMap<String, AnnotatorId>,
    rows: Vec<(TextId, String)>,
    /// Nothing for an id that several texts have.
    ids: HashMap<String, Option<TextId>>,
}

impl Names {
    pub fn of(project: &Project) -> Self {
        let texts = project.texts().ids();
        let rows = Vec::from_iter(texts.map(|text| (text, outward_id(project, text))));
        let mut ids = HashMap::new();
        for (text, id) in &rows {
            (ids.entry(id.clone()).and_modify(|text| *text = None)).or_insert(Some(*text));
        }
        Self {
            settings: (Setting::every().map(|one| (name::fold(&one.to_string()), one))).collect(),
            annotators: (project.annotators().iter().rev())
                .map(|(id, person)| (name::fold(&person.name), id))
                .collect(),
            rows,
            ids,
        }
    }

    pub fn key(&self, line: &Line) -> Result<TrialKey, Problem> {
        let setting = self.settings.get(&name::fold(&line.setting));
        Ok(TrialKey {
            setting: *setting.ok_or_else(|| UnknownSetting(quoted(&line.setting)))?,
            annotator: self.annotator(&line.annotator.0)?,
            text: self.text(line.row, line.id.as_ref().map(|id| &*id.0))?,
        })
    }

    pub fn annotator(&self, name: &str) -> Result<AnnotatorId, Problem> {
        let annotator = self.annotators.get(&name::fold(name)).copied();
        annotator.ok_or_else(|| Problem::UnknownAnnotator(quoted(name)))
    }

    pub fn text(&self, row: Option<Whole>, id: Option<&str>) -> Result<TextId, Problem> {
        let id = id.map(str::trim);
        let Some(row) = row.map(|row| row.0 as usize) else {
            let id = id.ok_or_else(|| Problem::NotAReply("it names no text".into()))?;
            let text = (self.ids.get(id)).ok_or_else(|| Problem::UnknownId(quoted(id)))?;
            return text.ok_or_else(|| Problem::SharedId(quoted(id)));
        };
        let texts = self.rows.len();
        let (text, found) = (self.rows.get(row)).ok_or(Problem::UnknownRow { row, texts })?;
        match id.filter(|&id| id != found.trim()) {
            None => Ok(*text),
            Some(id) => Err(Problem::RowAndId {
                row,
                id: quoted(id),
                found: quoted(found),
            }),
        }
    }
}
