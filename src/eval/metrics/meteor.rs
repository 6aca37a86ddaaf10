//! METEOR as first published (Banerjee and Lavie 2005), without the synonym stage.

use serde::Serialize;

use super::tokens::{MtevalLine, Vocabulary};
use super::word_links::{FreeWord, Link, add_links};
use super::{f_measure, ratio};

const RECALL_WEIGHT: f64 = 9.0;
const MAX_PENALTY: f64 = 0.5;
const PENALTY_EXPONENT: i32 = 3;

/// Gives the stem of a lower-case word. A word that it gives none for is its own stem.
pub type Stemmer<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MeteorStage {
    Exact,
    Stem,
}

#[derive(Clone, Copy, Default)]
pub struct MeteorStats {
    hypothesis_words: u32,
    reference_words: u32,
    matches: u32,
    /// Runs of matches that are adjacent in both lines.
    chunks: u32,
}

impl MeteorStats {
    pub fn new(reference: &str, hypothesis: &str, stemmer: Option<Stemmer>) -> Self {
        let lowered = [reference, hypothesis].map(str::to_lowercase);
        let lines = lowered.each_ref().map(|line| MtevalLine::new(line));
        let [reference, hypothesis] = lines.each_ref().map(MtevalLine::words);

        let exact: Stemmer = &|_| None;
        let mut links = Vec::new();
        for stem in std::iter::once(exact).chain(stemmer) {
            let mut vocabulary = Vocabulary::default();
            let mut free_words = |words: &[&str], side: fn(&Link) -> usize| {
                let mut is_free = vec![true; words.len()];
                links.iter().for_each(|link| is_free[side(link)] = false);
                let free = words.iter().enumerate().filter(|(place, _)| is_free[*place]);
                free.map(|(place, word)| FreeWord {
                    symbol: vocabulary.add(stem(word).as_deref().unwrap_or(word)),
                    place,
                })
                .collect()
            };
            let reference = free_words(&reference, |link| link.reference);
            let hypothesis = free_words(&hypothesis, |link| link.hypothesis);
            add_links(&mut links, reference, hypothesis);
        }
        links.sort_unstable();
        Self {
            hypothesis_words: hypothesis.len() as u32,
            reference_words: reference.len() as u32,
            matches: links.len() as u32,
            chunks: links.chunk_by(|link, next| link.is_followed_by(*next)).count() as u32,
        }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            hypothesis_words: self.hypothesis_words + other.hypothesis_words,
            reference_words: self.reference_words + other.reference_words,
            matches: self.matches + other.matches,
            chunks: self.chunks + other.chunks,
        }
    }

    pub fn score(&self) -> f64 {
        let precision = ratio(self.matches, self.hypothesis_words);
        let recall = ratio(self.matches, self.reference_words);
        let penalty = MAX_PENALTY * ratio(self.chunks, self.matches).powi(PENALTY_EXPONENT);
        100.0 * f_measure(precision, recall, RECALL_WEIGHT) * (1.0 - penalty)
    }
}

pub fn sentence_meteor(reference: &str, hypothesis: &str, stemmer: Option<Stemmer>) -> f64 {
    MeteorStats::new(reference, hypothesis, stemmer).score()
}
