//! chrF and chrF++ (Popović 2015, 2017), with sacreBLEU's defaults.

use super::ngrams::{NgramIndex, NgramStats, WordIndex};
use super::tokens::{Symbol, chrf_words, is_space};
use super::{f_measure, ratio};

const CHARACTER_ORDER: usize = 6;
const WORD_ORDER: usize = 2;
const KINDS: usize = CHARACTER_ORDER + WORD_ORDER;
const BETA: f64 = 2.0;

/// Character n-grams of orders 1 to 6, then word n-grams of orders 1 and 2.
pub type ChrfStats = NgramStats<KINDS>;

/// A reference prepared for scoring many hypotheses.
#[derive(Clone, Debug)]
pub struct ChrfReference {
    characters: NgramIndex<CHARACTER_ORDER>,
    words: WordIndex<WORD_ORDER>,
}

impl ChrfReference {
    pub fn new(reference: &str) -> Self {
        Self {
            characters: NgramIndex::new(&characters(reference).collect::<Vec<_>>()),
            words: WordIndex::new(chrf_words(reference)),
        }
    }

    pub fn stats(&self, hypothesis: &str) -> ChrfStats {
        let characters = self.characters.stats(characters(hypothesis));
        let words = self.words.stats(chrf_words(hypothesis));
        let reference = join(characters.reference, words.reference);
        let totals = join(characters.hypothesis, words.hypothesis);
        // A hypothesis is not charged for an order that its reference is too short to have.
        let hypothesis = std::array::from_fn(|kind| if reference[kind] > 0 { totals[kind] } else { 0 });
        ChrfStats { hypothesis, reference, matched: join(characters.matched, words.matched) }
    }
}

fn characters(line: &str) -> impl Iterator<Item = Symbol> {
    line.chars().filter(|&character| !is_space(character)).map(Symbol::from)
}

fn join(characters: [i32; CHARACTER_ORDER], words: [i32; WORD_ORDER]) -> [i32; KINDS] {
    std::array::from_fn(|kind| characters.get(kind).copied().unwrap_or_else(|| words[kind - CHARACTER_ORDER]))
}

impl ChrfStats {
    /// chrF++, from 0 to 100.
    pub fn score(&self) -> f64 {
        self.score_of_first(KINDS)
    }

    /// Plain chrF, from 0 to 100.
    pub fn character_score(&self) -> f64 {
        self.score_of_first(CHARACTER_ORDER)
    }

    fn score_of_first(&self, kinds: usize) -> f64 {
        let (mut precision, mut recall, mut present) = (0.0, 0.0, 0);
        for kind in (0..kinds).filter(|&kind| self.hypothesis[kind] > 0 && self.reference[kind] > 0) {
            precision += ratio(self.matched[kind], self.hypothesis[kind]);
            recall += ratio(self.matched[kind], self.reference[kind]);
            present += 1;
        }
        100.0 * f_measure(ratio(precision, present), ratio(recall, present), BETA * BETA)
    }
}

pub fn sentence_chrf_plus_plus(reference: &str, hypothesis: &str) -> f64 {
    ChrfReference::new(reference).stats(hypothesis).score()
}
