//! `project.ron`.

use serde::Deserialize;

use super::ProjectError;
use super::store::{Fault, Store};

pub(super) const FILE: &str = "project.ron";
pub(super) const FORMAT: u32 = 1;

/// All that every later format promises to keep.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize)]
struct Manifest {
    pair: String,
}

pub(super) fn text(pair: &str) -> String {
    format!("(\n    format: {FORMAT},\n    pair: {pair:?},\n)\n")
}

/// The project's pair, and the text that names it.
pub(super) fn read(store: &Store) -> Result<(String, String), ProjectError> {
    let text = store.read(FILE)?.ok_or_else(|| ProjectError::NotAProject(store.root().into()))?;
    let damage = |error: ron::error::SpannedError| {
        store.damage(FILE, Fault::at(error.span.start.line, error.code.to_string()))
    };
    let Version { format } = ron::from_str(&text).map_err(damage)?;
    if format > FORMAT {
        return Err(ProjectError::NewerFormat { path: store.root().join(FILE), found: format });
    }
    let Manifest { pair } = ron::from_str(&text).map_err(damage)?;
    Ok((pair, text))
}
