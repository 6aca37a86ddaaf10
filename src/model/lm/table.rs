//! The n-grams of one order: pilots, then bit-packed slots of fingerprint, probability and back-off.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Precision;
use super::perfect_hash::{Density, PerfectHash, Pilot};

const QUANTISED_BITS: usize = 8;
const TOP_CODE: f32 = ((1 << QUANTISED_BITS) - 1) as f32;
/// Fields are read eight bytes at a time, which may run past the last slot.
const PADDING_BYTES: usize = 8;
/// The back-off code of an n-gram that cannot change the score of any later word.
const DEAD_END: u32 = 0;

/// Evenly spaced levels for quantised weights. Code zero is kept for [`DEAD_END`].
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Levels {
    origin: f32,
    step: f32,
}

impl Levels {
    pub fn spanning(values: impl Iterator<Item = f32>) -> Self {
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        let step = (high - low) / (TOP_CODE - 1.0);
        Self { origin: low - step, step }
    }
}

/// What a file records of a table. The rest of its layout follows from this.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct TableHeader {
    pub entries: u32,
    pub seed: u32,
    pub probabilities: Levels,
    pub backoffs: Levels,
}

/// Where a table lies in a model's bytes. No method reads outside them, whatever they hold.
#[derive(Clone, Copy)]
pub struct Table {
    pub header: TableHeader,
    pub hash: PerfectHash,
    precision: Precision,
    pilots_byte: usize,
    slots_byte: usize,
    fingerprint_bits: usize,
    weight_bits: usize,
    slot_bits: usize,
}

impl Table {
    /// Lays out the table of n-grams of this length, in a model of this order, from `start_byte` on.
    pub fn new(
        header: TableHeader,
        precision: Precision,
        length: usize,
        order: usize,
        start_byte: usize,
    ) -> Self {
        let (fingerprint_bits, weight_bits, density) = match precision {
            Precision::Exact => (32, 32, Density { keys_per_bucket: 3, keys_per_spare_slot: 6 }),
            Precision::Quantised => (
                if length == 1 { 22 } else { 13 },
                QUANTISED_BITS,
                Density { keys_per_bucket: 6, keys_per_spare_slot: 100 },
            ),
        };
        let hash = PerfectHash::sized_for(header.entries as usize, density);
        Self {
            header,
            hash,
            precision,
            pilots_byte: start_byte,
            slots_byte: start_byte + hash.buckets * size_of::<Pilot>(),
            fingerprint_bits,
            weight_bits,
            slot_bits: fingerprint_bits + weight_bits * if length < order { 2 } else { 1 },
        }
    }

    pub fn end_byte(&self) -> usize {
        self.slots_byte + (self.hash.slots * self.slot_bits).div_ceil(8) + PADDING_BYTES
    }

    /// What one more entry would add to the file.
    pub fn bits_per_entry(&self) -> usize {
        self.slot_bits + self.hash.buckets * Pilot::BITS as usize / self.hash.slots
    }

    #[inline]
    pub fn hash_word(&self, word: &str) -> u64 {
        xxh3_64_with_seed(word.as_bytes(), self.header.seed.into())
    }

    /// An n-gram is keyed on the slots of its context and last word. No two keys share a hash.
    #[inline]
    pub fn hash_ngram(&self, context: u32, word: u32) -> u64 {
        let key = (u64::from(context) << 32 | u64::from(word ^ self.header.seed))
            .wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (key ^ key >> 32).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 32
    }

    /// Where a slot's first and last bytes lie.
    #[inline]
    pub fn slot_ends(&self, slot: u32) -> [usize; 2] {
        let bit = slot as usize * self.slot_bits;
        [bit, bit + self.slot_bits - 1].map(|bit| self.slots_byte + bit / 8)
    }

    #[inline]
    pub fn pilot_byte(&self, hash: u64) -> usize {
        self.pilots_byte + self.hash.bucket(hash) * size_of::<Pilot>()
    }

    /// The only slot that could hold this hash.
    #[inline]
    pub fn slot(&self, bytes: &[u8], hash: u64) -> u32 {
        self.hash.slot(hash, Pilot::from_le_bytes(read(bytes, self.pilot_byte(hash)))) as u32
    }

    #[inline]
    pub fn holds(&self, bytes: &[u8], slot: u32, hash: u64) -> bool {
        self.field(bytes, slot, 0, self.fingerprint_bits) == self.fingerprint(hash)
    }

    #[inline]
    pub fn find(&self, bytes: &[u8], hash: u64) -> Option<u32> {
        Some(self.slot(bytes, hash)).filter(|&slot| self.holds(bytes, slot, hash))
    }

    #[inline]
    pub fn log10(&self, bytes: &[u8], slot: u32) -> f32 {
        self.decode(
            self.field(bytes, slot, self.fingerprint_bits, self.weight_bits),
            self.header.probabilities,
        )
    }

    /// `None` if the n-gram is a dead end. The highest order has no back-off weights to ask for.
    #[inline]
    pub fn backoff(&self, bytes: &[u8], slot: u32) -> Option<f32> {
        let code = self.field(bytes, slot, self.fingerprint_bits + self.weight_bits, self.weight_bits);
        (code != DEAD_END).then(|| self.decode(code, self.header.backoffs))
    }

    pub fn write_pilots(&self, bytes: &mut [u8], pilots: &[Pilot]) {
        for (place, pilot) in bytes[self.pilots_byte..].as_chunks_mut().0.iter_mut().zip(pilots) {
            *place = pilot.to_le_bytes();
        }
    }

    /// Fills a slot that is still all zeros.
    #[inline]
    pub fn write_slot(&self, bytes: &mut [u8], slot: u32, hash: u64, log10: f32, backoff: Option<f32>) {
        let weights = u64::from(self.encode(log10, self.header.probabilities)) << self.fingerprint_bits;
        self.write_field(bytes, slot, 0, u64::from(self.fingerprint(hash)) | weights);
        if let Some(backoff) = backoff {
            let code = self.encode(backoff, self.header.backoffs);
            self.write_field(bytes, slot, self.fingerprint_bits + self.weight_bits, code.into());
        }
    }

    /// Never zero, which marks an empty slot.
    #[inline]
    fn fingerprint(&self, hash: u64) -> u32 {
        low_bits(hash, self.fingerprint_bits).max(1)
    }

    #[inline]
    fn encode(&self, value: f32, levels: Levels) -> u32 {
        match self.precision {
            // Negative zero tells a weight of zero from a dead end.
            Precision::Exact => if value == 0.0 { -0.0 } else { value }.to_bits(),
            Precision::Quantised => (((value - levels.origin) / levels.step).round() as u8).max(1).into(),
        }
    }

    #[inline]
    fn decode(&self, code: u32, levels: Levels) -> f32 {
        match self.precision {
            Precision::Exact => f32::from_bits(code),
            Precision::Quantised => levels.origin + levels.step * code as f32,
        }
    }

    #[inline]
    fn field(&self, bytes: &[u8], slot: u32, offset_bits: usize, width_bits: usize) -> u32 {
        let bit = slot as usize * self.slot_bits + offset_bits;
        low_bits(u64::from_le_bytes(read(bytes, self.slots_byte + bit / 8)) >> (bit % 8), width_bits)
    }

    #[inline]
    fn write_field(&self, bytes: &mut [u8], slot: u32, offset_bits: usize, value: u64) {
        let bit = slot as usize * self.slot_bits + offset_bits;
        let at = self.slots_byte + bit / 8;
        let merged = u64::from_le_bytes(read(bytes, at)) | value << (bit % 8);
        bytes[at..at + 8].copy_from_slice(&merged.to_le_bytes());
    }
}

#[inline]
fn read<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes.get(at..at + N).and_then(|found| found.try_into().ok()).unwrap_or([0; N])
}

#[inline]
fn low_bits(value: u64, bits: usize) -> u32 {
    (value & ((1 << bits) - 1)) as u32
}
