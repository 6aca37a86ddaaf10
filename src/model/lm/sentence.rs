//! Scoring whole sentences, an order at a time.
//!
//! Word by word, each look-up waits for the last one's cache miss. Here all the look-ups of one
//! order are independent, so their misses overlap.

use std::hint::black_box;

use super::table::Table;
use super::{LanguageModel, WordId};
use crate::formats::arpa::{BEGIN, END, MARKERS};

const BATCH_TOKENS: usize = 4096;
/// Enough to keep memory busy, and few enough to stay in the nearest cache.
const FETCHED_AT_ONCE: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SentenceScore {
    pub log10: f64,
    /// How many words were scored, counting the end of the sentence as one.
    pub tokens: usize,
    pub unknown: usize,
}

/// Gives the sums of what [`LanguageModel::score`] would, sooner, for a batch of sentences.
pub struct SentenceScorer<'model> {
    model: &'model LanguageModel,
    /// How many tokens each waiting sentence has, its two markers included.
    lengths: Vec<usize>,
    words: Vec<u32>,
    log10s: Vec<f32>,
    ngrams: Vec<Probe>,
    longer: Vec<Probe>,
}

/// An n-gram of the batch, and where the model has or would have it.
#[derive(Clone, Copy)]
struct Probe {
    last_word: usize,
    hash: u64,
    slot: u32,
    found: bool,
    log10: f32,
    backoff: f32,
    /// Set on the marker before a sentence, which nothing may precede.
    starts_sentence: bool,
}

impl Probe {
    #[inline]
    fn new(last_word: usize, hash: u64) -> Self {
        Self { last_word, hash, slot: 0, found: false, log10: 0.0, backoff: 0.0, starts_sentence: false }
    }

    /// The highest order has no back-off weights, and what is read in their place is never used.
    #[inline]
    fn read(&mut self, table: &Table, bytes: &[u8], slot: u32) {
        self.slot = slot;
        (self.log10, self.backoff) = (table.log10(bytes, slot), table.backoff(bytes, slot).unwrap_or(0.0));
    }
}

impl<'model> SentenceScorer<'model> {
    pub fn new(model: &'model LanguageModel) -> Self {
        let (ngrams, longer) = Default::default();
        Self { model, lengths: Vec::new(), words: Vec::new(), log10s: Vec::new(), ngrams, longer }
    }

    pub fn push<'text>(&mut self, sentence: impl IntoIterator<Item = &'text str>) {
        let (vocabulary, start) = (&self.model.tables[0], self.ngrams.len());
        let mut add = |word| self.ngrams.push(Probe::new(self.ngrams.len(), vocabulary.hash_word(word)));
        add(MARKERS[BEGIN as usize]);
        sentence.into_iter().for_each(&mut add);
        add(MARKERS[END as usize]);
        self.lengths.push(self.ngrams.len() - start);
    }

    /// Whether a larger batch would gain nothing.
    pub fn is_full(&self) -> bool {
        self.ngrams.len() >= BATCH_TOKENS
    }

    /// Scores the sentences pushed since the last call.
    pub fn drain(&mut self) -> impl Iterator<Item = SentenceScore> {
        self.score_words();
        for longer in &self.model.tables[1..] {
            self.lengthen(longer);
        }
        self.ngrams.clear();
        let (words, log10s, mut end) = (&self.words, &self.log10s, 0);
        self.lengths.drain(..).map(move |length| {
            let scored = end + 1..end + length;
            end = scored.end;
            SentenceScore {
                log10: log10s[scored.clone()].iter().map(|&log10| f64::from(log10)).sum(),
                tokens: scored.len(),
                unknown: words[scored].iter().filter(|&&word| word == WordId::UNKNOWN.0).count(),
            }
        })
    }

    fn score_words(&mut self) {
        let (bytes, table) = (self.model.bytes.as_slice(), &self.model.tables[0]);
        look_up(table, bytes, &mut self.ngrams);
        self.words.clear();
        self.log10s.clear();
        for word in &mut self.ngrams {
            if !word.found {
                word.read(table, bytes, WordId::UNKNOWN.0);
            }
            self.words.push(word.slot);
            self.log10s.push(word.log10);
        }
        let mut start = 0;
        for length in &self.lengths {
            self.ngrams[start].starts_sentence = true;
            start += length;
        }
    }

    /// Every context charges the next word its back-off weight; a longer match then replaces that.
    fn lengthen(&mut self, longer_table: &Table) {
        let bytes = self.model.bytes.as_slice();
        self.longer.clear();
        for [context, suffix] in self.ngrams.array_windows() {
            if context.last_word + 1 == suffix.last_word && !suffix.starts_sentence {
                let hash = longer_table.hash_ngram(context.slot, self.words[suffix.last_word]);
                self.longer.push(Probe::new(suffix.last_word, hash));
            }
        }
        for context in &self.ngrams {
            if let Some(next) = self.log10s.get_mut(context.last_word + 1) {
                *next += context.backoff;
            }
        }
        look_up(longer_table, bytes, &mut self.longer);
        keep_found(&mut self.longer);
        for ngram in &self.longer {
            self.log10s[ngram.last_word] = ngram.log10;
        }
        std::mem::swap(&mut self.ngrams, &mut self.longer);
    }
}

fn look_up(table: &Table, bytes: &[u8], probes: &mut [Probe]) {
    let mut places = [0; 2 * FETCHED_AT_ONCE];
    for probes in probes.chunks_mut(FETCHED_AT_ONCE) {
        places.iter_mut().zip(&*probes).for_each(|(place, probe)| *place = table.pilot_byte(probe.hash));
        fetch(bytes, &places[..probes.len()]);
        for (ends, probe) in places.as_chunks_mut().0.iter_mut().zip(&mut *probes) {
            probe.slot = table.slot(bytes, probe.hash);
            *ends = table.slot_ends(probe.slot);
        }
        fetch(bytes, &places[..2 * probes.len()]);
        for probe in probes {
            probe.found = table.holds(bytes, probe.slot, probe.hash);
            probe.read(table, bytes, probe.slot);
        }
    }
}

/// Brings bytes into the cache. A loop that does nothing else keeps the most misses in flight.
#[inline]
fn fetch(bytes: &[u8], places: &[usize]) {
    black_box(places.iter().fold(0, |mixed, &place| mixed ^ bytes.get(place).unwrap_or(&0)));
}

/// As `retain`, but with no branch to mispredict.
fn keep_found(probes: &mut Vec<Probe>) {
    let mut kept = 0;
    for at in 0..probes.len() {
        let probe = probes[at];
        probes[kept] = probe;
        kept += usize::from(probe.found);
    }
    probes.truncate(kept);
}
