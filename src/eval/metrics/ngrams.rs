//! Counting the n-grams that a hypothesis shares with a reference.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Range, Sub, SubAssign};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tokens::{Symbol, Vocabulary};

/// Counts for each of `N` kinds of n-gram. Those of a corpus are the sum of those of its sentences.
///
/// They are narrow because a tuner keeps millions, and signed so that a difference is one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NgramStats<const N: usize> {
    pub hypothesis: [i32; N],
    pub reference: [i32; N],
    /// An n-gram matches at most as often as the reference has it.
    pub matched: [i32; N],
}

impl<const N: usize> NgramStats<N> {
    fn combine(self, other: Self, operation: impl Fn(i32, i32) -> i32) -> Self {
        let each = |left: [i32; N], right: [i32; N]| std::array::from_fn(|n| operation(left[n], right[n]));
        Self {
            hypothesis: each(self.hypothesis, other.hypothesis),
            reference: each(self.reference, other.reference),
            matched: each(self.matched, other.matched),
        }
    }
}

impl<const N: usize> Default for NgramStats<N> {
    fn default() -> Self {
        Self { hypothesis: [0; N], reference: [0; N], matched: [0; N] }
    }
}

impl<const N: usize> Add for NgramStats<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i32::add)
    }
}

impl<const N: usize> Sub for NgramStats<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i32::sub)
    }
}

impl<const N: usize> AddAssign for NgramStats<N> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> SubAssign for NgramStats<N> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const N: usize> Sum for NgramStats<N> {
    fn sum<I: Iterator<Item = Self>>(stats: I) -> Self {
        stats.fold(Self::default(), Self::add)
    }
}

/// How many n-grams of each order from 1 to `N` a sequence of this length has.
pub fn ngram_totals<const N: usize>(length: usize) -> [i32; N] {
    std::array::from_fn(|shorter_by| length.saturating_sub(shorter_by) as i32)
}

type NgramId = u32;
const EMPTY: NgramId = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Ngram {
    /// This n-gram without its first symbol. It always has a lower id.
    suffix: NgramId,
    order: u32,
    count: u32,
    first_end: u32,
}

/// A reference's n-grams up to order `N`, as an automaton that reads a hypothesis with about one
/// look-up a symbol, whatever `N` is.
#[derive(Clone, Debug)]
pub struct NgramIndex<const N: usize> {
    ngrams: Vec<Ngram>,
    extensions: FxHashMap<(NgramId, Symbol), NgramId>,
    length: usize,
}

impl<const N: usize> NgramIndex<N> {
    pub fn new(reference: &[Symbol]) -> Self {
        // A very long line repeats most of its n-grams.
        let capacity = (reference.len() * N).min(1 << 12);
        let mut extensions = FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher);
        let mut ngrams = Vec::with_capacity(capacity + 1);
        ngrams.push(Ngram::default());
        let mut prefixes = [EMPTY; N];
        for (first_end, &symbol) in (1..).zip(reference) {
            let mut suffix = EMPTY;
            for (order, prefix) in (1..=first_end).zip(&mut prefixes) {
                let id = *extensions.entry((*prefix, symbol)).or_insert_with(|| {
                    ngrams.push(Ngram { suffix, order, count: 0, first_end });
                    (ngrams.len() - 1) as NgramId
                });
                ngrams[id as usize].count += 1;
                *prefix = std::mem::replace(&mut suffix, id);
            }
            if let Some(longest) = prefixes.get_mut(first_end as usize) {
                *longest = suffix;
            }
        }
        Self { ngrams, extensions, length: reference.len() }
    }

    pub fn stats(&self, hypothesis: impl IntoIterator<Item = Symbol>) -> NgramStats<N> {
        let mut matched = [0; N];
        let length = self.matches(hypothesis, |span, times| matched[span.len() - 1] += times as i32);
        NgramStats { hypothesis: ngram_totals(length), reference: ngram_totals(self.length), matched }
    }

    /// Reports each distinct n-gram, by its place in the reference, with how often it is matched.
    /// Returns the length of the hypothesis.
    pub fn matches(
        &self,
        hypothesis: impl IntoIterator<Item = Symbol>,
        mut report: impl FnMut(Range<usize>, u32),
    ) -> usize {
        let mut hits = vec![0; self.ngrams.len()];
        let (mut longest, mut length) = (EMPTY, 0);
        hypothesis.into_iter().for_each(|symbol| {
            longest = self.longest_after(longest, symbol);
            hits[longest as usize] += 1;
            length += 1;
        });
        for (id, ngram) in self.ngrams.iter().enumerate().skip(1).rev() {
            let times: u32 = hits[id];
            hits[ngram.suffix as usize] += times;
            let end = ngram.first_end as usize;
            report(end - ngram.order as usize..end, times.min(ngram.count));
        }
        length
    }

    fn longest_after(&self, mut context: NgramId, symbol: Symbol) -> NgramId {
        loop {
            let ngram = &self.ngrams[context as usize];
            if (ngram.order as usize) < N
                && let Some(&longer) = self.extensions.get(&(context, symbol))
            {
                return longer;
            }
            if context == EMPTY {
                return EMPTY;
            }
            context = ngram.suffix;
        }
    }
}

/// An [`NgramIndex`] over words.
#[derive(Clone, Debug)]
pub struct WordIndex<const N: usize> {
    vocabulary: Vocabulary,
    index: NgramIndex<N>,
}

impl<const N: usize> WordIndex<N> {
    pub fn new<'a>(reference: impl IntoIterator<Item = &'a str>) -> Self {
        let mut vocabulary = Vocabulary::default();
        Self { index: NgramIndex::new(&vocabulary.add_all(reference)), vocabulary }
    }

    pub fn stats<'a>(&self, hypothesis: impl IntoIterator<Item = &'a str>) -> NgramStats<N> {
        self.index.stats(hypothesis.into_iter().map(|word| self.vocabulary.get(word)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_reference_ngram_matches_once(reference in vec(0..3u32, 0..30), hypothesis in vec(0..4u32, 0..30)) {
            let expected: [i32; 4] = std::array::from_fn(|n| {
                let mut unused: Vec<_> = reference.windows(n + 1).collect();
                let mut take = |ngram| unused.iter().position(|other| *other == ngram).map(|at| unused.remove(at));
                hypothesis.windows(n + 1).filter_map(&mut take).count() as i32
            });
            prop_assert_eq!(NgramIndex::<4>::new(&reference).stats(hypothesis).matched, expected);
        }
    }
}
