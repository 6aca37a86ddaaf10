//! Estimating an n-gram language model from tokenised text.
//!
//! ```
//! use tarjuma::model::lm::WordId;
//!
//! let model = tarjuma::train::lm::from_lines(["the cat sat", "the dog sat"], 3)?;
//! let scored = model.score(&model.begin_sentence(), model.word("the"));
//! assert_eq!(scored.ngram_length, 2);
//! assert_eq!(model.word("zebra"), WordId::UNKNOWN);
//! # Ok::<(), tarjuma::train::lm::EstimateError>(())
//! ```

mod counts;
mod kneser_ney;
mod prune;

use std::fmt;

use compact_str::CompactString;

pub use self::counts::Corpus;
use self::counts::Counted;
use self::kneser_ney::Smoothed;
use crate::formats::arpa::{BackoffModel, Ngram};
use crate::model::lm::{self, LanguageModel, LmError, MAX_ORDER, Precision};

#[derive(Clone, Debug)]
pub struct Options {
    pub order: usize,
    pub precision: Precision,
    /// The most that the binary form may take. The least useful n-grams and rarest words go.
    pub max_bytes: Option<usize>,
    /// N-grams of two or more words that were seen fewer times go.
    pub min_count: u32,
    /// Words seen fewer times go. By default 1, or 2 if the whole model is over `max_bytes`.
    pub min_word_count: Option<u32>,
}

impl Options {
    /// Unpruned and unquantised.
    pub fn exact(order: usize) -> Self {
        Self { order, precision: Precision::Exact, max_bytes: None, min_count: 1, min_word_count: None }
    }

    /// Quantised, and pruned to fit.
    pub fn within(order: usize, max_bytes: usize) -> Self {
        Self { precision: Precision::Quantised, max_bytes: Some(max_bytes), ..Self::exact(order) }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum EstimateError {
    #[error("the order must be from 1 to {MAX_ORDER}, not {0}")]
    Order(usize),
    #[error("there is no text to learn from; give one tokenised sentence a line")]
    Empty,
    #[error("the text has over four billion words; use a part of it")]
    TooLong,
    #[error("no model of this order fits in under {least} bytes; allow more space")]
    BudgetTooSmall { least: usize },
    #[error(transparent)]
    Model(#[from] LmError),
}

/// Something that whoever asked for the model should be told.
#[derive(Debug, PartialEq, Eq)]
pub enum Note {
    FallbackDiscounts { order: usize },
    MarkersSkipped { count: usize },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FallbackDiscounts { order } => write!(
                f,
                "the text is too small or repetitive to estimate discounts for {order}-grams; using 0.5, 1 and 1.5"
            ),
            Self::MarkersSkipped { count } => {
                write!(
                    f,
                    "skipped <s>, </s> or <unk> {count} time(s) in the text; the model adds these itself"
                )
            }
        }
    }
}

pub struct Estimate {
    pub model: BackoffModel,
    pub notes: Vec<Note>,
    precision: Precision,
}

impl Estimate {
    /// The bytes that [`LanguageModel`] reads.
    pub fn to_binary(&self) -> Vec<u8> {
        lm::to_binary(&self.model, self.precision)
    }
}

pub fn estimate(corpus: Corpus, options: &Options) -> Result<Estimate, EstimateError> {
    let Corpus { words, tokens, markers_skipped, .. } = corpus;
    if !(1..=MAX_ORDER).contains(&options.order) {
        return Err(EstimateError::Order(options.order));
    } else if tokens.is_empty() {
        return Err(EstimateError::Empty);
    } else if tokens.len() >= u32::MAX as usize {
        return Err(EstimateError::TooLong);
    }
    let levels = counts::count(tokens, words.len(), options.order);
    let kept = prune::choose(&levels, options)?;
    let smoothed = kneser_ney::smooth(&levels, &kept);

    let fell_back =
        (0..levels.len()).filter(|&at| smoothed[at].used_fallback_discounts && !levels[at].is_empty());
    let mut notes: Vec<_> = fell_back.map(|level| Note::FallbackDiscounts { order: level + 1 }).collect();
    notes.extend((markers_skipped > 0).then_some(Note::MarkersSkipped { count: markers_skipped }));
    Ok(Estimate { model: assemble(words, levels, &kept, &smoothed), notes, precision: options.precision })
}

/// An exact model of a few lines, ready to query.
pub fn from_lines(
    lines: impl IntoIterator<Item: AsRef<str>>,
    order: usize,
) -> Result<LanguageModel, EstimateError> {
    Ok(LanguageModel::from_bytes(estimate(lines.into_iter().collect(), &Options::exact(order))?.to_binary())?)
}

/// Lists what is kept, numbered afresh, with weights as logarithms.
fn assemble(
    words: Vec<CompactString>,
    levels: Vec<Vec<Counted>>,
    kept: &[Vec<bool>],
    smoothed: &[Smoothed],
) -> BackoffModel {
    let words = words.into_iter().zip(&kept[0]).filter_map(|(word, &kept)| kept.then_some(word)).collect();
    let mut model = BackoffModel { words, ngrams: Vec::new() };
    let (mut lower_indices, mut lower_words) = (vec![0], Vec::new());
    for (level, counted) in levels.into_iter().enumerate() {
        let indices: Vec<u32> = kept[level]
            .iter()
            .scan(0, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept))))
            .collect();
        let last_words: Vec<u32> = match level {
            0 => indices.clone(),
            _ => counted.iter().map(|ngram| lower_words[ngram.suffix as usize]).collect(),
        };
        let mut ngrams = Vec::with_capacity(counted.len());
        ngrams.extend((0..counted.len()).filter(|&at| kept[level][at]).map(|at| Ngram {
            context: lower_indices[counted[at].context as usize],
            word: last_words[at],
            log10: log10(smoothed[level].probabilities[at]).min(0.0),
            backoff: smoothed.get(level + 1).map_or(0.0, |longer| log10(longer.backoffs[at])),
        }));
        model.ngrams.push(ngrams);
        (lower_indices, lower_words) = (indices, last_words);
    }
    model
}

/// By way of `log2`, which C libraries compute faster than `log10`.
fn log10(value: f32) -> f32 {
    value.log2() * std::f32::consts::LOG10_2
}
