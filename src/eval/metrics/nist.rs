//! NIST (Doddington 2002), with mteval-v13a's defaults.

use rustc_hash::FxHashMap;

use super::ngrams::{NgramIndex, ngram_totals};
use super::ratio;
use super::tokens::{MtevalLine, Symbol, Vocabulary};

const ORDER: usize = 5;

/// A matched n-gram earns the bits that its last word carries after the words before it, going by
/// all the references. So NIST has no statistics that one sentence could give alone.
pub fn nist(references: &[&str], hypotheses: &[&str]) -> f64 {
    let mut vocabulary = Vocabulary::default();
    let mut words = |line: &&str| {
        let mut lowered = MtevalLine::new(line).words().join(" ");
        lowered.make_ascii_lowercase();
        vocabulary.add_all(lowered.split_ascii_whitespace())
    };
    let references: Vec<Vec<Symbol>> = references.iter().map(&mut words).collect();
    let reference_length: usize = references.iter().map(Vec::len).sum();

    let mut counts: FxHashMap<&[Symbol], usize> = FxHashMap::default();
    counts.insert(&[], reference_length);
    for ngram in references.iter().flat_map(|line| (1..=ORDER).flat_map(|order| line.windows(order))) {
        *counts.entry(ngram).or_default() += 1;
    }
    let bits = |ngram: &[Symbol]| (counts[&ngram[..ngram.len() - 1]] as f64 / counts[ngram] as f64).log2();

    let (mut earned, mut totals) = ([0.0; ORDER], [0; ORDER]);
    for (reference, hypothesis) in references.iter().zip(hypotheses) {
        let length = NgramIndex::<ORDER>::new(reference).matches(words(hypothesis), |span, times| {
            if times > 0 {
                earned[span.len() - 1] += f64::from(times) * bits(&reference[span.clone()]);
            }
        });
        totals.iter_mut().zip(ngram_totals::<ORDER>(length)).for_each(|(total, more)| *total += more);
    }
    let information: f64 = earned.iter().zip(totals).map(|(&earned, total)| ratio(earned, total)).sum();
    information * brevity_penalty(ratio(totals[0], reference_length as f64))
}

/// Falls slowly at first, and is one half at two thirds of the references' length.
fn brevity_penalty(length_ratio: f64) -> f64 {
    0.5_f64.powf(length_ratio.min(1.0).log(1.5).powi(2))
}
