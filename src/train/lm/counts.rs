//! A corpus as numbers, and the counts of its n-grams.

use compact_str::CompactString;
use hashbrown::HashMap;

use crate::formats::arpa::{BEGIN, END, MARKERS};

/// Tokenised sentences to estimate from. Collect it from lines, or add them one by one.
#[derive(Clone)]
pub struct Corpus {
    indices: HashMap<CompactString, u32>,
    pub(super) words: Vec<CompactString>,
    /// Each sentence between [`BEGIN`] and [`END`].
    pub(super) tokens: Vec<u32>,
    pub(super) markers_skipped: usize,
}

impl Default for Corpus {
    fn default() -> Self {
        let words: Vec<_> = MARKERS.map(CompactString::from).into();
        Self {
            indices: words.iter().cloned().zip(0..).collect(),
            words,
            tokens: Vec::new(),
            markers_skipped: 0,
        }
    }
}

impl Corpus {
    /// Adds a sentence whose words are separated by spaces or tabs.
    pub fn add_line(&mut self, line: &str) {
        self.tokens.push(BEGIN);
        for word in line.split_ascii_whitespace() {
            match self.indices.get(word) {
                Some(&index) if index as usize >= MARKERS.len() => self.tokens.push(index),
                Some(_) => self.markers_skipped += 1,
                None => {
                    self.tokens.push(self.words.len() as u32);
                    self.indices.insert(word.into(), self.words.len() as u32);
                    self.words.push(word.into());
                }
            }
        }
        self.tokens.push(END);
    }
}

impl<Line: AsRef<str>> FromIterator<Line> for Corpus {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        let mut corpus = Self::default();
        lines.into_iter().for_each(|line| corpus.add_line(line.as_ref()));
        corpus
    }
}

/// An n-gram, as two indices into the order below. A unigram has zero for both.
#[derive(Clone, Copy)]
pub struct Counted {
    /// All but the last word.
    pub context: u32,
    /// All but the first word.
    pub suffix: u32,
    pub count: u32,
}

/// The n-grams of each order, sorted by context. Unigrams follow the vocabulary.
///
/// Positions in the text are grouped by the word there. Each round then splits every group by
/// the next word, so nothing is hashed and only small ranges are sorted.
pub fn count(tokens: Vec<u32>, vocabulary: usize, order: usize) -> Vec<Vec<Counted>> {
    let mut unigrams = vec![Counted { context: 0, suffix: 0, count: 0 }; vocabulary];
    tokens.iter().for_each(|&word| unigrams[word as usize].count += 1);
    let mut occurrences = group_by_word(&tokens, &unigrams);
    let mut ngram_at = tokens;
    // No n-gram runs on into the next sentence.
    ngram_at.iter_mut().filter(|word| **word == BEGIN).for_each(|word| *word = PAST_THE_END);
    let mut levels = vec![unigrams];
    for length in 2..=order {
        let longer = lengthen(&levels[length - 2], &mut occurrences, &ngram_at);
        if length < order {
            number_positions(&longer, &occurrences, &mut ngram_at);
        }
        levels.push(longer);
    }
    levels
}

/// A position in the text, under a key to sort it by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence(u64);

impl Occurrence {
    #[inline]
    fn new(key: u32, position: usize) -> Self {
        Self(u64::from(key) << 32 | position as u64)
    }

    #[inline]
    fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    fn position(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Stands for the suffix of an n-gram that would run past the end of its sentence.
const PAST_THE_END: u32 = u32::MAX;

fn group_by_word(tokens: &[u32], unigrams: &[Counted]) -> Vec<Occurrence> {
    let starts = unigrams.iter().scan(0, |next, word| Some(std::mem::replace(next, *next + word.count)));
    let mut next: Vec<u32> = starts.collect();
    let mut occurrences = vec![Occurrence(0); tokens.len()];
    for (position, &word) in tokens.iter().enumerate() {
        occurrences[next[word as usize] as usize] = Occurrence::new(0, position);
        next[word as usize] += 1;
    }
    occurrences
}

/// From the n-grams of one length and their occurrences, in order, to those one word longer.
fn lengthen(ngrams: &[Counted], occurrences: &mut Vec<Occurrence>, ngram_at: &[u32]) -> Vec<Counted> {
    for occurrence in occurrences.iter_mut() {
        let position = occurrence.position();
        *occurrence = Occurrence::new(ngram_at.get(position + 1).copied().unwrap_or(PAST_THE_END), position);
    }
    let mut longer = Vec::with_capacity(occurrences.len());
    let mut rest = occurrences.as_mut_slice();
    for (context, ngram) in (0..).zip(ngrams) {
        let group;
        (group, rest) = rest.split_at_mut(ngram.count as usize);
        group.sort_unstable_by_key(|occurrence| occurrence.key());
        for same in group.chunk_by(|a, b| a.key() == b.key()).filter(|same| same[0].key() != PAST_THE_END) {
            longer.push(Counted { context, suffix: same[0].key(), count: same.len() as u32 });
        }
    }
    occurrences.retain(|occurrence| occurrence.key() != PAST_THE_END);
    longer
}

fn number_positions(ngrams: &[Counted], occurrences: &[Occurrence], ngram_at: &mut [u32]) {
    ngram_at.fill(PAST_THE_END);
    let mut occurrences = occurrences.iter();
    for (index, ngram) in (0..).zip(ngrams) {
        for occurrence in occurrences.by_ref().take(ngram.count as usize) {
            ngram_at[occurrence.position()] = index;
        }
    }
}
