//! The binary form: a header, then one table an order. `docs/language-model.md` describes it.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use super::table::{Levels, Table, TableHeader};
use super::{Defect, MAX_ORDER, Precision};
use crate::formats::arpa::{self, BackoffModel, Ngram};

pub const MAGIC: [u8; 8] = *b"TarjumLM";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// Covers everything after itself.
    checksum: u64,
    version: u32,
    order: u16,
    quantised: u16,
    tables: [TableHeader; MAX_ORDER],
}

impl Header {
    fn new(entries: &[usize], precision: Precision) -> Self {
        let (order, quantised) = (entries.len() as u16, (precision == Precision::Quantised).into());
        let mut header = Self { magic: MAGIC, version: VERSION, order, quantised, ..Self::default() };
        header.tables.iter_mut().zip(entries).for_each(|(table, &entries)| table.entries = entries as u32);
        header
    }

    fn lay_out(&self) -> Vec<Table> {
        let precision = if self.quantised == 0 { Precision::Exact } else { Precision::Quantised };
        let mut tables = Vec::new();
        for (length, &header) in (1..=self.order.into()).zip(&self.tables) {
            tables.push(Table::new(header, precision, length, self.order.into(), end_byte(&tables)));
        }
        tables
    }
}

fn end_byte(tables: &[Table]) -> usize {
    tables.last().map_or(size_of::<Header>(), Table::end_byte)
}

fn checksum(bytes: &[u8]) -> u64 {
    xxh3_64(&bytes[std::mem::offset_of!(Header, version)..])
}

/// The size in bytes of a binary model with this many n-grams of each order.
pub fn binary_size(entries: &[usize], precision: Precision) -> usize {
    end_byte(&Header::new(entries, precision).lay_out())
}

/// About what one more n-gram of each order would add to such a model.
pub fn bits_per_entry(entries: &[usize], precision: Precision) -> Vec<usize> {
    Header::new(entries, precision).lay_out().iter().map(Table::bits_per_entry).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Checksum {
    Verify,
    Skip,
}

/// Finds the tables of a binary model: at least one, and at most [`MAX_ORDER`].
pub fn tables(bytes: &[u8], check: Checksum) -> Result<Vec<Table>, Defect> {
    if !bytes.starts_with(&MAGIC) {
        return Err(Defect::Foreign);
    }
    let header: Header =
        bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or(Defect::Damaged)?);
    if header.version != VERSION {
        return Err(Defect::Version(header.version));
    }
    let tables = header.lay_out();
    let intact = (1..=MAX_ORDER).contains(&header.order.into())
        && end_byte(&tables) == bytes.len()
        && (check == Checksum::Skip || header.checksum == checksum(bytes));
    if intact { Ok(tables) } else { Err(Defect::Damaged) }
}

/// The binary form of a model. The same model always gives the same bytes.
pub fn to_binary(model: &BackoffModel, precision: Precision) -> Vec<u8> {
    let entries: Vec<_> = model.ngrams.iter().map(Vec::len).collect();
    let mut header = Header::new(&entries, precision);
    let tables = header.lay_out();
    let mut bytes = vec![0; end_byte(&tables)];
    let (mut word_slots, mut context_slots) = (Vec::new(), Vec::new());

    for (level, (mut table, ngrams)) in tables.into_iter().zip(&model.ngrams).enumerate() {
        let hashes = place(&mut table, &mut bytes, ngrams, |table, ngram| match level {
            0 => table.hash_word(&model.words[ngram.word as usize]),
            _ => table.hash_ngram(context_slots[ngram.context as usize], word_slots[ngram.word as usize]),
        });
        let mut slots: Vec<_> = hashes.iter().map(|&hash| table.slot(&bytes, hash)).collect();
        if level == 0 {
            // Slot zero is kept free for the word that every failed look-up stands for.
            slots[arpa::UNKNOWN as usize] = 0;
            word_slots.clone_from(&slots);
        }

        let live = live_contexts(ngrams, model.ngrams.get(level + 1));
        let backoff = |index: usize| live[index].then_some(ngrams[index].backoff);
        if precision == Precision::Quantised {
            table.header.probabilities = Levels::spanning(ngrams.iter().map(|ngram| ngram.log10));
            table.header.backoffs = Levels::spanning((0..ngrams.len()).filter_map(backoff));
        }
        for (index, ngram) in ngrams.iter().enumerate() {
            table.write_slot(&mut bytes, slots[index], hashes[index], ngram.log10, backoff(index));
        }
        header.tables[level] = table.header;
        context_slots = slots;
    }

    bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    header.checksum = checksum(&bytes);
    bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    bytes
}

/// Settles the table's seed and pilots, and returns each n-gram's hash. Nearly every seed works.
fn place(
    table: &mut Table,
    bytes: &mut [u8],
    ngrams: &[Ngram],
    hash: impl Fn(&Table, &Ngram) -> u64,
) -> Vec<u64> {
    loop {
        table.header.seed = table.header.seed.wrapping_add(0x9e37_79b9);
        let hashes: Vec<_> = ngrams.iter().map(|ngram| hash(table, ngram)).collect();
        if let Some(pilots) = table.hash.find_pilots(&hashes) {
            table.write_pilots(bytes, &pilots);
            return hashes;
        }
    }
}

/// Which n-grams can change the score of a later word, and so belong in a state.
fn live_contexts(ngrams: &[Ngram], longer: Option<&Vec<Ngram>>) -> Vec<bool> {
    let Some(longer) = longer else { return vec![false; ngrams.len()] };
    let mut live: Vec<_> = ngrams.iter().map(|ngram| ngram.backoff != 0.0).collect();
    longer.iter().for_each(|ngram| live[ngram.context as usize] = true);
    live
}
