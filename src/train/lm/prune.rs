//! Choosing the words and n-grams that a model keeps.

use std::cmp::Reverse;

use super::counts::Counted;
use super::kneser_ney::{Smoothed, smooth};
use super::{EstimateError, Options};
use crate::formats::arpa::MARKERS;
use crate::model::lm::{binary_size, bits_per_entry};

/// A context recurs in new text less often than it was seen, and one seen once hardly ever.
const CONTEXT_DISCOUNT: f64 = 0.9;
/// Longer n-grams carry over to new text less well, and need their parts kept too. Both constants
/// were chosen by held-out perplexity.
const WEIGHT_PER_ORDER: f64 = 0.5;

/// Marks what to keep. An n-gram is kept only with its context and its suffix.
pub fn choose(levels: &[Vec<Counted>], options: &Options) -> Result<Vec<Vec<bool>>, EstimateError> {
    let frequent_words = |min_count: u32| -> Vec<bool> {
        levels[0].iter().enumerate().map(|(at, word)| at < MARKERS.len() || word.count >= min_count).collect()
    };
    let allowed = with_words(levels, frequent_words(options.min_word_count.unwrap_or(1)), options.min_count);
    let size = |entries: &[usize]| binary_size(entries, options.precision);
    let Some(budget) = options.max_bytes.filter(|&budget| size(&entries(&allowed)) > budget) else {
        return Ok(allowed);
    };

    let size_of_words = |words: usize| {
        let mut entries = vec![0; levels.len()];
        entries[0] = words;
        size(&entries)
    };
    let least = size_of_words(MARKERS.len());
    let spare = budget.checked_sub(least).ok_or(EstimateError::BudgetTooSmall { least })?;
    let for_words = least + if levels.len() == 1 { spare } else { spare / 2 };
    let mut words = frequent_words(options.min_word_count.unwrap_or(2));
    let mut commonest: Vec<_> = (MARKERS.len()..words.len()).filter(|&word| words[word]).collect();
    commonest.sort_by_key(|&word| Reverse(levels[0][word].count));
    for (rank, &word) in commonest.iter().enumerate() {
        words[word] = size_of_words(MARKERS.len() + rank + 1) <= for_words;
    }

    let mut kept = with_words(levels, words, options.min_count);
    let worth = worth_per_bit(levels, &kept, &bits_per_entry(&entries(&kept), options.precision));
    // The bits of floats that are not negative sort as the floats do.
    let (mut low, mut high) = (0, f32::INFINITY.to_bits());
    while low < high {
        let middle = low.midpoint(high);
        keep_above(f32::from_bits(middle), &worth, &mut kept);
        if size(&entries(&kept)) <= budget { high = middle } else { low = middle + 1 }
    }
    keep_above(f32::from_bits(high), &worth, &mut kept);
    Ok(kept)
}

fn entries(kept: &[Vec<bool>]) -> Vec<usize> {
    kept.iter().map(|level| level.iter().map(|&kept| u32::from(kept)).sum::<u32>() as usize).collect()
}

/// These words, and the n-grams of them seen at least `min_count` times.
fn with_words(levels: &[Vec<Counted>], words: Vec<bool>, min_count: u32) -> Vec<Vec<bool>> {
    let mut kept = vec![words];
    for (level, ngrams) in levels[1..].iter().enumerate() {
        let lower = &kept[level];
        let is_whole = !lower.contains(&false);
        let has_parts =
            |ngram: &Counted| is_whole || lower[ngram.context as usize] & lower[ngram.suffix as usize];
        kept.push(ngrams.iter().map(|ngram| ngram.count >= min_count && has_parts(ngram)).collect());
    }
    kept
}

fn keep_above(threshold: f32, worth: &[Vec<f32>], kept: &mut [Vec<bool>]) {
    for (worth, kept) in worth.iter().zip(kept).skip(1) {
        kept.iter_mut().zip(worth).for_each(|(kept, &worth)| *kept = worth > threshold);
    }
}

/// What each n-gram is worth for its space; at least as much as any that needs it.
fn worth_per_bit(levels: &[Vec<Counted>], allowed: &[Vec<bool>], bits: &[usize]) -> Vec<Vec<f32>> {
    let smoothed = smooth(levels, allowed);
    let mut worth: Vec<_> = levels.iter().map(|ngrams| vec![0f32; ngrams.len()]).collect();
    for level in (1..levels.len()).rev() {
        let weight = WEIGHT_PER_ORDER.powi(level as i32);
        for (at, ngram) in levels[level].iter().enumerate().filter(|&(at, _)| allowed[level][at]) {
            let context_count = f64::from(levels[level - 1][ngram.context as usize].count);
            let loss = weight
                * (context_count - CONTEXT_DISCOUNT)
                * divergence_without(ngram, at, &smoothed[level], &smoothed[level - 1]);
            let value = worth[level][at].max(loss as f32 / bits[level] as f32).max(f32::MIN_POSITIVE);
            worth[level][at] = value;
            for part in [ngram.context, ngram.suffix] {
                let part = &mut worth[level - 1][part as usize];
                *part = part.max(value);
            }
        }
    }
    worth
}

/// The relative entropy between a context's distribution with and without one n-gram (after
/// Stolcke, 1998), whose own share then goes to the back-off weight.
fn divergence_without(ngram: &Counted, at: usize, smoothed: &Smoothed, lower: &Smoothed) -> f64 {
    let probability = f64::from(smoothed.probabilities[at]);
    let lower = f64::from(lower.probabilities[ngram.suffix as usize]);
    let backoff = f64::from(smoothed.backoffs[ngram.context as usize]);
    let new_backoff = backoff + (probability - backoff * lower);
    probability * (probability / (new_backoff * lower)).ln()
        + backoff * (1.0 - lower) * (backoff / new_backoff).ln()
}
