//! Why a document cannot be read.

use std::io;

use crate::formats::archive::ArchiveError;
use crate::formats::xml::XmlError;

#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is larger than {megabytes} MB; split it into smaller files")]
    TooLarge { name: String, megabytes: usize },
    /// The message ends in its remedy.
    #[error("{name}: {message}")]
    Unusable { name: String, message: String },
    #[error("{name}:{line}: {message}")]
    Faulty { name: String, line: usize, message: String },
    #[error("{name}: {problem}; choose one of its columns: {}", columns.join(", "))]
    WhichColumn { name: String, problem: String, columns: Vec<String> },
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
}

impl DocumentError {
    /// A fault just after the text `before`.
    pub(super) fn after(before: &str, name: &str, message: impl Into<String>) -> Self {
        let line = 1 + before.matches(if before.contains('\n') { '\n' } else { '\r' }).count();
        Self::Faulty { name: name.into(), line, message: message.into() }
    }

    pub(super) fn too_long(name: &str) -> Self {
        Self::unusable(
            name,
            format!("it has over {} sentences; split it into smaller files", super::MAX_SEGMENTS),
        )
    }

    pub(super) fn unusable(name: &str, message: impl Into<String>) -> Self {
        Self::Unusable { name: name.into(), message: message.into() }
    }
}
