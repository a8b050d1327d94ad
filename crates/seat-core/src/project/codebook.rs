//! Changing a project's labels and layers. No such edit rewrites anyone's answers.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    EditError, Label, LabelId, Layer, MAX_TEXT_LENGTH, Project, Records, Register, Roster, Stamps,
    checked_name, name,
};

impl Project {
    /// A layer that is switched off keeps its answers, but is neither asked for nor learned from.
    pub fn uses_layer(&self, layer: Layer) -> bool {
        let is_on =
            |layer| self.records.layers.get(&layer).and_then(Register::latest) != Some(&false);
        // Two copies can between them switch off every layer.
        is_on(layer) || (layer == Layer::Values && !Layer::ALL.into_iter().any(is_on))
    }

    /// Never empty.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        Layer::ALL
            .into_iter()
            .filter(|&layer| self.uses_layer(layer))
    }

    pub fn switch_layer(
        &mut self,
        layer: Layer,
        is_on: bool,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        if !is_on && self.layers().all(|other| other == layer) {
            return Err(EditError::LastLayer);
        }
        let mut layers = BTreeMap::new();
        let mut changed = vec![(layer, is_on)];
        // Values may be on only because all the others were off, and must not go off unasked.
        changed.extend(
            (layer != Layer::Values).then(|| (Layer::Values, self.uses_layer(Layer::Values))),
        );
        for (layer, is_on) in changed {
            let mut register = self.records.layers.get(&layer).cloned().unwrap_or_default();
            if *register.latest().unwrap_or(&true) != is_on {
                register.write(is_on, stamps);
                layers.insert(layer, register);
            }
        }
        Ok(self.apply(Records {
            layers,
            ..Records::default()
        }))
    }

    pub fn add_label(
        &mut self,
        label: Label,
        stamps: &mut Stamps,
    ) -> Result<(LabelId, Records), EditError> {
        let label = self.checked_label(label, None)?;
        let id = self.codebook().id_for_label(&label);
        let mut undated = self.stamps_for_adding(stamps);
        let stamps = undated.as_mut().unwrap_or(stamps);
        let labels = self.codebook().adding(vec![(id, label)], stamps);
        Ok((id, self.apply_labels(labels)))
    }

    /// Renames, redefines, moves, retires or restores a label. It stays in its layer.
    pub fn revise_label(
        &mut self,
        id: LabelId,
        revise: impl FnOnce(&mut Label),
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let codebook = self.codebook();
        let mut label = codebook.get(id).ok_or(EditError::Missing)?.clone();
        label.parent = codebook.parent_of(id);
        let (layer, before) = (label.layer, label.clone());
        revise(&mut label);
        let label = self.checked_label(Label { layer, ..label }, Some(id))?;
        if label == before {
            return Ok(Records::default());
        }
        let labels = codebook.revising(id, |old| *old = label, stamps);
        Ok(self.apply_labels(labels.ok_or(EditError::Missing)?))
    }

    /// Answers that hold the label then read as holding `merged_into`, or do without it.
    pub fn remove_label(
        &mut self,
        id: LabelId,
        merged_into: Option<LabelId>,
    ) -> Result<Records, EditError> {
        let layer = self.codebook().get(id).ok_or(EditError::Missing)?.layer;
        let Some(heir) = merged_into else {
            return Ok(self.apply_labels(Roster::removing(id, None)));
        };
        let heir = self.codebook().successor(heir).ok_or(EditError::Missing)?;
        self.check_label_is_in(heir, layer)?;
        if heir == id {
            return Err(EditError::UnderItself);
        }
        let labels = self.codebook().merging(id, heir);
        Ok(self.apply_labels(labels.ok_or(EditError::Missing)?))
    }

    /// A copy without texts or people, on which to try changes.
    pub fn codebook_only(&self) -> Self {
        let records = Records {
            labels: self.records.labels.clone(),
            layers: self.records.layers.clone(),
            ..Records::default()
        };
        Self::from_records(self.id, records)
    }

    /// How many answers hold each label that is in use.
    pub fn label_uses(&self) -> BTreeMap<LabelId, usize> {
        let mut uses = BTreeMap::new();
        for (_, cell) in self.records.cells().chain(self.records.agreed_cells()) {
            let given = cell
                .heads()
                .iter()
                .flat_map(|head| head.value.answer.labels());
            let present = given.filter_map(|&label| self.codebook().successor(label));
            for label in BTreeSet::from_iter(present) {
                *uses.entry(label).or_default() += 1;
            }
        }
        uses
    }

    fn apply_labels(&mut self, labels: Roster<LabelId, Label>) -> Records {
        self.apply(Records {
            labels,
            ..Records::default()
        })
    }

    /// `id` is the label's own, if it is already in the codebook.
    fn checked_label(&self, label: Label, id: Option<LabelId>) -> Result<Label, EditError> {
        let codebook = self.codebook();
        let (name, old) = (
            checked_name(&label.name)?,
            id.and_then(|id| codebook.get(id)),
        );
        // Pooling can leave two labels with one name, and both must stay open to other changes.
        if old.is_none_or(|old| name::fold(&old.name) != name::fold(&name)) {
            if name.eq_ignore_ascii_case("none") {
                return Err(EditError::ReservedName);
            }
            if let Some(holder) = codebook
                .find(label.layer, &name)
                .and_then(|id| codebook.get(id))
            {
                return Err(EditError::NameTaken(holder.name.clone()));
            }
        }
        if label.definition.chars().count() > MAX_TEXT_LENGTH {
            return Err(EditError::DefinitionTooLong);
        }
        self.check_label(&label)?;
        if (label.parent)
            .is_some_and(|parent| codebook.lineage(parent).any(|above| Some(above) == id))
        {
            return Err(EditError::UnderItself);
        }
        Ok(Label {
            name,
            definition: label.definition.trim().to_owned(),
            ..label
        })
    }
}
