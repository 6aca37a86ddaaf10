//! The n-gram language model: state in, word in, score and state out.

mod binary;
mod perfect_hash;
mod sentence;
mod table;

use std::fs::File;
use std::hint::select_unpredictable;
use std::path::Path;
use std::{fmt, io};

use memmap2::Mmap;

use self::binary::Checksum;
pub use self::binary::{binary_size, bits_per_entry, to_binary};
pub use self::sentence::{SentenceScore, SentenceScorer};
use self::table::Table;
pub use crate::formats::arpa::MAX_ORDER;
use crate::formats::arpa::{self, ArpaError};
use crate::formats::input::{Input, InputError};

#[derive(Debug, thiserror::Error)]
pub enum LmError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Arpa(#[from] ArpaError),
    #[error("{name} {defect}; copy it again, or rebuild it with `tarjuma lm build`")]
    Binary { name: String, defect: Defect },
}

#[derive(Debug, thiserror::Error)]
pub enum Defect {
    #[error("is not in Tarjuma's binary form")]
    Foreign,
    #[error("is in format {0}, which this version of Tarjuma does not read")]
    Version(u32),
    #[error("is cut short or damaged")]
    Damaged,
}

/// How the binary form stores weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// As 32-bit floats, with fingerprints as long.
    #[default]
    Exact,
    /// In 8 bits, with short fingerprints: under a third of the size.
    Quantised,
}

/// A word of one model's vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordId(u32);

impl WordId {
    pub const UNKNOWN: Self = Self(0);
}

/// As little of the preceding words as can change a later score, so that hypotheses with the
/// same future have equal states. The default is no context at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The slots of the last word, the last two words and so on. Zero from `length` on.
    contexts: [u32; MAX_ORDER - 1],
    length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    pub log10: f32,
    /// How many words, this one included, the model had seen together.
    pub ngram_length: u8,
    pub state: State,
}

enum Bytes {
    Static(&'static [u8]),
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Bytes {
    #[inline]
    fn as_slice(&self) -> &[u8] {
        match self {
            Self::Static(bytes) => bytes,
            Self::Owned(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

pub struct LanguageModel {
    bytes: Bytes,
    /// One an order, words first.
    tables: Vec<Table>,
    begin: State,
    end: WordId,
}

impl LanguageModel {
    /// Reads an embedded binary model in place. Only its header is looked at.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, LmError> {
        Self::new(Bytes::Static(bytes), Checksum::Skip, "the built-in language model")
    }

    /// Reads a binary model, verifying its checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, LmError> {
        Self::new(Bytes::Owned(bytes), Checksum::Verify, "the language model")
    }

    /// Opens an ARPA file, a gzipped one, or a binary model, whose checksum is verified.
    pub fn open(path: &Path) -> Result<Self, LmError> {
        let name = path.display().to_string();
        match map_if_binary(path).map_err(|cause| InputError::Unreadable { name: name.clone(), cause })? {
            Some(map) => Self::new(Bytes::Mapped(map), Checksum::Verify, &name),
            None => {
                let bytes = to_binary(&arpa::read(Input::open(Some(path))?)?, Precision::Exact);
                Self::new(Bytes::Owned(bytes), Checksum::Skip, &name)
            }
        }
    }

    fn new(bytes: Bytes, check: Checksum, name: &str) -> Result<Self, LmError> {
        let tables = binary::tables(bytes.as_slice(), check)
            .map_err(|defect| LmError::Binary { name: name.to_owned(), defect })?;
        let mut model = Self { bytes, tables, begin: State::default(), end: WordId::UNKNOWN };
        let [_, begin, end] = arpa::MARKERS.map(|marker| model.word(marker));
        (model.begin, model.end) = (model.score(&State::default(), begin).state, end);
        Ok(model)
    }

    pub fn order(&self) -> usize {
        self.tables.len()
    }

    /// [`WordId::UNKNOWN`] if the word is not in the vocabulary.
    #[inline]
    pub fn word(&self, word: &str) -> WordId {
        let words = &self.tables[0];
        words.find(self.bytes.as_slice(), words.hash_word(word)).map_or(WordId::UNKNOWN, WordId)
    }

    /// The log10 probability of a word with no context.
    #[inline]
    pub fn unigram(&self, word: WordId) -> f32 {
        self.tables[0].log10(self.bytes.as_slice(), word.0)
    }

    pub fn begin_sentence(&self) -> State {
        self.begin
    }

    #[inline]
    pub fn score(&self, state: &State, word: WordId) -> Scored {
        let (bytes, tables) = (self.bytes.as_slice(), self.tables.as_slice());
        let known = usize::from(state.length).min(tables.len() - 1);

        // Lengthen the n-gram leftwards while the model has it.
        let (mut matched, mut slot) = (0, word.0);
        let (mut slots, mut length) = ([0; MAX_ORDER - 1], 0);
        for level in 0..MAX_ORDER - 1 {
            let Some(longer) = tables.get(level + 1) else { break };
            slots[level] = slot;
            length = select_unpredictable(tables[level].backoff(bytes, slot).is_some(), level + 1, length);
            if level >= known {
                break;
            }
            let Some(found) = longer.find(bytes, longer.hash_ngram(state.contexts[level], word.0)) else {
                break;
            };
            (matched, slot) = (level + 1, found);
        }

        let mut log10 = tables[matched].log10(bytes, slot);
        for level in 0..MAX_ORDER - 1 {
            if (matched..known).contains(&level) {
                log10 += tables[level].backoff(bytes, state.contexts[level]).unwrap_or(0.0);
            }
            slots[level] = select_unpredictable(level < length, slots[level], 0);
        }
        Scored {
            log10,
            ngram_length: matched as u8 + 1,
            state: State { contexts: slots, length: length as u8 },
        }
    }

    pub fn end_sentence(&self, state: &State) -> Scored {
        self.score(state, self.end)
    }
}

impl fmt::Debug for LanguageModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ngrams: Vec<_> = self.tables.iter().map(|table| table.header.entries).collect();
        f.debug_struct("LanguageModel").field("ngrams", &ngrams).finish_non_exhaustive()
    }
}

fn map_if_binary(path: &Path) -> io::Result<Option<Mmap>> {
    if !path.metadata()?.is_file() {
        return Ok(None);
    }
    // SAFETY: sound unless the file is changed in place while it is mapped. Tarjuma replaces a
    // model by renaming a new file over it, which leaves the mapped one as it was.
    #[allow(unsafe_code)]
    let map = unsafe { Mmap::map(&File::open(path)?)? };
    Ok(map.starts_with(&binary::MAGIC).then_some(map))
}
