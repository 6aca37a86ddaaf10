//! `project.ron`.

use serde::Deserialize;

use super::ProjectError;
use super::data::is_plain_name;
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
    let Version { format } = store.parse_ron(FILE, &text)?;
    if format > FORMAT {
        return Err(ProjectError::NewerFormat { path: store.root().join(FILE), found: format });
    }
    let Manifest { pair } = store.parse_ron(FILE, &text)?;
    if !is_plain_name(&pair) {
        return Err(store.damage(FILE, Fault::whole("its `pair` is a path, not the name of a pair")).into());
    }
    Ok((pair, text))
}
