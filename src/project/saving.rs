//! Keeping the segments in memory and those on disk in step, with other writers about.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use super::folder::begin;
use super::merge::merge;
use super::sheets::{Sheet, as_saved, by_sheet};
use super::store::Turn;
use super::{Project, ProjectError, Segment, StoredDocument, documents, segments};

impl Project {
    pub fn has_unsaved_changes(&self) -> bool {
        !self.segments.iter().eq(self.saved.values().flat_map(|saved| &saved.segments))
    }

    /// Writes the files whose segments changed, first taking in what others saved in them meanwhile, so the
    /// segments may differ afterwards. If it fails, the changes stay in memory.
    pub fn save(&mut self) -> Result<(), ProjectError> {
        let store = self.store.clone();
        self.save_in(&begin(&store)?)
    }

    /// Takes over the changes made to another copy of the project since its segments were `base`, so that
    /// one copy can be saved in the background while the other is edited.
    pub fn carry_over(&mut self, base: &[Segment], changed: Vec<Segment>) {
        if self.segments == base {
            self.segments = changed;
        } else {
            self.segments = merge(&by_sheet(base), &by_sheet(&changed), &by_sheet(&self.segments));
        }
    }

    pub(super) fn save_in(&mut self, turn: &Turn) -> Result<(), ProjectError> {
        self.put_in_order();
        let changed = self.changed_sheets();
        self.take_in(|sheet| *sheet == Sheet::Loose || changed.contains(sheet))?;
        self.write_changes(turn)
    }

    /// Takes in all that others have saved, keeping what is unsaved here.
    pub(super) fn reload_segments(&mut self) -> Result<(), ProjectError> {
        self.put_in_order();
        self.take_in(|_| true)
    }

    /// The caller has read the changed files in this turn.
    pub(super) fn write_changes(&mut self, turn: &Turn) -> Result<(), ProjectError> {
        let sheets = by_sheet(&self.segments);
        for sheet in self.changed_sheets() {
            let saved = sheet.write(turn, sheets[&sheet])?;
            self.saved.insert(sheet, saved);
        }
        Ok(())
    }

    pub(super) fn put_in_order(&mut self) {
        if !self.segments.is_sorted_by(|a, b| a.sheet <= b.sheet) {
            self.segments.sort_by(|a, b| a.sheet.cmp(&b.sheet));
        }
        segments::make_ids_distinct(&mut self.segments);
    }

    fn changed_sheets(&self) -> Vec<Sheet> {
        let saved = as_saved(&self.saved);
        let sheets = by_sheet(&self.segments).into_iter();
        sheets.filter(|(sheet, now)| saved.get(sheet) != Some(now)).map(|(sheet, _)| sheet.clone()).collect()
    }

    /// Reads the files that are new, and those of the rest that are `wanted`.
    fn take_in(&mut self, wanted: impl Fn(&Sheet) -> bool) -> Result<(), ProjectError> {
        let (documents, mut found) = (documents::list(&self.store)?, BTreeMap::new());
        for sheet in iter::once(Sheet::Loose).chain(documents.iter().flat_map(StoredDocument::sheets)) {
            let saved = match self.saved.get(&sheet) {
                Some(known) if !wanted(&sheet) => known.clone(),
                known => sheet.read(&self.store, known)?,
            };
            found.insert(sheet, saved);
        }
        if !found.values().map(Arc::as_ptr).eq(self.saved.values().map(Arc::as_ptr)) {
            self.segments = merge(&as_saved(&self.saved), &by_sheet(&self.segments), &as_saved(&found));
        }
        (self.saved, self.documents) = (found, documents);
        Ok(())
    }
}
