//! What can go wrong with a project, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

use super::{Damage, DataError};
use crate::formats::document::DocumentError;
use crate::formats::input::InputError;
use crate::formats::output::OutputError;
use crate::grammar::GrammarError;

/// Why a project could not be opened, changed or saved.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error("{} is not a project, since it has no project.ron; make one with `tarjuma new`", .0.display())]
    NotAProject(PathBuf),
    #[error("{} exists already; choose another folder", .0.display())]
    Exists(PathBuf),
    #[error(
        "{} has format {found}, and this Tarjuma reads up to format {}; install a newer Tarjuma",
        path.display(),
        super::manifest::FORMAT
    )]
    NewerFormat { path: PathBuf, found: u32 },
    /// Nothing is written to the file or its copy until the damage is resolved.
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("{} has changed again since; change it by hand", .0.display())]
    ChangedAgain(PathBuf),
    #[error("`{0}` is not a name for a pair; join two different language codes with a hyphen, as in eng-hin")]
    PairName(String),
    #[error("{} is one of the project's own files, or would become one; export to another folder", .0.display())]
    OwnFile(PathBuf),
    #[error("{0} has no text to translate")]
    NoText(String),
    #[error("that document is no longer in the project; another window may have removed or replaced it")]
    NoDocument,
    #[error(
        "the segments of {0} do not fit its stored original; load the file again, which keeps the translations"
    )]
    Misfit(String),
    #[error("the {0} is empty; fill it in")]
    EmptyField(&'static str),
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Exchange(#[from] crate::formats::exchange::ExchangeError),
    #[error(transparent)]
    Document(#[from] DocumentError),
    #[error(transparent)]
    Grammar(#[from] GrammarError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

pub(super) fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ProjectError {
    move |cause| ProjectError::Unwritable { path: path.into(), cause }
}
