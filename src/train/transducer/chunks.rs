//! Which target letters each source letter is written as, by expectation maximisation.
//!
//! A pair is explained either chunk by chunk or as two unrelated words, and it teaches only as far as
//! the first explanation wins (the mixture of Sajjad, Fraser and Schmid 2012).

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::chance::Chance;
use crate::model::transducer::{Chunk, MAX_CHUNK_LETTERS};
use crate::train::progress::{Cancelled, Progress};

const ROUNDS: usize = 12;
/// So many first rounds trust every pair, since nothing yet tells them apart.
const TRUSTING_ROUNDS: usize = 2;
/// So many last rounds read every pair. Those before read a sample.
const FULL_ROUNDS: usize = 2;
const SAMPLE_PAIRS: usize = 20_000;
/// Work is shared out in batches of a fixed size, so that sums do not depend on the thread count.
const BATCH_PAIRS: usize = 4096;
/// Before anything is learned, how likely a chunk of each length is.
const LENGTH_PRIOR: [f64; MAX_CHUNK_LETTERS + 1] = [0.2, 0.7, 0.09, 0.009, 0.001];
/// How many chunks that prior counts for in each letter's distribution.
const PRIOR_CHUNKS: f64 = 1.0;
const LEAST_COUNT: f64 = 1e-3;
/// Taken from each count in the last rounds, so that no pair is explained by chunks that only it has.
const DISCOUNT: f64 = 1.0;
/// Some doubt is kept however clean the pairs seem.
const MAX_RELATED_SHARE: f64 = 0.9;

pub struct Example {
    pub source: Vec<char>,
    pub target: Vec<char>,
    pub weight: f32,
}

/// A source letter with the target letters that it is written as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spelling {
    pub letter: char,
    length: u8,
    target: [char; MAX_CHUNK_LETTERS],
}

impl Spelling {
    fn new(letter: char, letters: &[char]) -> Self {
        let target = std::array::from_fn(|at| letters.get(at).copied().unwrap_or_default());
        Self { letter, length: letters.len() as u8, target }
    }

    fn target(&self) -> &[char] {
        &self.target[..self.length.into()]
    }
}

/// Probabilities are held as odds: ratios to the probability of the same target letters by chance.
pub struct ChunkModel {
    chance: Chance,
    odds: FxHashMap<Spelling, f64>,
    /// For each source letter, the weight that is left for the prior.
    prior_shares: FxHashMap<char, f64>,
    /// The share of the pairs that are transliterations.
    related_share: f64,
}

#[derive(Default)]
struct Counts {
    spellings: FxHashMap<Spelling, f64>,
    related: f64,
    all: f64,
}

/// Spelling a source letter takes the target from one length to another.
struct Edge {
    from_node: usize,
    to_node: usize,
    spelling: Spelling,
    odds: f64,
}

impl ChunkModel {
    pub fn estimate(examples: &[Example], progress: &Progress) -> Result<Self, Cancelled> {
        let (odds, prior_shares) = Default::default();
        let mut model = Self {
            chance: Chance::of(examples.iter().map(|example| &example.target[..])),
            odds,
            prior_shares,
            related_share: 0.5,
        };
        for round in 0..ROUNDS {
            progress.advance(round, ROUNDS + 1)?;
            let is_full = round >= ROUNDS - FULL_ROUNDS;
            let stride = if is_full { 1 } else { examples.len() / SAMPLE_PAIRS + 1 };
            let count = |batch: &[Example]| {
                progress.check().map(|()| model.count(batch.iter().step_by(stride), round < TRUSTING_ROUNDS))
            };
            let batches = examples.par_chunks(BATCH_PAIRS * stride).map(count).collect::<Result<_, _>>()?;
            model.update(batches, if is_full { DISCOUNT } else { 0.0 });
        }
        Ok(model)
    }

    /// The likeliest chunks of a pair, unless it is likelier to be two unrelated words.
    pub fn cut(&self, example: &Example) -> Option<Vec<Spelling>> {
        let mut edges = Vec::new();
        let forward = self.lattice(example, &mut edges);
        if self.relatedness(example, *forward.last()?) < 0.5 {
            return None;
        }
        // Whole numbers tie exactly, so that a doubled letter is always cut the same way.
        let mut best: Vec<Option<(i64, &Edge)>> = vec![None; forward.len()];
        for edge in &edges {
            let score = best[edge.from_node].map_or(0, |(score, _)| score) + (edge.odds.ln() * 1e4) as i64;
            if best[edge.to_node].is_none_or(|(known, _)| score >= known) {
                best[edge.to_node] = Some((score, edge));
            }
        }
        let path = std::iter::successors(*best.last()?, |(_, edge)| best[edge.from_node]);
        let mut spellings: Vec<_> = path.map(|(_, edge)| edge.spelling).collect();
        spellings.reverse();
        Some(spellings)
    }

    /// A chunk as a model file holds it.
    pub fn record(&self, spelling: Spelling, share: f32) -> Chunk {
        let odds = self.odds(spelling, self.prior_share(spelling.letter));
        Chunk::new(spelling.letter, spelling.target(), odds.log10() as f32, share.log10())
    }

    fn prior_share(&self, letter: char) -> f64 {
        self.prior_shares.get(&letter).copied().unwrap_or(1.0)
    }

    fn odds(&self, spelling: Spelling, prior_share: f64) -> f64 {
        self.odds.get(&spelling).unwrap_or(&0.0) + prior_share * LENGTH_PRIOR[usize::from(spelling.length)]
    }

    /// The probability that a pair with these odds is a transliteration.
    fn relatedness(&self, example: &Example, odds: f64) -> f64 {
        let related = self.related_share * odds;
        related / (related + (1.0 - self.related_share) * self.chance.word_odds(&example.target))
    }

    /// Lists the edges in order of source letter, and returns the odds of reaching each node.
    fn lattice(&self, Example { source, target, .. }: &Example, edges: &mut Vec<Edge>) -> Vec<f64> {
        let width = target.len() + 1;
        let mut forward = vec![0.0; (source.len() + 1) * width];
        forward[0] = 1.0;
        edges.clear();
        for (position, &letter) in source.iter().enumerate() {
            let prior_share = self.prior_share(letter);
            let least_end = target.len().saturating_sub((source.len() - position - 1) * MAX_CHUNK_LETTERS);
            for start in 0..width.min(position * MAX_CHUNK_LETTERS + 1) {
                let from_node = position * width + start;
                if forward[from_node] == 0.0 {
                    continue;
                }
                for end in start.max(least_end)..width.min(start + MAX_CHUNK_LETTERS + 1) {
                    let spelling = Spelling::new(letter, &target[start..end]);
                    let (to_node, odds) = ((position + 1) * width + end, self.odds(spelling, prior_share));
                    forward[to_node] += forward[from_node] * odds;
                    edges.push(Edge { from_node, to_node, spelling, odds });
                }
            }
        }
        forward
    }

    fn count<'a>(&self, examples: impl Iterator<Item = &'a Example>, is_trusting: bool) -> Counts {
        let (mut counts, mut edges) = (Counts::default(), Vec::new());
        for example in examples {
            let forward = self.lattice(example, &mut edges);
            let odds = forward[forward.len() - 1];
            if !odds.is_normal() {
                continue;
            }
            let weight =
                f64::from(example.weight) * if is_trusting { 1.0 } else { self.relatedness(example, odds) };
            counts.all += f64::from(example.weight);
            counts.related += weight;
            let mut backward = vec![0.0; forward.len()];
            backward[forward.len() - 1] = weight / odds;
            for edge in edges.iter().rev() {
                let onward = edge.odds * backward[edge.to_node];
                backward[edge.from_node] += onward;
                if forward[edge.from_node] * onward >= LEAST_COUNT {
                    *counts.spellings.entry(edge.spelling).or_default() += forward[edge.from_node] * onward;
                }
            }
        }
        counts
    }

    fn update(&mut self, batches: Vec<Counts>, discount: f64) {
        let (mut sum, mut totals) = (Counts::default(), FxHashMap::default());
        for batch in batches {
            (sum.related, sum.all) = (sum.related + batch.related, sum.all + batch.all);
            for (spelling, count) in batch.spellings {
                *sum.spellings.entry(spelling).or_default() += count;
                *totals.entry(spelling.letter).or_insert(PRIOR_CHUNKS) += count;
            }
        }
        let odds =
            sum.spellings.into_iter().filter(|(_, count)| *count > discount).map(|(spelling, count)| {
                (
                    spelling,
                    (count - discount) / totals[&spelling.letter] / self.chance.letters(spelling.target()),
                )
            });
        self.odds = odds.collect();
        self.prior_shares =
            totals.into_iter().map(|(letter, total)| (letter, PRIOR_CHUNKS / total)).collect();
        self.related_share = ((sum.related + 1.0) / (sum.all + 2.0)).min(MAX_RELATED_SHARE);
    }
}
