//! Scoring a whole test set, on all threads.

use rayon::prelude::*;
use serde::Serialize;

use super::bleu::{BleuReference, BleuStats};
use super::chrf::{ChrfReference, ChrfStats};
use super::meteor::{MeteorStage, MeteorStats, Stemmer};
use super::nist::nist;
use super::ratio;
use super::ter::TerStats;

/// Keeps every count within 32 bits.
const MAX_BYTES: usize = 1 << 30;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CorpusError {
    #[error(
        "the line counts differ: {references} in the reference, {hypotheses} in the translation; \
         give one line of translation for each line of reference"
    )]
    UnequalLengths { references: usize, hypotheses: usize },
    #[error("there are no lines to score")]
    Empty,
    #[error("there is more than {} GB of text; score a sample of it", MAX_BYTES >> 30)]
    TooLarge,
}

/// Every metric. All are percentages, but for `nist` and `length_ratio`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scores {
    pub bleu: f64,
    pub chrf: f64,
    #[serde(rename = "chrf++")]
    pub chrf_plus_plus: f64,
    pub ter: f64,
    pub meteor: f64,
    pub meteor_stages: &'static [MeteorStage],
    pub nist: f64,
    pub precision: f64,
    pub recall: f64,
    pub length_ratio: f64,
}

/// Translations, each with its reference.
pub struct Corpus<'a> {
    references: Vec<&'a str>,
    hypotheses: Vec<&'a str>,
}

impl<'a> Corpus<'a> {
    pub fn new(
        references: &'a [impl AsRef<str>],
        hypotheses: &'a [impl AsRef<str>],
    ) -> Result<Self, CorpusError> {
        let references: Vec<_> = references.iter().map(AsRef::as_ref).collect();
        let hypotheses: Vec<_> = hypotheses.iter().map(AsRef::as_ref).collect();
        if references.len() != hypotheses.len() {
            Err(CorpusError::UnequalLengths { references: references.len(), hypotheses: hypotheses.len() })
        } else if references.is_empty() {
            Err(CorpusError::Empty)
        } else if references.iter().chain(&hypotheses).map(|line| line.len()).sum::<usize>() > MAX_BYTES {
            Err(CorpusError::TooLarge)
        } else {
            Ok(Self { references, hypotheses })
        }
    }

    pub fn scores(&self, stemmer: Option<Stemmer>) -> Scores {
        let (nist, (bleu, chrf, ter, meteor)) =
            rayon::join(|| self.nist(), || (self.bleu(), self.chrf(), self.ter(), self.meteor(stemmer)));
        Scores {
            bleu: bleu.score(),
            chrf: chrf.character_score(),
            chrf_plus_plus: chrf.score(),
            ter,
            meteor,
            meteor_stages: match stemmer {
                Some(_) => &[MeteorStage::Exact, MeteorStage::Stem],
                None => &[MeteorStage::Exact],
            },
            nist,
            precision: bleu.word_precision(),
            recall: bleu.word_recall(),
            length_ratio: self.length_ratio(),
        }
    }

    pub fn bleu(&self) -> BleuStats {
        self.each(|reference, hypothesis| BleuReference::new(reference).stats(hypothesis)).sum()
    }

    pub fn chrf(&self) -> ChrfStats {
        self.each(|reference, hypothesis| ChrfReference::new(reference).stats(hypothesis)).sum()
    }

    pub fn ter(&self) -> f64 {
        self.each(TerStats::new).reduce(TerStats::default, TerStats::merge).score()
    }

    pub fn meteor(&self, stemmer: Option<Stemmer>) -> f64 {
        self.each(|reference, hypothesis| MeteorStats::new(reference, hypothesis, stemmer))
            .reduce(MeteorStats::default, MeteorStats::merge)
            .score()
    }

    pub fn nist(&self) -> f64 {
        nist(&self.references, &self.hypotheses)
    }

    /// The translations' length over the references', in characters. Spaces within a line count.
    pub fn length_ratio(&self) -> f64 {
        let length =
            |lines: &[&str]| lines.iter().map(|line| line.trim().chars().count()).sum::<usize>() as f64;
        ratio(length(&self.hypotheses), length(&self.references))
    }

    fn each<T: Send>(
        &self,
        measure: impl Fn(&str, &str) -> T + Sync + Send,
    ) -> impl ParallelIterator<Item = T> {
        let pairs = self.references.par_iter().zip(&self.hypotheses);
        pairs.map(move |(reference, hypothesis)| measure(reference, hypothesis))
    }
}
