//! Which rows of a paradigm go together, worked out on first need and shared by every word that needs it again.

use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::paradigm::Combination;

#[derive(Debug)]
pub(super) struct Plans<K>(RwLock<FxHashMap<K, Arc<[Combination]>>>);

impl<K> Default for Plans<K> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq> Plans<K> {
    pub fn get(&self, key: K, work_out: impl FnOnce(&mut Vec<Combination>)) -> Arc<[Combination]> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let mut combinations = Vec::new();
        work_out(&mut combinations);
        self.0
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_insert(combinations.into())
            .clone()
    }
}
