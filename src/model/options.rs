//! Translations learned from parallel text: phrases, and lemmas that inflect. Read in place.
//!
//! The file is a header, a hash table of fingerprints and offsets, the records that those point to, and the
//! target words that records name by number. It holds strings and never lexicon ids, so it survives edits.

mod write;

use std::borrow::Cow;

pub use write::{NewRecord, to_binary, to_binary_within};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The most source tokens in a phrase.
pub const MAX_PHRASE_TOKENS: usize = 5;

const MAGIC: &[u8; 8] = b"TRJMOPT1";
const HEADER_BYTES: usize = MAGIC.len() + 8 + 3 * 4;
const SLOT_BYTES: usize = 7;
/// Records are found by 24-bit offsets.
pub const MAX_RECORD_BYTES: usize = 1 << 24;
/// An option's two small counts share a byte.
const UNCONFIRMED_LIMIT: u32 = MAX_PHRASE_TOKENS as u32 + 1;
/// Log10 probabilities are stored in a byte, in steps of this.
const STEP: f32 = 1.0 / 32.0;

#[derive(Debug, thiserror::Error)]
#[error("the table of learned options is damaged; copy it again, or rebuild it with `tarjuma train`")]
pub struct DamagedTable;

/// The source side of an option. A phrase's key grows a token at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceKey(u64);

impl SourceKey {
    /// One token, in its loose spelling.
    pub fn token(loose: &str) -> Self {
        Self(xxh3_64(loose.as_bytes()))
    }

    pub fn then(self, next: Self) -> Self {
        Self(xxh3_64_with_seed(&next.0.to_le_bytes(), self.0))
    }

    pub fn lemma(lemma: &str, pos: &str) -> Self {
        Self(xxh3_64_with_seed(lemma.as_bytes(), xxh3_64(pos.as_bytes())))
    }

    /// Another key for each number.
    #[inline]
    pub fn variant(self, number: usize) -> Self {
        Self(self.0.wrapping_add((number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// Like [`then`](Self::then), for where millions are needed.
    #[inline]
    pub fn mixed(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0 | 1);
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// Never zero, which marks an empty slot.
    pub(super) fn fingerprint(self) -> u32 {
        (self.0 >> 32) as u32 | 1
    }

    /// Its place among `count`.
    #[inline]
    pub(super) fn home(self, count: usize) -> usize {
        (((self.0 & 0xffff_ffff) * count as u64) >> 32) as usize
    }

    fn slots(self, count: usize) -> impl Iterator<Item = usize> {
        let home = self.home(count);
        (home..count).chain(0..home)
    }
}

/// What the corpus says of a source phrase or lemma.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SourceStatistics {
    /// How often it was seen, with each corpus weighted.
    pub weight: f32,
    pub count: u32,
    /// The log10 odds against its changing places with the phrase before it, and with the one after.
    pub swap_costs: [f32; 2],
    pub home: Home,
}

/// The corpus in which a source is commonest, for its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Home {
    pub corpus: u8,
    /// From 0 to 1: how much of the source's use is there, less for a corpus of varied text.
    pub share: f32,
}

/// What the corpus says of one translation. The probabilities are log10.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OptionStatistics {
    pub count: u32,
    pub forward: f32,
    pub backward: f32,
    pub lexical_forward: f32,
    pub lexical_backward: f32,
    /// How many content words it translates otherwise than the dictionary would.
    pub unconfirmed: u32,
}

pub struct OptionTable {
    bytes: Cow<'static, [u8]>,
    slots: usize,
    words: usize,
    records_bytes: usize,
}

/// One source's translations.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    table: &'a OptionTable,
    /// From its first option on.
    rest: &'a [u8],
    options: u32,
    pub source: SourceStatistics,
}

#[derive(Clone, Copy)]
pub struct LearnedOption<'a> {
    table: &'a OptionTable,
    /// From its first word on.
    rest: &'a [u8],
    words: u32,
    pub statistics: OptionStatistics,
    pub source: SourceStatistics,
}

impl OptionTable {
    /// An embedded table. Only its header is looked at.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, DamagedTable> {
        Self::new(bytes.into())
    }

    /// A table from a file, whose checksum is verified.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, DamagedTable> {
        let (stored, body) =
            bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or(DamagedTable)?;
        if u64::from_le_bytes(*stored) == xxh3_64(body) { Self::new(bytes.into()) } else { Err(DamagedTable) }
    }

    fn new(bytes: Cow<'static, [u8]>) -> Result<Self, DamagedTable> {
        let field = |index: usize| number::<4>(&bytes, MAGIC.len() + 8 + 4 * index).ok_or(DamagedTable);
        let (slots, records_bytes, words) = (field(0)?, field(1)?, field(2)?);
        let table = Self { slots, records_bytes, words, bytes };
        (table.bytes.starts_with(MAGIC) && table.texts_byte() <= table.bytes.len())
            .then_some(table)
            .ok_or(DamagedTable)
    }

    fn records_byte(&self) -> usize {
        HEADER_BYTES + SLOT_BYTES * self.slots
    }

    fn word_ends_byte(&self) -> usize {
        self.records_byte() + self.records_bytes
    }

    fn texts_byte(&self) -> usize {
        self.word_ends_byte() + 4 * (self.words + 1)
    }

    #[inline]
    pub fn get(&self, key: SourceKey) -> Option<Record<'_>> {
        let fingerprints = key.slots(self.slots).map(|slot| HEADER_BYTES + SLOT_BYTES * slot);
        let mut occupied = fingerprints
            .map_while(|byte| Some((byte, number::<4>(&self.bytes, byte).filter(|&own| own != 0)?)));
        let (byte, _) = occupied.find(|&(_, own)| own == key.fingerprint() as usize)?;
        let mut rest = self.bytes.get(self.records_byte() + number::<3>(&self.bytes, byte + 4)?..)?;
        let (options, count) = (read_count(&mut rest)?, read_count(&mut rest)?);
        let [weight, before, after] = read_logs(&mut rest)?;
        let &[corpus, share] = rest.split_off(..2)?.first_chunk()?;
        let home = Home { corpus, share: f32::from(share) / 255.0 };
        let source = SourceStatistics {
            home,
            count,
            weight: count as f32 * 10_f32.powf(weight),
            swap_costs: [before, after],
        };
        Some(Record { table: self, rest, options, source })
    }

    fn word(&self, number_of_word: u32) -> Option<&str> {
        let end = |index: usize| {
            Some(self.texts_byte() + number::<4>(&self.bytes, self.word_ends_byte() + 4 * index)?)
        };
        str::from_utf8(self.bytes.get(end(number_of_word as usize)?..end(number_of_word as usize + 1)?)?).ok()
    }
}

impl<'a> Record<'a> {
    /// The likeliest first.
    pub fn options(self) -> impl Iterator<Item = LearnedOption<'a>> {
        let Self { table, mut rest, options, source } = self;
        (0..options).map_while(move |_| {
            let (count, sizes) = (read_count(&mut rest)?, read_count(&mut rest)?);
            let (words, unconfirmed) = (sizes / UNCONFIRMED_LIMIT, sizes % UNCONFIRMED_LIMIT);
            let [forward, backward, lexical_forward, lexical_backward] = read_logs(&mut rest)?;
            let statistics =
                OptionStatistics { count, unconfirmed, forward, backward, lexical_forward, lexical_backward };
            let option = LearnedOption { table, rest, words, statistics, source };
            (0..words).try_for_each(|_| read_count(&mut rest).map(drop)).map(|()| option)
        })
    }
}

impl<'a> LearnedOption<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let Self { table, mut rest, words, .. } = *self;
        (0..words).map_while(move |_| table.word(read_count(&mut rest)?))
    }

    /// Each of its words that is one of `marks`, and each run of words between them, as an option of its own.
    pub fn split_at_marks(&self, marks: &[&str]) -> Vec<Self> {
        let (mut pieces, mut rest, mut is_in_run) = (Vec::<Self>::new(), self.rest, false);
        for word in self.words() {
            let is_mark = marks.contains(&word);
            match pieces.last_mut().filter(|_| is_in_run && !is_mark) {
                Some(run) => run.words += 1,
                None => pieces.push(Self { rest, words: 1, ..*self }),
            }
            is_in_run = !is_mark;
            read_count(&mut rest);
        }
        pieces
    }

    /// With its count, but no probabilities.
    pub fn unscored(self) -> Self {
        Self { statistics: OptionStatistics { count: self.statistics.count, ..Default::default() }, ..self }
    }

    /// Whether it is a likelier option of the same source with more words at an edge.
    pub fn pads(&self, other: &Self) -> bool {
        let is_inside =
            |own: Vec<&str>, other: Vec<&str>| own.windows(other.len().max(1)).any(|words| words == other);
        self.words > other.words
            && other.statistics.forward >= self.statistics.forward
            && is_inside(self.words().collect(), other.words().collect())
    }

    pub fn text(&self) -> String {
        self.words().collect::<Vec<_>>().join(" ")
    }

    /// Tells it from every other option while its table lives.
    pub fn address(&self) -> usize {
        self.rest.as_ptr().addr()
    }
}

impl std::fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.options().map(|option| option.text())).finish()
    }
}

impl std::fmt::Debug for LearnedOption<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text())
    }
}

#[inline]
fn number<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    Some(
        bytes
            .get(at..)?
            .first_chunk::<BYTES>()?
            .iter()
            .rev()
            .fold(0, |high, &byte| high << 8 | usize::from(byte)),
    )
}

/// LEB128.
fn read_count(rest: &mut &[u8]) -> Option<u32> {
    let length = rest.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    Some(rest.split_off(..length)?.iter().rev().fold(0, |high, byte| high << 7 | u32::from(byte & 0x7f)))
}

fn read_logs<const N: usize>(rest: &mut &[u8]) -> Option<[f32; N]> {
    Some(rest.split_off(..N)?.first_chunk()?.map(|steps| -STEP * f32::from(steps)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn table(phrases: &std::collections::BTreeMap<String, (Vec<String>, u32)>) -> Vec<u8> {
        let records = phrases.iter().map(|(source, (words, count))| NewRecord {
            key: SourceKey::token(source),
            source: SourceStatistics { count: *count, weight: *count as f32, ..Default::default() },
            options: vec![(
                words.iter().map(String::as_str).collect(),
                OptionStatistics { count: *count, forward: -0.5, ..Default::default() },
            )],
        });
        to_binary(&records.collect::<Vec<_>>())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_stored_is_found_and_damage_is_refused(
            phrases in prop::collection::btree_map("[a-d]{1,4}", (prop::collection::vec("\\PC{1,5}", 1..4), 1..100_000_u32), 0..60),
            damaged in any::<prop::sample::Index>(),
        ) {
            let mut bytes = table(&phrases);
            let read = OptionTable::from_bytes(bytes.clone()).unwrap();
            for (source, (words, count)) in &phrases {
                let option = read.get(SourceKey::token(source)).unwrap().options().next().unwrap();
                prop_assert_eq!((option.text(), option.statistics.count, option.statistics.forward), (words.join(" "), *count, -0.5));
            }
            prop_assert!(read.get(SourceKey::token("absent")).is_none());
            let byte = damaged.index(bytes.len());
            bytes[byte] ^= 0x10;
            prop_assert!(OptionTable::from_bytes(bytes).is_err());
        }
    }
}
