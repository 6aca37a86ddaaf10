//! Learning options from aligned text: phrases, and pairs of lemmas.

mod aligned;
mod endings;
mod gaps;
mod lemmas;
mod lexical;
mod odds;
mod phrases;
mod revisions;
mod significance;
mod tagger;
mod usefulness;
mod vocabulary;

pub use self::aligned::{AlignedText, Aligner};
pub use self::endings::learn_endings;
pub use self::gaps::learn_gaps;
pub use self::revisions::learn_revisions;
pub use self::tagger::learn_tagger;
pub use self::usefulness::weigh_corpora;
use super::progress::{Cancelled, Progress};
use crate::grammar::Pair;
use crate::model::options::{self, NewRecord};
use crate::model::transducer::Transducer;

/// The most translations kept for one source.
const MAX_OPTIONS: usize = 6;

/// A source and its translations, with how much they deserve their space.
struct Learned<'a> {
    record: NewRecord<'a>,
    significance: f32,
}

pub struct LearnedTable {
    pub bytes: Vec<u8>,
    pub phrases: usize,
    pub lemmas: usize,
}

/// The table of options, in at most `max_bytes`. `weights` has a weight for each corpus of the text.
pub fn learn(
    pair: &Pair,
    transducer: Option<&Transducer>,
    text: &AlignedText,
    weights: &[f32],
    max_bytes: usize,
    progress: &Progress,
) -> Result<LearnedTable, Cancelled> {
    progress.step("Learning phrases and lemmas");
    let lemmas = lemmas::learn(pair, text, weights);
    let mut phrases = phrases::learn(pair, transducer, text, weights, progress)?;
    phrases.sort_by(|a, b| b.significance.total_cmp(&a.significance).then(a.record.key.cmp(&b.record.key)));
    let lemma_sources = lemmas.len();
    let mut records: Vec<_> = lemmas.into_iter().chain(phrases).map(|learned| learned.record).collect();
    progress.check()?;
    let bytes = options::to_binary_within(&mut records, max_bytes);
    let count = |records: &[NewRecord]| records.iter().map(|record| record.options.len()).sum();
    let (lemmas, phrases) = records.split_at(lemma_sources.min(records.len()));
    Ok(LearnedTable { bytes, phrases: count(phrases), lemmas: count(lemmas) })
}
