//! Makes a project's codebook that of a sheet, with edits that lose no answer.

use std::collections::HashSet;

use seat_core::{EditError, Label, LabelId, Layer, Merge, Project, Records, Stamps, name};

use super::{Change, CodebookSheet, Entry, changes};
use crate::ReadError;

impl CodebookSheet {
    /// An empty project. The layers that the sheet does not name are off, with the paper's labels.
    pub fn start_project(&self, name: &str, stamps: &mut Stamps) -> Result<Project, ReadError> {
        let has_labels = |layer| self.labels.iter().any(|entry| entry.layer == layer);
        let mut project = Project::with_paper_labels(name, |layer| !has_labels(layer), stamps)?;
        let (_, edit) = self.changes_to(&project, stamps)?;
        project.merge(edit);
        for layer in Layer::ALL {
            if !self.layers.contains_key(&layer) {
                project.switch_layer(layer, false, stamps)?;
            }
        }
        Ok(project)
    }

    /// What would change, and the edit that does it. Where the sheet lists a layer's labels, those
    /// that it lacks are retired.
    pub fn changes_to(
        &self,
        project: &Project,
        stamps: &mut Stamps,
    ) -> Result<(Vec<Change>, Records), ReadError> {
        let mut adoption = Adoption {
            project: project.codebook_only(),
            edit: Records::default(),
            stamps,
        };
        for layer in Layer::ALL {
            // A sheet from before a merge must not bring the label back.
            let is_gone =
                |entry: &Entry| entry.id.is_some_and(|id| project.codebook().is_removed(id));
            let entries = self
                .labels
                .iter()
                .filter(|entry| entry.layer == layer && !is_gone(entry));
            adoption.adopt_labels(layer, &Vec::from_iter(entries))?;
        }
        let mut layers = Vec::from_iter(self.layers.clone());
        layers.sort_by_key(|&(_, is_on)| !is_on);
        for (layer, is_on) in layers {
            let edit = (adoption.project).switch_layer(layer, is_on, adoption.stamps)?;
            adoption.edit.merge(edit);
        }
        Ok((changes::between(project, &adoption.project), adoption.edit))
    }
}

struct Adoption<'a> {
    project: Project,
    edit: Records,
    stamps: &'a mut Stamps,
}

impl Adoption<'_> {
    fn adopt_labels(&mut self, layer: Layer, entries: &[&Entry]) -> Result<(), ReadError> {
        if entries.is_empty() {
            return Ok(());
        }
        let known = self.recognise(layer, entries);
        let mut ids = vec![LabelId(0); entries.len()];
        // Renames go first, since they may free a name for a new label.
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|&row| known[row].is_none());
        for row in order {
            let entry = entries[row];
            ids[row] = self.adopt_label(entry, known[row]).map_err(at(entry))?;
        }
        let mut listed = Vec::new();
        for (entry, &id) in entries.iter().zip(&ids) {
            listed.extend(self.place_under_parent(entry, id).map_err(at(entry))?);
            listed.push(id);
        }
        let is_listed: HashSet<_> = listed.iter().copied().collect();
        let outline = |project: &Project| {
            Vec::from_iter(
                project
                    .codebook()
                    .outline(layer)
                    .into_iter()
                    .map(|(id, ..)| id),
            )
        };
        let (kept, absent): (Vec<_>, Vec<_>) =
            (outline(&self.project).into_iter()).partition(|id| is_listed.contains(id));
        for id in absent {
            self.revise(id, |label| label.retired = true)?;
        }
        let mut seen = HashSet::new();
        listed.retain(|&id| seen.insert(id));
        if kept != listed {
            for (rank, id) in (0..).zip(listed) {
                self.revise(id, |label| label.rank = Some(rank))?;
            }
        }
        Ok(())
    }

    /// A label goes to the row with its id and name, or else its id, or else its name. So a row
    /// that was copied to make a new label takes nothing from the original.
    fn recognise(&self, layer: Layer, entries: &[&Entry]) -> Vec<Option<LabelId>> {
        let codebook = self.project.codebook();
        let by_name = Vec::from_iter(
            entries
                .iter()
                .map(|entry| codebook.find(layer, &entry.name)),
        );
        let by_id = |row: usize| {
            (entries[row].id)
                .filter(|&id| codebook.get(id).is_some_and(|label| label.layer == layer))
        };
        let ways: [&dyn Fn(usize) -> Option<LabelId>; 3] = [
            &|row| by_id(row).filter(|&id| Some(id) == by_name[row]),
            &by_id,
            &|row| by_name[row],
        ];
        let (mut known, mut taken) = (vec![None; entries.len()], HashSet::new());
        for way in ways {
            for (row, known) in known.iter_mut().enumerate() {
                *known = known.or_else(|| way(row).filter(|&id| taken.insert(id)));
            }
        }
        known
    }

    /// A label that moves is first set free, so that no loop arises on the way.
    fn adopt_label(&mut self, entry: &Entry, known: Option<LabelId>) -> Result<LabelId, EditError> {
        let id = known.map_or_else(|| self.add(entry.layer, &entry.name), Ok)?;
        let codebook = self.project.codebook();
        let parent = codebook.parent_of(id).and_then(|id| codebook.get(id));
        let parent = parent.map_or_else(String::new, |parent| name::fold(&parent.name));
        let moves = (entry.parent.as_ref()).is_some_and(|wanted| name::fold(wanted) != parent);
        self.revise(id, |label| {
            label.name = name::tidy(&entry.name);
            label.retired = entry.retired;
            label.parent.take_if(|_| moves);
            if let Some(definition) = &entry.definition {
                label.definition.clone_from(definition);
            }
        })?;
        Ok(id)
    }

    /// Returns the parent, which is added if the sheet has no row for it.
    fn place_under_parent(
        &mut self,
        entry: &Entry,
        id: LabelId,
    ) -> Result<Option<LabelId>, EditError> {
        let codebook = self.project.codebook();
        let wanted = entry.parent.as_deref().filter(|name| !name.is_empty());
        // One that still has its parent stays there, even if that was just renamed.
        let (Some(name), None) = (wanted, codebook.parent_of(id)) else {
            return Ok(codebook.parent_of(id));
        };
        let found = codebook.find(entry.layer, name);
        let parent = found.map_or_else(|| self.add(entry.layer, name), Ok)?;
        self.revise(id, |label| label.parent = Some(parent))?;
        Ok(Some(parent))
    }

    fn add(&mut self, layer: Layer, name: &str) -> Result<LabelId, EditError> {
        let (id, edit) = (self.project).add_label(Label::new(layer, name), self.stamps)?;
        self.edit.merge(edit);
        Ok(id)
    }

    fn revise(&mut self, id: LabelId, revise: impl FnOnce(&mut Label)) -> Result<(), EditError> {
        (self.edit).merge(self.project.revise_label(id, revise, self.stamps)?);
        Ok(())
    }
}

fn at(entry: &Entry) -> impl Fn(EditError) -> ReadError {
    let place = entry.place;
    move |source| ReadError::At { place, source }
}
