//! Rewrites a word letter by letter, as learned from word pairs. See `docs/transducer.md`.

mod binary;
mod search;

use std::borrow::Cow;
use std::fmt;

use smallvec::{SmallVec, smallvec};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use self::binary::{Chunk, MAX_CHUNK_LETTERS, chunk_table};
use self::search::Beam;
use super::lm::{Defect, LanguageModel, LmError};
use crate::text::Text;

/// Anything longer is not a word.
pub const MAX_WORD_LETTERS: usize = 48;

/// What a similarity pays, in log10, for a letter that no chunk explains.
const STRAY_LETTER_COST: f32 = 2.5;
/// The same for each letter left over at the end of the target, which may be a case ending.
const ENDING_LETTER_COST: f32 = 0.3;
/// The log10 odds at which two words are as likely as not to be one.
const EVEN_ODDS: f32 = 1.5;

#[derive(Debug, thiserror::Error)]
#[error("the transducer {0}; copy it again, or rebuild it with `tarjuma train`")]
pub struct TransducerError(#[from] Defect);

impl From<LmError> for TransducerError {
    fn from(error: LmError) -> Self {
        Self(if let LmError::Binary { defect: defect @ Defect::Version(_), .. } = error {
            defect
        } else {
            Defect::Damaged
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub text: Text,
    /// The log10 probability of this spelling, given the word.
    pub log10: f32,
}

pub struct Transducer {
    chunks: Cow<'static, [Chunk]>,
    sequences: LanguageModel,
}

impl Transducer {
    /// Reads an embedded model in place.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, TransducerError> {
        let (chunks, model) = binary::split(bytes)?;
        Ok(Self { chunks: chunks.into(), sequences: LanguageModel::from_static(model)? })
    }

    /// Reads a model, verifying all of it.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, TransducerError> {
        let (chunks, model) = binary::split(&bytes)?;
        let (chunks, table_bytes) = (chunks.to_vec(), bytes.len() - model.len());
        bytes.drain(..table_bytes);
        Ok(Self { chunks: chunks.into(), sequences: LanguageModel::from_bytes(bytes)? })
    }

    /// Up to `n` distinct spellings in lower case, the likeliest first. A letter that the model does not
    /// know is copied. There are none for a word that is too long, or that has no known letter.
    pub fn transduce(&self, word: &str, n: usize) -> Vec<Guess> {
        self.guesses(word, n, Beam::WIDE)
    }

    /// Likewise, but sooner, for where only spellings near the likeliest matter.
    pub fn transduce_quickly(&self, word: &str, n: usize) -> Vec<Guess> {
        self.guesses(word, n, Beam::NARROW)
    }

    fn guesses(&self, word: &str, n: usize, beam: Beam) -> Vec<Guess> {
        self.read(word).map_or_else(Vec::new, |letters| search::guesses(&self.sequences, &letters, n, beam))
    }

    /// How likely `target` is to be a spelling of `source`, perhaps with an ending, from 0 to 1.
    pub fn similarity(&self, source: &str, target: &str) -> f32 {
        let Some(letters) = self.read(source) else { return 0.0 };
        let target: Text = target.chars().flat_map(char::to_lowercase).take(2 * MAX_WORD_LETTERS).collect();
        // The best odds of the letters so far against each beginning of the target, by its length in bytes.
        let unreached: SmallVec<[f32; 64]> = smallvec![f32::NEG_INFINITY; target.len() + 1];
        let mut odds = unreached.clone();
        odds[0] = 0.0;
        for letter in letters {
            let mut next = unreached.clone();
            let starts = target.char_indices().map(|(byte, stray)| (byte, stray.len_utf8()));
            for (byte, stray_bytes) in starts.chain([(target.len(), 0)]) {
                let so_far = odds[byte];
                // Nothing recovers from this far behind.
                if so_far < -2.0 * STRAY_LETTER_COST {
                    continue;
                }
                let rest = &target.as_bytes()[byte..];
                let mut reach =
                    |bytes: usize, gain: f32| next[byte + bytes] = next[byte + bytes].max(so_far + gain);
                reach(0, -STRAY_LETTER_COST);
                reach(stray_bytes, -STRAY_LETTER_COST);
                for chunk in letter.chunks {
                    let written = chunk.target();
                    // The last byte tells most letters of one script apart.
                    if rest
                        .get(..written.len())
                        .is_some_and(|start| start.last() == written.last() && start == written)
                    {
                        reach(written.len(), chunk.odds());
                    }
                }
            }
            odds = next;
        }
        let ends = [target.len()].into_iter().chain(target.char_indices().rev().map(|(byte, _)| byte));
        let whole =
            ends.enumerate().map(|(left_over, byte)| odds[byte] - ENDING_LETTER_COST * left_over as f32);
        1.0 / (1.0 + 10f32.powf(EVEN_ODDS - whole.fold(f32::NEG_INFINITY, f32::max)))
    }

    /// An accented letter that the model does not know is read without its accent.
    fn read(&self, word: &str) -> Option<SmallVec<[Letter<'_>; 16]>> {
        let letter = |typed: char| {
            let mut chunks = self.chunks_of(typed);
            if chunks.is_empty() {
                chunks = typed.nfkd().next().map_or(chunks, |base| self.chunks_of(base));
            }
            (!chunks.is_empty() || !is_combining_mark(typed)).then_some(Letter { typed, chunks })
        };
        let letters: SmallVec<_> = letters_of(word).filter_map(letter).take(MAX_WORD_LETTERS + 1).collect();
        let is_known = letters.iter().any(|letter: &Letter| !letter.chunks.is_empty());
        (is_known && letters.len() <= MAX_WORD_LETTERS).then_some(letters)
    }

    fn chunks_of(&self, letter: char) -> &[Chunk] {
        let onward = &self.chunks[self.chunks.partition_point(|chunk| chunk.letter() < u32::from(letter))..];
        &onward[..onward.partition_point(|chunk| chunk.letter() == u32::from(letter))]
    }
}

impl fmt::Debug for Transducer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transducer").field("chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}

/// A word as a transducer learns and reads it: composed, and in lower case.
pub fn letters_of(word: &str) -> impl Iterator<Item = char> {
    word.nfc().flat_map(char::to_lowercase)
}

struct Letter<'a> {
    typed: char,
    /// The commonest first.
    chunks: &'a [Chunk],
}
