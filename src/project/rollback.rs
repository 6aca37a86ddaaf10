//! Taking back what another program did to the project's lexicon files.

use std::path::Path;
use std::sync::Arc;

use super::folder::{LEXICONS, begin};
use super::{Project, ProjectError};
use crate::grammar::{Author, Library, SourceFile};

/// One file in two versions. `None` where it does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct FileChange {
    /// Under `lexicons/`.
    path: String,
    before: Option<Arc<SourceFile>>,
    after: Option<Arc<SourceFile>>,
}

impl FileChange {
    pub fn inverse(&self) -> Self {
        Self { path: self.path.clone(), before: self.after.clone(), after: self.before.clone() }
    }
}

impl Project {
    /// How a file has changed since the lexicons were `earlier`. `None` for one that is kept outside the project.
    pub fn file_change(&self, earlier: &Library, path: &str) -> Option<FileChange> {
        let [before, after] = [earlier, self.library()].map(|it| it.file_by(path, Author::User).cloned());
        let is_inside =
            |file: &Arc<SourceFile>| Path::new(&*file.name).starts_with(self.folder().join(LEXICONS));
        before.iter().chain(&after).all(is_inside).then(|| FileChange { path: path.into(), before, after })
    }

    /// Changes nothing if any file is no longer as it was seen. What it replaces is set aside.
    pub fn replace_files(&mut self, changes: &[FileChange]) -> Result<&Library, ProjectError> {
        let (store, name) = (self.store.clone(), |change: &FileChange| format!("{LEXICONS}/{}", change.path));
        let turn = begin(&store)?;
        for change in changes {
            let on_disk =
                self.lexicons_under(&change.path)?.into_iter().find(|(path, _)| *path == change.path);
            if on_disk.as_ref().map(|(_, text)| text.as_str())
                != change.before.as_ref().map(|file| &*file.text)
            {
                return Err(ProjectError::ChangedAgain(self.folder().join(name(change))));
            }
        }
        for change in changes {
            turn.displace(&name(change), change.after.as_ref().map(|file| &*file.text))?;
        }
        self.read_library()?;
        Ok(self.library())
    }
}
