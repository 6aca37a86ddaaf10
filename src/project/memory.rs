//! A project's translation memory: its confirmed segments, the files under `memory/`, and those attached.

use std::io::Write;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::attachments::read_glossary;
use super::data::visible_files;
use super::folder::begin;
use super::{Project, ProjectError};
use crate::formats::input::{Input, is_gzipped};
use crate::formats::language_tag::PairTags;
use crate::formats::output::{OutputError, write_as_named, write_atomically};
use crate::formats::tmx::{self, TmxError, Units};
use crate::formats::unit_table::{self, TableError};
use crate::formats::xml::Xml;
use crate::grammar::Pair;
use crate::memory::{Memory, Unit};

const FOLDER: &str = "memory";

#[derive(Debug, thiserror::Error)]
pub enum MemoryFileError {
    #[error("{} is not named as a memory; use a file that ends in .tmx, .tsv, .txt or .csv", .0.display())]
    UnknownFormat(PathBuf),
    #[error("{} is not attached to this project", .0.display())]
    NotAttached(PathBuf),
    #[error("{} is one of the project's memories; export to another file", .0.display())]
    InUse(PathBuf),
    #[error("{0}")]
    Glossary(String),
    #[error(transparent)]
    Tmx(#[from] TmxError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Project(#[from] ProjectError),
}

/// How many of a file's units were new, were there already, and lacked one of the languages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    pub known: usize,
    pub skipped: usize,
}

#[derive(Clone, Copy)]
enum Format {
    Tmx,
    Table { separator: u8 },
}

impl Format {
    fn of(path: &Path) -> Result<Self, MemoryFileError> {
        let unzipped = if is_gzipped(path) { path.with_extension("") } else { path.into() };
        match unzipped.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "tmx" | "xml" => Ok(Self::Tmx),
            "tsv" | "tab" | "txt" => Ok(Self::Table { separator: b'\t' }),
            "csv" => Ok(Self::Table { separator: b',' }),
            _ => Err(MemoryFileError::UnknownFormat(path.into())),
        }
    }
}

pub(super) fn read_units(path: &Path, pair: &Pair) -> Result<Units, MemoryFileError> {
    Ok(match Format::of(path)? {
        Format::Tmx => tmx::read(&Xml::open(path).map_err(TmxError::from)?, &PairTags::of(pair))?,
        Format::Table { .. } => unit_table::read(Input::open(Some(path)).map_err(TableError::from)?, pair)?,
    })
}

impl Project {
    /// Each confirmed segment's source and translation, in order.
    pub fn confirmed(&self) -> Vec<(&str, &str)> {
        self.segments()
            .iter()
            .filter_map(|it| Some((it.source.as_str(), it.confirmed_translation()?)))
            .collect()
    }

    /// Reads and indexes every file. One that cannot be read is left out and reported, as is a missing glossary.
    pub fn memory(&self, pair: &Pair) -> (Memory, Vec<MemoryFileError>) {
        let (mut memory, mut faults) = (Memory::new(pair), Vec::new());
        let mut paths = self.memory_files().unwrap_or_else(|fault| {
            faults.push(fault.into());
            Vec::new()
        });
        paths.extend(self.attachments().memories.iter().cloned());
        for path in paths {
            match read_units(&path, pair) {
                Ok(read) => {
                    memory.add_file(&path.file_name().unwrap_or_default().to_string_lossy(), read.units)
                }
                Err(fault) => faults.push(fault),
            }
        }
        let glossaries = self.attachments().glossaries.iter();
        faults.extend(glossaries.filter_map(|path| Some(read_glossary(path).err()?.into())));
        (memory.with_confirmed(&self.confirmed()), faults)
    }

    /// Adds a file's new units as a TMX of its name under `memory/`. A faulty file adds none.
    pub fn import_memory(&self, path: &Path, pair: &Pair) -> Result<Imported, MemoryFileError> {
        let Units { units: mut new, skipped } = read_units(path, pair)?;
        let turn = begin(&self.store)?;
        let (files, count) = (self.memory_files()?, new.len());
        let mut known = FxHashSet::default();
        // One that cannot be read is reported whenever the memory is, and must not stop all importing.
        for read in files.iter().filter_map(|file| read_units(file, pair).ok()) {
            known.extend(read.units.into_iter().map(|unit| (unit.source, unit.target)));
        }
        new.retain(|unit| known.insert((unit.source.clone(), unit.target.clone())));
        if !new.is_empty() {
            // Files stand in the order of their numbers, the highest first, so a later import corrects an earlier.
            let number = files.iter().filter_map(|file| number_of(file)).max().unwrap_or(0).saturating_add(1);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let stem = name.split('.').find(|part| !part.is_empty()).unwrap_or_default();
            let file = self.folder().join(FOLDER).join(format!("{number}-{stem}.tmx"));
            turn.make_way_for(&file)?;
            write_atomically(&file, |out| tmx::write(out, &new, &PairTags::of(pair)))?;
        }
        Ok(Imported { added: new.len(), known: count - new.len(), skipped })
    }

    /// Writes the confirmed segments and the project's own units, in the format that the name says. Returns how many.
    pub fn export_memory(&self, path: &Path, pair: &Pair) -> Result<usize, MemoryFileError> {
        let (format, files) = (Format::of(path)?, self.memory_files()?);
        let is_it =
            |file: &PathBuf| path.canonicalize().is_ok_and(|path| file.canonicalize().ok() == Some(path));
        let attached = self.attachments().memories.iter().chain(&self.attachments().glossaries);
        if files.iter().chain(attached).any(is_it) {
            return Err(MemoryFileError::InUse(path.into()));
        }
        let mut units: Vec<_> = self.confirmed().into_iter().map(Unit::from_typed).collect();
        for file in &files {
            units.extend(read_units(file, pair)?.units);
        }
        let mut seen = FxHashSet::default();
        let units: Vec<_> = units.iter().filter(|unit| seen.insert((&unit.source, &unit.target))).collect();
        let write = |mut out: &mut dyn Write| match format {
            Format::Tmx => tmx::write(&mut out, units.iter().copied(), &PairTags::of(pair)),
            Format::Table { separator } => unit_table::write(&mut out, units.iter().copied(), separator),
        };
        write_as_named(path, write)?;
        Ok(units.len())
    }

    /// The latest import first.
    fn memory_files(&self) -> Result<Vec<PathBuf>, ProjectError> {
        let folder = self.folder().join(FOLDER);
        let names = if folder.exists() { visible_files(&folder)? } else { Vec::new() };
        let mut files: Vec<_> =
            names.iter().map(|name| folder.join(name)).filter(|it| Format::of(it).is_ok()).collect();
        files.sort_by_key(|file| std::cmp::Reverse(number_of(file)));
        Ok(files)
    }
}

fn number_of(file: &Path) -> Option<u64> {
    file.file_name()?.to_str()?.split_once('-')?.0.parse().ok()
}
