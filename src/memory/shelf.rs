//! Some units that are indexed together, and never change.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::index::WordIndex;
use super::{Found, Unit};
use crate::text::{Folding, is_direction_mark};

pub(super) struct Shelf {
    /// `None` for confirmed segments.
    pub file: Option<Arc<str>>,
    pub units: Vec<Unit>,
    pub sources: WordIndex,
    /// Only a concordance needs it.
    targets: OnceLock<WordIndex>,
    /// The first unit for the hash of each exact key.
    by_source: FxHashMap<u64, u32>,
    pub longest_key_bytes: usize,
}

impl Shelf {
    pub fn new(file: Option<Arc<str>>, units: Vec<Unit>, folding: &Folding) -> Self {
        let (mut by_source, mut longest_key_bytes) = (FxHashMap::default(), 0);
        for (place, unit) in (0..).zip(&units) {
            let key = exact_key(unit.source.text());
            longest_key_bytes = longest_key_bytes.max(key.len());
            by_source.entry(FxBuildHasher.hash_one(&key)).or_insert(place);
        }
        let sources = WordIndex::new(units.iter().map(|unit| unit.source.text()), folding);
        Self { file, units, sources, targets: OnceLock::new(), by_source, longest_key_bytes }
    }

    pub fn exact(&self, key: &String) -> Option<usize> {
        let place = *self.by_source.get(&FxBuildHasher.hash_one(key))? as usize;
        (exact_key(self.units[place].source.text()) == *key).then_some(place)
    }

    pub fn targets(&self, folding: &Folding) -> &WordIndex {
        self.targets.get_or_init(|| WordIndex::new(self.units.iter().map(|unit| unit.target.text()), folding))
    }

    pub fn found(&self, place: usize) -> Found {
        Found { unit: self.units[place].clone(), file: self.file.clone() }
    }
}

/// What two sources must share to be the same.
pub(super) fn exact_key(source: &str) -> String {
    let visible = source.chars().filter(|&c| !is_direction_mark(c));
    let is_composed = is_nfc_quick(visible.clone()) == IsNormalized::Yes;
    let composed: String = if is_composed { visible.collect() } else { visible.nfc().collect() };
    composed.split_whitespace().collect::<Vec<_>>().join(" ")
}
