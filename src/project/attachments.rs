//! `attached.ron`: the memories and glossaries that a project shares with others, and only ever reads.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::data::read_text;
use super::folder::begin;
use super::memory::{MemoryFileError, read_units};
use super::store::Store;
use super::{Project, ProjectError};
use crate::grammar::{Author, EntryRow, Library, Pair, SourceFile, table};

const FILE: &str = "attached.ron";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Memory,
    Glossary,
}

/// A relative path starts from the project's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachments {
    pub memories: Vec<PathBuf>,
    pub glossaries: Vec<PathBuf>,
}

impl Attachments {
    pub(super) fn read(store: &Store) -> Result<Self, ProjectError> {
        let Some(text) = store.read(FILE)? else { return Ok(Self::default()) };
        let mut read: Self = store.parse_ron(FILE, &text)?;
        read.memories
            .iter_mut()
            .chain(&mut read.glossaries)
            .for_each(|path| *path = store.root().join(&*path));
        Ok(read)
    }

    /// Lays each glossary over a pair's dictionary, after the project's own files. One that cannot be read is
    /// reported by [`Project::memory`].
    pub(super) fn lay_glossaries_over(&self, library: &mut Library, pair: &str) {
        for (number, path) in self.glossaries.iter().enumerate() {
            if let Ok(file) = read_glossary(path) {
                library.insert(format!("pairs/{pair}/dictionary/~attached/{number:04}.tsv"), file);
            }
        }
    }
}

pub(super) fn read_glossary(path: &Path) -> Result<SourceFile, ProjectError> {
    Ok(SourceFile::new(path.display().to_string(), read_text(path)?, Author::User))
}

impl Project {
    pub fn attachments(&self) -> &Attachments {
        &self.attachments
    }

    /// Checks the file, and saves its path. The library is for [`Translator::rebuilt`](crate::pipeline::Translator::rebuilt).
    pub fn attach(
        &mut self,
        kind: Attachment,
        path: &Path,
        pair: &Pair,
    ) -> Result<&Library, MemoryFileError> {
        match kind {
            Attachment::Memory => drop(read_units(path, pair)?),
            Attachment::Glossary => {
                let (mut faults, mut rows) = (Vec::new(), 0);
                table::read(
                    &read_glossary(path)?,
                    EntryRow::COLUMNS,
                    EntryRow::REQUIRED,
                    &mut faults,
                    |_, _| {
                        rows += 1;
                        Ok(())
                    },
                );
                if let Some(fault) = faults.into_iter().next().filter(|_| rows == 0) {
                    return Err(MemoryFileError::Glossary(fault.to_string()));
                }
            }
        }
        let path = absolute(path);
        Ok(self.change_attachments(|attachments| {
            let paths = match kind {
                Attachment::Memory => &mut attachments.memories,
                Attachment::Glossary => &mut attachments.glossaries,
            };
            if paths.iter().all(|known| absolute(known) != path) {
                paths.push(path);
            }
        })?)
    }

    pub fn detach(&mut self, path: &Path) -> Result<&Library, MemoryFileError> {
        let is_other = |known: &PathBuf| absolute(known) != absolute(path);
        if self.attachments.memories.iter().chain(&self.attachments.glossaries).all(is_other) {
            return Err(MemoryFileError::NotAttached(path.into()));
        }
        Ok(self.change_attachments(|attachments| {
            attachments.memories.retain(is_other);
            attachments.glossaries.retain(is_other);
        })?)
    }

    fn change_attachments(
        &mut self,
        change: impl FnOnce(&mut Attachments),
    ) -> Result<&Library, ProjectError> {
        let store = self.store.clone();
        let turn = begin(&store)?;
        let mut attachments = Attachments::read(&store)?;
        for path in attachments.memories.iter_mut().chain(&mut attachments.glossaries) {
            *path = absolute(path);
        }
        change(&mut attachments);
        let text = ron::ser::to_string_pretty(&attachments, Default::default()).map_err(|error| {
            ProjectError::Unwritable { path: store.root().join(FILE), cause: std::io::Error::other(error) }
        })?;
        turn.write(FILE, &(text + "\n"))?;
        self.read_library()?;
        Ok(self.library())
    }
}

/// A file that has gone has no canonical path, and must still be detached.
fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}
