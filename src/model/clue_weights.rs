//! The weights of a classifier's clues, in buckets where they are found by fingerprint. Read in place.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use xxhash_rust::xxh3::xxh3_64;

use super::options::{DamagedTable, SourceKey};

const MAGIC: &[u8; 8] = b"TRJMREV1";
const HEADER_BYTES: usize = MAGIC.len() + 8 + 4;
/// A fingerprint of two bytes, and a weight.
pub const WEIGHT_BYTES: usize = 3;
const BUCKET_WEIGHTS: usize = 5;
const BUCKET_BYTES: usize = BUCKET_WEIGHTS * WEIGHT_BYTES;
/// Weights are log10 odds, stored in steps of this.
const STEP: f32 = 1.0 / 48.0;

pub struct ClueWeights {
    buckets: Cow<'static, [u8]>,
}

impl ClueWeights {
    /// Embedded weights. Only the header is looked at.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, DamagedTable> {
        Ok(Self { buckets: bytes[HEADER_BYTES..stored_bytes(bytes)?].into() })
    }

    /// Weights from a file, whose checksum is verified.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, DamagedTable> {
        let has_stated_size = stored_bytes(&bytes)? == bytes.len();
        let buckets = bytes.split_off(HEADER_BYTES);
        let is_whole = has_stated_size && bytes[MAGIC.len()..][..8] == xxh3_64(&buckets).to_le_bytes();
        is_whole.then(|| Self { buckets: buckets.into() }).ok_or(DamagedTable)
    }

    /// By how much a clue raises the log10 odds of an option.
    #[inline]
    pub fn get(&self, key: SourceKey) -> f32 {
        let buckets = self.buckets.as_chunks::<BUCKET_BYTES>().0;
        let (weights, wanted) = (buckets[key.home(buckets.len())].as_chunks().0, fingerprint(key));
        // With no branch on what is read, the cache misses of a word's many clues overlap.
        let pick = |steps, &[low, high, own]: &[u8; WEIGHT_BYTES]| {
            select_unpredictable([low, high] == wanted, own, steps)
        };
        STEP * f32::from(weights.iter().rev().fold(0, pick) as i8)
    }
}

/// How many bytes the weights at the start of a file take.
pub(super) fn stored_bytes(bytes: &[u8]) -> Result<usize, DamagedTable> {
    let buckets = bytes.strip_prefix(MAGIC).and_then(|rest| rest.get(8..)?.first_chunk());
    let end = buckets.map(|count| HEADER_BYTES + BUCKET_BYTES * u32::from_le_bytes(*count) as usize);
    end.filter(|&end| end > HEADER_BYTES && end <= bytes.len()).ok_or(DamagedTable)
}

/// Never zero, which marks an empty place.
fn fingerprint(key: SourceKey) -> [u8; 2] {
    ((key.fingerprint() >> 16) as u16).max(1).to_le_bytes()
}

/// The binary form. A weight whose bucket is full is left out, so the most useful go first.
pub fn to_binary(weights: &[(SourceKey, f32)]) -> Vec<u8> {
    let mut buckets = vec![[[0; WEIGHT_BYTES]; BUCKET_WEIGHTS]; weights.len() / BUCKET_WEIGHTS + 1];
    let count = buckets.len();
    for &(key, weight) in weights {
        let [low, high] = fingerprint(key);
        if let Some(free) = buckets[key.home(count)].iter_mut().find(|place| place[..2] == [0, 0]) {
            *free = [low, high, (weight / STEP).round() as i8 as u8];
        }
    }
    let buckets = buckets.as_flattened().as_flattened();
    [MAGIC, &xxh3_64(buckets).to_le_bytes()[..], &(count as u32).to_le_bytes(), buckets].concat()
}
