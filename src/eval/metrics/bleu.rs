//! BLEU (Papineni et al. 2002), with sacreBLEU's defaults.

use super::ngrams::{NgramStats, WordIndex};
use super::ratio;
use super::tokens::MtevalLine;

const ORDER: usize = 4;

/// Word n-grams of orders 1 to 4.
pub type BleuStats = NgramStats<ORDER>;

/// A reference prepared for scoring many hypotheses.
#[derive(Clone, Debug)]
pub struct BleuReference(WordIndex<ORDER>);

impl BleuReference {
    pub fn new(reference: &str) -> Self {
        Self(WordIndex::new(MtevalLine::new(reference).words()))
    }

    pub fn stats(&self, hypothesis: &str) -> BleuStats {
        self.0.stats(MtevalLine::new(hypothesis).words())
    }
}

impl BleuStats {
    /// Corpus BLEU, from 0 to 100.
    pub fn score(&self) -> f64 {
        self.score_to_order(ORDER)
    }

    /// BLEU for one sentence, which leaves out the orders that the hypothesis is too short to have.
    pub fn sentence_score(&self) -> f64 {
        self.score_to_order(self.hypothesis.iter().take_while(|&&total| total > 0).count())
    }

    /// The percentage of the hypothesis's words that the reference has.
    pub fn word_precision(&self) -> f64 {
        100.0 * ratio(self.matched[0], self.hypothesis[0])
    }

    /// The percentage of the reference's words that the hypothesis has.
    pub fn word_recall(&self) -> f64 {
        100.0 * ratio(self.matched[0], self.reference[0])
    }

    fn score_to_order(&self, order: usize) -> f64 {
        if self.matched[0] <= 0 {
            return 0.0;
        }
        // The first order without a match is given half a match, the next a quarter, and so on.
        let mut smoothed = 1.0;
        let mut product = 1.0;
        for (&matched, &total) in self.matched.iter().zip(&self.hypothesis).take(order) {
            if matched == 0 {
                smoothed /= 2.0;
            }
            product *= ratio(f64::from(matched).max(smoothed), total);
        }
        let brevity_penalty = (1.0 - ratio(self.reference[0], self.hypothesis[0])).min(0.0).exp();
        100.0 * brevity_penalty * product.powf(1.0 / order as f64)
    }
}

pub fn sentence_bleu(reference: &str, hypothesis: &str) -> f64 {
    BleuReference::new(reference).stats(hypothesis).sentence_score()
}
