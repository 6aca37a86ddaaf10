//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), as KenLM's `lmplz` does it.
//!
//! Pruned n-grams hand their counts to the order below, as in revised Kneser pruning (Siivola,
//! Hirsimäki and Virpioja, 2007). Short n-grams, which must now stand in for them, then stop being
//! estimates for unseen contexts alone.

use super::counts::Counted;
use crate::formats::arpa::BEGIN;

/// The estimates for the n-grams of one order.
pub struct Smoothed {
    /// Each n-gram's probability, given its context.
    pub probabilities: Vec<f32>,
    /// For each context, the weight of the order below.
    pub backoffs: Vec<f32>,
    pub used_fallback_discounts: bool,
}

/// What is taken from a count of zero, one, two, and three or more.
struct Discounts([f64; 4]);

impl Discounts {
    const FALLBACK: Self = Self([0.0, 0.5, 1.0, 1.5]);

    fn estimate(counts: &[u32]) -> Option<Self> {
        let mut with_count = [0u32; 6];
        counts.iter().for_each(|&count| with_count[count.min(5) as usize] += 1);
        let with_count = with_count.map(f64::from);
        let y = with_count[1] / (with_count[1] + 2.0 * with_count[2]);
        let [one, two, more] = [1, 2, 3]
            .map(|count| count as f64 - (count + 1) as f64 * y * with_count[count + 1] / with_count[count]);
        let usable = with_count[1..=3].iter().all(|&ngrams| ngrams > 0.0) && one.min(two).min(more) > 0.0;
        usable.then_some(Self([0.0, one, two, more]))
    }

    fn of(&self, count: u32) -> f64 {
        self.0[count.min(3) as usize]
    }
}

/// Estimates every order. Only the n-grams marked in `kept` get probability of their own.
pub fn smooth(levels: &[Vec<Counted>], kept: &[Vec<bool>]) -> Vec<Smoothed> {
    // Below unigrams lies the uniform distribution over every word that can be predicted.
    let uniform = [1.0 / (kept[0].iter().filter(|&&kept| kept).count() - 1) as f32];
    let mut smoothed: Vec<Smoothed> = Vec::new();
    for ((ngrams, kept), counts) in levels.iter().zip(kept).zip(adjusted_counts(levels, kept)) {
        let lower = smoothed.last().map_or(&uniform[..], |lower| &lower.probabilities);
        smoothed.push(interpolate(ngrams, kept, &counts, lower));
    }
    smoothed[0].probabilities[BEGIN as usize] = 1.0;
    smoothed
}

/// Below the highest order, an n-gram counts once for each word that it follows.
fn adjusted_counts(levels: &[Vec<Counted>], kept: &[Vec<bool>]) -> Vec<Vec<u32>> {
    let mut adjusted: Vec<_> = levels.iter().map(|ngrams| vec![0; ngrams.len()]).collect();
    for level in (0..levels.len()).rev() {
        let (lower, counts) = adjusted.split_at_mut(level);
        let counts = &mut counts[0];
        // Those that follow nothing are of the highest order, or start a sentence.
        for (count, ngram) in counts.iter_mut().zip(&levels[level]) {
            *count = if *count == 0 { ngram.count } else { *count };
        }
        if let Some(lower) = lower.last_mut() {
            for ((ngram, &count), &kept) in levels[level].iter().zip(&*counts).zip(&kept[level]) {
                lower[ngram.suffix as usize] += if kept { 1 } else { count };
            }
        }
    }
    adjusted[0][BEGIN as usize] = 0;
    adjusted
}

fn interpolate(ngrams: &[Counted], kept: &[bool], counts: &[u32], lower: &[f32]) -> Smoothed {
    let estimated = Discounts::estimate(counts);
    let used_fallback_discounts = estimated.is_none();
    let discounts = estimated.unwrap_or(Discounts::FALLBACK);
    let own_count = |at: usize| if kept[at] { f64::from(counts[at]) - discounts.of(counts[at]) } else { 0.0 };

    let mut probabilities: Vec<_> = ngrams.iter().map(|ngram| lower[ngram.suffix as usize]).collect();
    let mut backoffs = vec![1.0; lower.len()];
    let mut start = 0;
    for siblings in ngrams.chunk_by(|a, b| a.context == b.context) {
        let range = start..start + siblings.len();
        start = range.end;
        let total = f64::from(counts[range.clone()].iter().sum::<u32>());
        let backoff = 1.0 - range.clone().map(own_count).sum::<f64>() / total;
        backoffs[siblings[0].context as usize] = backoff as f32;
        for at in range {
            probabilities[at] = (own_count(at) / total + backoff * f64::from(probabilities[at])) as f32;
        }
    }
    Smoothed { probabilities, backoffs, used_fallback_discounts }
}
