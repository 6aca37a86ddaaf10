//! A perfect hash function in the manner of PTHash (Pibiri and Trani, 2021).
//!
//! Keys fall into small buckets. Each bucket stores a pilot: the first number that, mixed with
//! its keys' hashes, sends them all to free slots. A look-up reads one pilot and one slot.

use std::cmp::Reverse;

pub type Pilot = u16;

/// How tightly keys are packed. Tighter is smaller, and slower to build.
#[derive(Clone, Copy)]
pub struct Density {
    pub keys_per_bucket: usize,
    pub keys_per_spare_slot: usize,
}

#[derive(Clone, Copy, Default)]
pub struct PerfectHash {
    pub buckets: usize,
    pub slots: usize,
}

impl PerfectHash {
    pub fn sized_for(keys: usize, density: Density) -> Self {
        Self {
            buckets: keys / density.keys_per_bucket + 4,
            slots: keys + keys / density.keys_per_spare_slot + 8,
        }
    }

    /// Squaring skews the buckets, so most keys are placed early, while slots are plentiful.
    #[inline]
    pub fn bucket(self, hash: u64) -> usize {
        let high = hash >> 32;
        scale(high * high, self.buckets)
    }

    #[inline]
    pub fn slot(self, hash: u64, pilot: Pilot) -> usize {
        let piloted = hash ^ u64::from(pilot).wrapping_mul(0x517c_c1b7_2722_0a95);
        scale(piloted.wrapping_mul(0x9e37_79b9_7f4a_7c15), self.slots)
    }

    /// Pilots that give each hash its own slot, never slot zero. `None` asks for other hashes.
    pub fn find_pilots(self, hashes: &[u64]) -> Option<Vec<Pilot>> {
        let mut starts = vec![0u32; self.buckets + 1];
        hashes.iter().for_each(|&hash| starts[self.bucket(hash)] += 1);
        let mut largest_first: Vec<_> =
            (0..self.buckets).map(|at| (Reverse(starts[at]), at as u32)).collect();
        largest_first.sort_by_key(|&(size, _)| size);

        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut bucketed = vec![0; hashes.len()];
        for &hash in hashes {
            let start = &mut starts[self.bucket(hash)];
            *start -= 1;
            bucketed[*start as usize] = hash;
        }

        let mut taken = SlotSet(vec![0; self.slots.div_ceil(64)]);
        taken.toggle(0);
        let mut pilots = vec![0; self.buckets];
        for (Reverse(size), bucket) in largest_first {
            let members = &bucketed[starts[bucket as usize] as usize..][..size as usize];
            pilots[bucket as usize] =
                (0..=Pilot::MAX).find(|&pilot| self.claim(members, pilot, &mut taken))?;
        }
        Some(pilots)
    }

    /// Takes the slots that this pilot gives these hashes, all or none.
    #[inline]
    fn claim(self, hashes: &[u64], pilot: Pilot, taken: &mut SlotSet) -> bool {
        // Most pilots fail. Testing a few keys with no early exit spares mispredicted branches.
        let is_taken = |&hash: &u64| taken.contains(self.slot(hash, pilot));
        if hashes.chunks(4).any(|few| few.iter().fold(false, |clash, hash| clash | is_taken(hash))) {
            return false;
        }
        for (placed, &hash) in hashes.iter().enumerate() {
            let slot = self.slot(hash, pilot);
            if taken.contains(slot) {
                hashes[..placed].iter().for_each(|&hash| taken.toggle(self.slot(hash, pilot)));
                return false;
            }
            taken.toggle(slot);
        }
        true
    }
}

/// Maps a uniform number into `0..range` without dividing.
#[inline]
fn scale(uniform: u64, range: usize) -> usize {
    ((u128::from(uniform) * range as u128) >> 64) as usize
}

struct SlotSet(Vec<u64>);

impl SlotSet {
    #[inline]
    fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline]
    fn toggle(&mut self, slot: usize) {
        self.0[slot / 64] ^= 1 << (slot % 64);
    }
}
