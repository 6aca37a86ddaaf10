//! How translators' wording differs from the engine's drafts, and in which contexts. Read in place.
//!
//! The file is a header, buckets of weights that are found by fingerprint, and a table of options.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::options::{DamagedTable, OptionTable, Record, SourceKey};

/// The most draft words that one revision replaces.
pub const MAX_REVISED_WORDS: usize = 3;

const MAGIC: &[u8; 8] = b"TRJMREV1";
const HEADER_BYTES: usize = MAGIC.len() + 8 + 4;
/// A fingerprint of two bytes, and a weight.
pub const WEIGHT_BYTES: usize = 3;
const BUCKET_WEIGHTS: usize = 5;
const BUCKET_BYTES: usize = BUCKET_WEIGHTS * WEIGHT_BYTES;
/// Weights are log10 odds, stored in steps of this.
const STEP: f32 = 1.0 / 48.0;

/// A source's first option is always its own words.
pub struct RevisionModel {
    buckets: Cow<'static, [u8]>,
    options: OptionTable,
}

/// Names the weight that a clue has for one option of a source.
pub fn weight_key(source: SourceKey, option: usize, clue: SourceKey) -> SourceKey {
    source.variant(option).mixed(clue)
}

impl RevisionModel {
    /// An embedded model. Only its headers are looked at.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, DamagedTable> {
        let (head, options) = bytes.split_at(options_byte(bytes)?);
        Ok(Self { buckets: head[HEADER_BYTES..].into(), options: OptionTable::from_static(options)? })
    }

    /// A model from a file, whose checksums are verified.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, DamagedTable> {
        let options = OptionTable::from_bytes(bytes.split_off(options_byte(&bytes)?))?;
        let buckets = bytes.split_off(HEADER_BYTES);
        let is_whole = bytes[MAGIC.len()..][..8] == xxh3_64(&buckets).to_le_bytes();
        is_whole.then(|| Self { buckets: buckets.into(), options }).ok_or(DamagedTable)
    }

    #[inline]
    pub fn options(&self, draft: SourceKey) -> Option<Record<'_>> {
        self.options.get(draft)
    }

    /// By how much a clue raises the log10 odds of an option against the draft.
    #[inline]
    pub fn weight(&self, key: SourceKey) -> f32 {
        let buckets = self.buckets.as_chunks::<BUCKET_BYTES>().0;
        let (weights, wanted) = (buckets[key.home(buckets.len())].as_chunks().0, fingerprint(key));
        let found = weights.iter().find(|&&[low, high, _]| [low, high] == wanted);
        found.map_or(0.0, |&[.., steps]| STEP * f32::from(steps as i8))
    }
}

fn options_byte(bytes: &[u8]) -> Result<usize, DamagedTable> {
    let buckets = bytes.strip_prefix(MAGIC).and_then(|rest| rest.get(8..)?.first_chunk());
    let end = buckets.map(|count| HEADER_BYTES + BUCKET_BYTES * u32::from_le_bytes(*count) as usize);
    end.filter(|&end| end > HEADER_BYTES && end <= bytes.len()).ok_or(DamagedTable)
}

/// Never zero, which marks an empty place.
fn fingerprint(key: SourceKey) -> [u8; 2] {
    ((key.fingerprint() >> 16) as u16).max(1).to_le_bytes()
}

/// The binary form. A weight whose bucket is full is left out, so the most useful go first.
pub fn to_binary(weights: &[(SourceKey, f32)], options: &[u8]) -> Vec<u8> {
    let mut buckets = vec![[[0; WEIGHT_BYTES]; BUCKET_WEIGHTS]; weights.len() / BUCKET_WEIGHTS + 1];
    let count = buckets.len();
    for &(key, weight) in weights {
        let [low, high] = fingerprint(key);
        if let Some(free) = buckets[key.home(count)].iter_mut().find(|place| place[..2] == [0, 0]) {
            *free = [low, high, (weight / STEP).round() as i8 as u8];
        }
    }
    let buckets = buckets.as_flattened().as_flattened();
    [MAGIC, &xxh3_64(buckets).to_le_bytes()[..], &(count as u32).to_le_bytes(), buckets, options].concat()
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
