//! Writing a table of learned options.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    MAGIC, MAX_RECORD_BYTES, OptionStatistics, SLOT_BYTES, STEP, SourceKey, SourceStatistics,
    UNCONFIRMED_LIMIT,
};

/// One source and its translations, ready to be stored.
#[derive(Clone, Debug, Default)]
pub struct NewRecord<'a> {
    pub key: SourceKey,
    pub source: SourceStatistics,
    pub options: Vec<(Vec<&'a str>, OptionStatistics)>,
}

/// The binary form, after the last records have been dropped to make it fit.
pub fn to_binary_within(records: &mut Vec<NewRecord>, max_bytes: usize) -> Vec<u8> {
    loop {
        let bytes = to_binary(records);
        if bytes.len() <= max_bytes || records.is_empty() {
            return bytes;
        }
        records.truncate((records.len() as f64 * 0.99 * max_bytes as f64 / bytes.len() as f64) as usize);
    }
}

/// The binary form. Records that would lie past [`MAX_RECORD_BYTES`] are left out, so the best go first.
pub fn to_binary(records: &[NewRecord]) -> Vec<u8> {
    let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
    records
        .iter()
        .flat_map(|record| &record.options)
        .flat_map(|(words, _)| words)
        .for_each(|word| *uses.entry(word).or_default() += 1);
    // Common words get the short numbers.
    let mut words: Vec<&str> = uses.keys().copied().collect();
    words.sort_by_key(|word| (std::cmp::Reverse(uses[word]), *word));
    let numbers: FxHashMap<&str, u32> = words.iter().copied().zip(0..).collect();

    let slot_count = records.len() * 4 / 3 + 1;
    let (mut slots, mut stored) = (vec![[0; SLOT_BYTES]; slot_count], Vec::new());
    for NewRecord { key, source, options } in records {
        let free = key.slots(slot_count).find(|&slot| slots[slot] == [0; SLOT_BYTES]);
        let Some(slot) = free.filter(|_| stored.len() < MAX_RECORD_BYTES) else { break };
        slots[slot][..4].copy_from_slice(&key.fingerprint().to_le_bytes());
        slots[slot][4..].copy_from_slice(&stored.len().to_le_bytes()[..3]);
        write_count(&mut stored, options.len() as u32);
        write_count(&mut stored, source.count);
        write_logs(
            &mut stored,
            [(source.weight / source.count as f32).log10(), source.swap_costs[0], source.swap_costs[1]],
        );
        stored.extend([source.home.corpus, (source.home.share * 255.0).round() as u8]);
        for (words, statistics) in options {
            write_count(&mut stored, statistics.count);
            write_count(&mut stored, words.len() as u32 * UNCONFIRMED_LIMIT + statistics.unconfirmed);
            write_logs(
                &mut stored,
                [
                    statistics.forward,
                    statistics.backward,
                    statistics.lexical_forward,
                    statistics.lexical_backward,
                ],
            );
            words.iter().for_each(|word| write_count(&mut stored, numbers[word]));
        }
    }
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    let field = |value: usize| (value as u32).to_le_bytes();
    let mut body: Vec<u8> = [slot_count, stored.len(), words.len()].into_iter().flat_map(field).collect();
    body.extend(slots.into_iter().flatten().chain(stored).chain([0].into_iter().chain(ends).flat_map(field)));
    body.extend(words.iter().flat_map(|word| word.bytes()));
    [MAGIC, &xxh3_64(&body).to_le_bytes()[..], &body].concat()
}

fn write_count(bytes: &mut Vec<u8>, mut count: u32) {
    while count >= 0x80 {
        bytes.push(count as u8 | 0x80);
        count >>= 7;
    }
    bytes.push(count as u8);
}

fn write_logs<const N: usize>(bytes: &mut Vec<u8>, logs: [f32; N]) {
    bytes.extend(logs.map(|log| (-log / STEP).round() as u8));
}
