//! Scoring translations against one reference each; `docs/metrics.md` defines the metrics.
//!
//! [`Corpus`] scores a test set. To score many candidates for one sentence, as tuning does, prepare
//! its reference once and add up the statistics of the candidates chosen:
//!
//! ```
//! use tarjuma::eval::metrics::ChrfReference;
//!
//! let (first, second) = (ChrfReference::new("the cat sat"), ChrfReference::new("on the mat"));
//! let (poor, good) = (second.stats("in a hat"), second.stats("on the mat"));
//! let total = first.stats("the cat sat") + poor;
//! assert!(total.score() < 60.0);
//! assert_eq!((total - poor + good).score(), 100.0);
//! ```

mod bleu;
mod chrf;
mod corpus;
mod edit_table;
mod meteor;
mod ngrams;
mod nist;
mod ter;
mod tokens;
mod word_links;

pub use bleu::{BleuReference, BleuStats, sentence_bleu};
pub use chrf::{ChrfReference, ChrfStats, sentence_chrf_plus_plus};
pub use corpus::{Corpus, CorpusError, Scores};
pub use meteor::{MeteorStage, Stemmer, sentence_meteor};
pub use ngrams::NgramStats;
pub use ter::sentence_ter;

/// A quotient that is 0 when there is nothing to divide by.
fn ratio(part: impl Into<f64>, whole: impl Into<f64>) -> f64 {
    let whole = whole.into();
    if whole > 0.0 { part.into() / whole } else { 0.0 }
}

/// The harmonic mean in which recall weighs `recall_weight` times as much as precision.
fn f_measure(precision: f64, recall: f64, recall_weight: f64) -> f64 {
    ratio((1.0 + recall_weight) * precision * recall, recall_weight * precision + recall)
}
