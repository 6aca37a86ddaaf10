//! How translators' wording differs from the engine's drafts, and in which contexts. Read in place.
//!
//! The file is the weights of the clues, and then a table of options.

use super::clue_weights::{self, ClueWeights, stored_bytes};
use super::options::{DamagedTable, OptionTable, Record, SourceKey};

/// The most draft words that one revision replaces.
pub const MAX_REVISED_WORDS: usize = 3;

/// A source's first option is always its own words.
pub struct RevisionModel {
    weights: ClueWeights,
    options: OptionTable,
}

/// Names the weight that a clue has for one option of a source.
pub fn weight_key(source: SourceKey, option: usize, clue: SourceKey) -> SourceKey {
    source.variant(option).mixed(clue)
}

impl RevisionModel {
    /// An embedded model. Only its headers are looked at.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, DamagedTable> {
        let (head, options) = bytes.split_at(stored_bytes(bytes)?);
        Ok(Self { weights: ClueWeights::from_static(head)?, options: OptionTable::from_static(options)? })
    }

    /// A model from a file, whose checksums are verified.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, DamagedTable> {
        let options = OptionTable::from_bytes(bytes.split_off(stored_bytes(&bytes)?))?;
        Ok(Self { weights: ClueWeights::from_bytes(bytes)?, options })
    }

    #[inline]
    pub fn options(&self, draft: SourceKey) -> Option<Record<'_>> {
        self.options.get(draft)
    }

    /// By how much a clue raises the log10 odds of an option against the draft.
    #[inline]
    pub fn weight(&self, key: SourceKey) -> f32 {
        self.weights.get(key)
    }
}

/// The binary form. The most useful weights go first.
pub fn to_binary(weights: &[(SourceKey, f32)], options: &[u8]) -> Vec<u8> {
    [&clue_weights::to_binary(weights), options].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_come_back_and_damage_anywhere_is_refused() {
        let [first, second, absent] = ["a", "b", "c"].map(SourceKey::token);
        let bytes = to_binary(&[(first, 0.5), (second, -1.25)], &crate::model::options::to_binary(&[]));
        let model = RevisionModel::from_bytes(bytes.clone()).unwrap();
        assert_eq!([first, second, absent].map(|key| model.weight(key)), [0.5, -1.25, 0.0]);
        for byte in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[byte] ^= 0x10;
            assert!(RevisionModel::from_bytes(damaged).is_err(), "byte {byte}");
            assert!(RevisionModel::from_bytes(bytes[..byte].to_vec()).is_err(), "cut at {byte}");
        }
    }
}
