//! Learning a character-level transducer from word pairs. See `docs/transducer.md`.

mod chance;
mod chunks;
#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::chunks::{ChunkModel, Example, Spelling};
use super::lm::{self, Corpus, EstimateError};
use super::progress::{Cancelled, Progress};
use crate::model::transducer::{MAX_WORD_LETTERS, chunk_table, letters_of};
use crate::text::Text;

/// No pair counts more often than this.
const MAX_WEIGHT: f32 = 16.0;
/// A chunk that is rarer than this among those of its letter is a slip, and would only slow the search.
const LEAST_CHUNK_SHARE: f32 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
pub struct WordPair {
    pub source: Text,
    pub target: Text,
    /// How many times the pair counts, up to 16. Usually 1.
    pub weight: f32,
}

impl WordPair {
    pub fn new(source: &str, target: &str) -> Self {
        Self { source: source.into(), target: target.into(), weight: 1.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// How many chunks, the current one included, a choice depends on.
    pub order: usize,
    pub max_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { order: 6, max_bytes: 950_000 }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(
        "none of the word pairs looks like a transliteration; give pairs that spell one word in two ways"
    )]
    NoPairs,
    #[error(transparent)]
    Estimate(#[from] EstimateError),
}

/// The bytes that [`Transducer`](crate::model::transducer::Transducer) reads. Names of several words
/// are taken word by word. Pairs that are not transliterations are left out.
pub fn train(pairs: &[WordPair], options: &Options, progress: &Progress) -> Result<Vec<u8>, TrainError> {
    progress.step("Learning spellings");
    let examples: Vec<_> = pairs.iter().flat_map(examples_of).collect();
    let model = ChunkModel::estimate(&examples, progress)?;
    let mut spellings: Vec<_> =
        examples.par_iter().filter_map(|example| Some((model.cut(example)?, example.weight))).collect();

    let (mut counts, mut letter_counts) = (FxHashMap::<_, f32>::default(), FxHashMap::<_, f32>::default());
    for (chunk, weight) in
        spellings.iter().flat_map(|(chunks, weight)| chunks.iter().map(move |c| (c, weight)))
    {
        *counts.entry(*chunk).or_default() += weight;
        *letter_counts.entry(chunk.letter).or_default() += weight;
    }
    let share_of = |chunk: &Spelling| counts[chunk] / letter_counts[&chunk.letter];
    spellings.retain(|(chunks, _)| chunks.iter().all(|chunk| share_of(chunk) >= LEAST_CHUNK_SHARE));

    // N-gram counts are whole numbers, so what is left of one weight is carried to the next.
    let (mut corpus, mut used, mut carried) = (Corpus::default(), FxHashMap::default(), 0.5);
    for (chunks, weight) in spellings {
        carried += weight;
        while carried >= 1.0 {
            carried -= 1.0;
            let mut line = String::new();
            for &chunk in &chunks {
                line.extend([
                    used.entry(chunk).or_insert_with(|| model.record(chunk, share_of(&chunk))).name(),
                    " ",
                ]);
            }
            corpus.add_line(&line);
        }
    }
    if used.is_empty() {
        return Err(TrainError::NoPairs);
    }
    progress.check()?;

    let mut used: Vec<_> = used.into_iter().collect();
    used.sort_by(|(a, _), (b, _)| counts[b].total_cmp(&counts[a]).then(a.cmp(b)));
    let mut bytes = chunk_table(used.into_iter().map(|(_, record)| record).collect());
    let budget = lm::Options::within(options.order, options.max_bytes.saturating_sub(bytes.len()));
    bytes.extend(lm::estimate(corpus, &lm::Options { min_word_count: Some(1), ..budget })?.to_binary());
    progress.advance(1, 1)?;
    Ok(bytes)
}

fn examples_of(pair: &WordPair) -> impl Iterator<Item = Example> {
    let [sources, targets] = [&pair.source, &pair.target].map(|text| text.split_whitespace());
    let is_usable = pair.weight > 0.0 && sources.clone().count() == targets.clone().count();
    let example = |(source, target)| Example {
        source: letters_of(source).collect(),
        target: letters_of(target).collect(),
        weight: pair.weight.min(MAX_WEIGHT),
    };
    let is_short = |example: &Example| example.source.len().max(example.target.len()) <= MAX_WORD_LETTERS;
    sources.zip(targets).filter(move |_| is_usable).map(example).filter(is_short)
}
