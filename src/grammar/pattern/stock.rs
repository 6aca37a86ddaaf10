//! What a sentence's words have between them, which rules out most patterns before any is tried.

use super::{Condition, Element, Facts, Pattern, Test};
use crate::grammar::features::MAX_FEATURES;
use crate::grammar::{PosSet, Value, ValueSet};
use crate::text::Key;

const KEY_BITS: usize = 1024;

pub struct Stock {
    categories: PosSet,
    /// By feature. The lack of a value is always among them.
    values: [ValueSet; MAX_FEATURES],
    /// Lemmas and forms, a bit each. Keys that share a bit only let more through.
    keys: [u64; KEY_BITS / 64],
}

impl Default for Stock {
    fn default() -> Self {
        Self { categories: PosSet::EMPTY, values: [ValueSet::default().with(Value::NONE); _], keys: [0; _] }
    }
}

impl Stock {
    pub fn add(&mut self, word: &Facts) {
        self.categories = self.categories.with(word.pos);
        for feature in word.features.present().iter() {
            self.values[feature.index()] = self.values[feature.index()].with(word.features.get(feature));
        }
        for bit in [word.lemma, word.form].map(|key| key.place_among(KEY_BITS)) {
            self.keys[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Whether it may have a word for each element that a pattern needs.
    pub fn may_match(&self, pattern: &Pattern) -> bool {
        let contexts = pattern.contexts.iter().filter(|context| context.wanted);
        pattern.elements.iter().chain(contexts.flat_map(|context| &context.elements)).all(|element| {
            match element {
                Element::Words { test, least: 1.., .. } => self.may_pass(test),
                _ => true,
            }
        })
    }

    fn may_pass(&self, test: &Test) -> bool {
        let has = |bit: usize| self.keys[bit / 64] >> (bit % 64) & 1 == 1;
        let may_hold = |condition: &Condition| match condition {
            Condition::Lemma { any_of, wanted: true } | Condition::Form { any_of, wanted: true } => {
                any_of.iter().map(|key: &Key| key.place_among(KEY_BITS)).any(has)
            }
            Condition::Feature { feature, values } => {
                self.values[feature.index()].intersection(*values) != ValueSet::default()
            }
            _ => true,
        };
        test.any_of.iter().any(|all| {
            all.categories.intersection(self.categories) != PosSet::EMPTY
                && all.conditions.iter().all(may_hold)
        })
    }
}
