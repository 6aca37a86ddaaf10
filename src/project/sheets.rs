//! The files that segments are kept in. A long document has many, so that a save costs the same at any length.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::segments::{self, Segment};
use super::store::{Fault, Store, Turn};
use super::{DocumentId, ProjectError};

/// In the order that their segments have in a project.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sheet {
    #[default]
    Loose,
    /// Whole paragraphs of a document. Parts count from 1.
    Part(DocumentId, usize),
}

pub(super) type Sheets<'a> = BTreeMap<&'a Sheet, &'a [Segment]>;

/// A sheet's file as it was last seen.
#[derive(Debug)]
pub(super) struct Saved {
    pub text: Option<String>,
    pub segments: Vec<Segment>,
}

impl Sheet {
    pub fn document(&self) -> Option<&DocumentId> {
        match self {
            Self::Loose => None,
            Self::Part(document, _) => Some(document),
        }
    }

    pub fn file(&self) -> String {
        match self {
            Self::Loose => segments::FILE.into(),
            Self::Part(document, number) => document.file(&format!("segments-{number:03}.json")),
        }
    }

    /// Gives back `known` itself if the file has not changed.
    pub fn read(&self, store: &Store, known: Option<&Arc<Saved>>) -> Result<Arc<Saved>, ProjectError> {
        let (file, text) = (self.file(), store.read(&self.file())?);
        if let Some(known) = known.filter(|known| known.text == text) {
            return Ok(known.clone());
        }
        let segments = match (&text, self) {
            (Some(text), _) => segments::parse(text, self),
            (None, Self::Loose) => Ok(Vec::new()),
            (None, Self::Part(..)) => Err(Fault::whole("this file is missing")),
        };
        Ok(Saved { segments: segments.map_err(|fault| store.damage(&file, fault))?, text }.into())
    }

    pub fn write(&self, turn: &Turn, segments: &[Segment]) -> Result<Arc<Saved>, ProjectError> {
        let text = segments::write(segments)
            .map_err(|error| ProjectError::Unwritable { path: self.file().into(), cause: error.into() })?;
        turn.write_with_or_without_copy(&self.file(), &text)?;
        Ok(Saved { text: Some(text), segments: segments.to_vec() }.into())
    }
}

/// Segments that are in the order of their sheets, by sheet. The loose sheet is there even if it is empty.
pub(super) fn by_sheet(segments: &[Segment]) -> Sheets<'_> {
    let runs = segments.chunk_by(|a, b| a.sheet == b.sheet).map(|run| (&run[0].sheet, run));
    let mut sheets: Sheets = runs.collect();
    sheets.entry(&Sheet::Loose).or_default();
    sheets
}

pub(super) fn as_saved(saved: &BTreeMap<Sheet, Arc<Saved>>) -> Sheets<'_> {
    saved.iter().map(|(sheet, saved)| (sheet, &saved.segments[..])).collect()
}
