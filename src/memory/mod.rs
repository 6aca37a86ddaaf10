//! The translation memory: confirmed segments and files of earlier translations. See `docs/memory.md`.

mod concordance;
mod fuzzy;
mod index;
mod report;
mod shelf;
mod suggest;

use std::hash::BuildHasher;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::concordance::Hit;
pub use self::fuzzy::{Difference, Match};
pub use self::report::{Band, Count, Edits, Report, ReportRow};
use self::shelf::Shelf;
pub use self::suggest::{Basis, Suggestion};
pub use crate::formats::language_tag::Side;
pub use crate::formats::tmx::Unit;
use crate::grammar::{Language, Pair};
use crate::text::TaggedText;

/// A file is indexed in pieces of this many units, on all cores.
const FILE_SHELF_UNITS: usize = 1 << 15;
/// Confirmed segments are indexed in runs of about this many, so that a change indexes only its own again.
const CONFIRMED_SHELF_UNITS: u64 = 64;

/// Cloning is cheap. Confirmed segments come before files, and earlier files before later ones.
#[derive(Clone)]
pub struct Memory {
    source: Language,
    target: Language,
    /// Each with the hash of its segments.
    confirmed: Vec<(u64, Arc<Shelf>)>,
    files: Vec<Arc<Shelf>>,
}

/// A unit, and where it is from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub unit: Unit,
    /// `None` for a confirmed segment.
    pub file: Option<Arc<str>>,
}

impl Memory {
    pub fn new(pair: &Pair) -> Self {
        Self {
            source: pair.source.clone(),
            target: pair.target.clone(),
            confirmed: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Of a file's units with one source, the latest by date stands, and then the first.
    pub fn add_file(&mut self, name: &str, mut units: Vec<Unit>) {
        units.sort_by(|a, b| b.date.cmp(&a.date));
        let file = Some(Arc::from(name));
        let shelves = units.into_par_iter().chunks(FILE_SHELF_UNITS);
        self.files.par_extend(
            shelves.map(|units| Arc::new(Shelf::new(file.clone(), units, self.source.folding()))),
        );
    }

    /// The memory with just these confirmed segments, each a source and its translation, with or without typed
    /// tags. Of two with one source, the first stands.
    pub fn with_confirmed(&self, confirmed: &[(&str, &str)]) -> Self {
        let known: FxHashMap<u64, &Arc<Shelf>> =
            self.confirmed.iter().map(|(id, shelf)| (*id, shelf)).collect();
        // Runs end where their own text says, so that a new segment does not shift all those after it.
        let ends_run =
            |texts: &(&str, &str)| FxBuildHasher.hash_one(texts).is_multiple_of(CONFIRMED_SHELF_UNITS);
        let shelf = |run: &[(&str, &str)]| {
            let id = FxBuildHasher.hash_one(run);
            let new = || {
                Arc::new(Shelf::new(
                    None,
                    run.iter().copied().map(Unit::from_typed).collect(),
                    self.source.folding(),
                ))
            };
            (id, known.get(&id).map_or_else(new, |&shelf| shelf.clone()))
        };
        Self { confirmed: confirmed.split_inclusive(ends_run).map(shelf).collect(), ..self.clone() }
    }

    /// Adds a confirmed segment of plain text, which stands before all the others.
    pub fn confirm(&mut self, source: &str, target: &str) {
        let mut units = vec![Unit {
            source: TaggedText::plain(source),
            target: TaggedText::plain(target),
            ..Unit::default()
        }];
        if self.confirmed.first().is_some_and(|(_, shelf)| shelf.units.len() < CONFIRMED_SHELF_UNITS as usize)
        {
            units.extend(self.confirmed.remove(0).1.units.iter().cloned());
        }
        self.confirmed.insert(0, (0, Shelf::new(None, units, self.source.folding()).into()));
    }

    /// The unit that stands for a source. Tags, spacing, direction marks and Unicode normal form make no difference.
    pub fn exact(&self, source: &str) -> Option<Found> {
        let key = shelf::exact_key(source);
        self.shelves().find_map(|shelf| Some(shelf.found(shelf.exact(&key)?)))
    }

    /// Each file's name, and how many units it has.
    pub fn files(&self) -> impl Iterator<Item = (&str, usize)> {
        self.files.chunk_by(|a, b| a.file == b.file).filter_map(|shelves| {
            Some((shelves[0].file.as_deref()?, shelves.iter().map(|shelf| shelf.units.len()).sum()))
        })
    }

    fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.confirmed.iter().map(|(_, shelf)| shelf).chain(&self.files).map(Arc::as_ref)
    }
}
