//! Other programs' dictionaries. See `docs/exchange.md`.
//!
//! Every reader gives [`Contents`]: senses whose terms carry the file's own labels for their languages.
//! Which two labels are the pair's is decided afterwards, in the same way for all.

mod contents;
mod details;
mod dix;
mod lift;
mod sfm;
mod sides;
mod table;
mod tags;
mod tbx;
mod xlsx;

use std::io::{self, Write};
use std::path::Path;

pub use contents::{Contents, Incoming, Place, Skip};
pub use sides::{Choice, Label, Sides};

use super::input::{Input, InputError, is_gzipped};
use super::language_tag::PairTags;
use super::xml::{Xml, XmlError};
use crate::grammar::{EntryRow, Pair};

pub const MAX_ENTRIES: usize = 1_000_000;
/// Of words and notes, after any compression is undone.
pub const MAX_TEXT_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    #[error(
        "the format of {0} is unknown; its name must end in .csv, .tsv, .xlsx, .lift, .tbx, .dix, .sfm or .db"
    )]
    UnknownFormat(String),
    #[error("{0} cannot be written; end its name in .csv, .tsv, .lift, .tbx or .dix")]
    NotWritable(String),
    #[error("{0} holds over {MAX_ENTRIES} entries or {mb} MB of text; split it into smaller files", mb = MAX_TEXT_BYTES >> 20)]
    TooLarge(String),
    #[error("{name}: {message}")]
    Faulty { name: String, message: String },
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Archive(#[from] super::archive::ArchiveError),
    #[error(transparent)]
    Xml(#[from] XmlError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Xlsx,
    Lift,
    Tbx,
    Dix,
    Sfm,
}

impl Format {
    /// By the extension, under any `.gz`.
    pub fn of(path: &Path) -> Option<Self> {
        let name = if is_gzipped(path) { Path::new(path.file_stem()?) } else { path };
        Some(match name.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xlsx" | "xlsm" => Self::Xlsx,
            "lift" => Self::Lift,
            "tbx" => Self::Tbx,
            "dix" => Self::Dix,
            "sfm" | "db" | "mdf" => Self::Sfm,
            _ => return None,
        })
    }
}

/// `choice` helps to find the header of a table whose columns have names of their own.
pub fn read(path: &Path, pair: &Pair, choice: &Choice) -> Result<Contents, ExchangeError> {
    let name = path.display().to_string();
    // OmegaT and Excel both save tab-separated text under this name.
    let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let format = Format::of(path)
        .or(is_text.then_some(Format::Tsv))
        .ok_or_else(|| ExchangeError::UnknownFormat(name.clone()))?;
    let mut contents = Contents::new(name, format);
    match format {
        Format::Csv | Format::Tsv => table::read(Input::open(Some(path))?, pair, choice, &mut contents)?,
        Format::Xlsx => xlsx::read(path, pair, choice, &mut contents)?,
        Format::Lift => lift::read(&Xml::open(path)?, &mut contents)?,
        Format::Tbx => tbx::read(&Xml::open(path)?, &mut contents)?,
        Format::Dix => dix::read(&Xml::open(path)?, path, pair, &mut contents)?,
        Format::Sfm => sfm::read(Input::open(Some(path))?, pair, &mut contents)?,
    }
    contents.check_size()?;
    Ok(contents)
}

pub type Writer = fn(&mut dyn Write, &PairTags, &[EntryRow]) -> io::Result<()>;

/// What writes the format that a file's name asks for.
pub fn writer(path: &Path) -> Result<Writer, ExchangeError> {
    Ok(match Format::of(path).filter(|_| !is_gzipped(path)) {
        Some(Format::Csv) => |out, _, rows| table::write(out, b',', rows),
        Some(Format::Tsv) => |out, _, rows| table::write(out, b'\t', rows),
        Some(Format::Lift) => lift::write,
        Some(Format::Tbx) => tbx::write,
        Some(Format::Dix) => dix::write,
        _ => return Err(ExchangeError::NotWritable(path.display().to_string())),
    })
}

/// Fails unless the file's root has one of these names.
fn expect_root(xml: &Xml, root: &super::xml::Element, names: &[&str]) -> Result<(), XmlError> {
    if names.contains(&root.local_name()) {
        return Ok(());
    }
    let message = format!(
        "this file starts with <{}>, not <{}>; check that its name tells its format",
        root.name, names[0]
    );
    Err(xml.fault(root.line, message))
}
