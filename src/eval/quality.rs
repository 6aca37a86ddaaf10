//! Scoring a translator on a set of sentences with their references.

use rayon::prelude::*;

use super::metrics::{Corpus, CorpusError};
use crate::pipeline::Translator;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Quality {
    pub chrf_plus_plus: f64,
    pub bleu: f64,
    /// The output's length in characters over the references'.
    pub length_ratio: f64,
}

impl Quality {
    pub fn of(references: &[String], translations: &[String]) -> Result<Self, CorpusError> {
        let corpus = Corpus::new(references, translations)?;
        Ok(Self {
            chrf_plus_plus: corpus.chrf().score(),
            bleu: corpus.bleu().score(),
            length_ratio: corpus.length_ratio(),
        })
    }
}

pub fn translate_all(translator: &Translator, sources: &[String]) -> Vec<String> {
    sources
        .par_iter()
        .with_min_len(128)
        .map_init(|| translator.worker(), |worker, source| worker.translate(source))
        .collect()
}
