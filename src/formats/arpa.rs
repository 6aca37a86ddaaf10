//! ARPA files: back-off n-gram models as KenLM and SRILM write them.

mod write;

use compact_str::CompactString;
use hashbrown::HashMap;
use smallvec::SmallVec;

pub use self::write::write;
use super::input::{Input, InputError};

pub const MAX_ORDER: usize = 6;

/// The words that every vocabulary starts with, at the three indices below.
pub const MARKERS: [&str; 3] = ["<unk>", "<s>", "</s>"];
pub const UNKNOWN: u32 = 0;
pub const BEGIN: u32 = 1;
pub const END: u32 = 2;

/// What the format writes for the logarithm of zero.
const LOG10_ZERO: f32 = -99.0;
/// What KenLM gives unknown words when a file has no `<unk>`.
const LOG10_UNLISTED_UNKNOWN: f32 = -100.0;

/// A back-off model laid out for writing and converting, not for queries.
#[derive(Debug, Default, PartialEq)]
pub struct BackoffModel {
    /// The vocabulary, starting with [`MARKERS`].
    pub words: Vec<CompactString>,
    /// One list an order. Unigrams follow the vocabulary. A listed n-gram is also listed without
    /// its first word, and without its last.
    pub ngrams: Vec<Vec<Ngram>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ngram {
    /// Where all but the last word are listed, one order down. Zero for a unigram.
    pub context: u32,
    /// The last word's place in the vocabulary.
    pub word: u32,
    pub log10: f32,
    pub backoff: f32,
}

#[derive(Debug, thiserror::Error)]
pub enum ArpaError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{name} is neither an ARPA file nor a Tarjuma language model; make one with `tarjuma lm build`")]
    NotArpa { name: String },
    #[error("{name}:{line}: {problem}")]
    Malformed { name: String, line: usize, problem: Problem },
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("expected `{0}`; mend this line or export the model again")]
    Expected(String),
    #[error("the order is above {MAX_ORDER}; build the model with a lower one")]
    OrderTooHigh,
    #[error("expected a log10 probability, {0} word(s) and an optional back-off weight")]
    Fields(usize),
    #[error("`{0}` is not a log10 probability; write zero or a negative number, such as -2.5")]
    Probability(String),
    #[error("`{0}` is not a back-off weight; write a number, such as -0.3")]
    Backoff(String),
    #[error("`{0}` is not among the 1-grams; list it there")]
    UnlistedWord(String),
    #[error("this n-gram is listed twice; remove one")]
    Duplicate,
    #[error("the header promises {promised} {order}-grams but there are {found}; correct the header")]
    Count { order: usize, promised: usize, found: usize },
    #[error("the file ends before `\\end\\`; copy or build the model again")]
    Truncated,
}

pub fn read(mut input: Input) -> Result<BackoffModel, ArpaError> {
    let mut line = String::new();
    while line.trim_ascii() != "\\data\\" {
        match input.read_line(&mut line) {
            Ok(true) => {}
            Err(error @ InputError::Unreadable { .. }) => return Err(error.into()),
            Ok(false) | Err(_) => return Err(ArpaError::NotArpa { name: input.name().to_owned() }),
        }
    }
    let mut reader = Reader::default();
    while !reader.is_finished() {
        let outcome = if input.read_line(&mut line)? {
            reader.line(line.trim_ascii())
        } else {
            Err(Problem::Truncated)
        };
        outcome.map_err(|problem| ArpaError::Malformed {
            name: input.name().to_owned(),
            line: input.line_number(),
            problem,
        })?;
    }
    // A gzipped file has its checksum at its very end.
    match input.find_map(Result::err) {
        Some(error @ InputError::Unreadable { .. }) => Err(error.into()),
        _ => Ok(reader.model),
    }
}

#[derive(Default)]
struct Reader {
    model: BackoffModel,
    promised: Vec<usize>,
    /// The order whose section is being read, or zero in the header.
    order: usize,
    found: usize,
    word_indices: HashMap<CompactString, u32>,
    markers_listed: [bool; MARKERS.len()],
    /// For each order, from context and word to the n-gram's index.
    indices: [HashMap<(u32, u32), u32>; MAX_ORDER],
}

impl Reader {
    fn is_finished(&self) -> bool {
        self.order > self.promised.len()
    }

    fn line(&mut self, line: &str) -> Result<(), Problem> {
        match line.bytes().next() {
            None => Ok(()),
            Some(b'\\') if !self.promised.is_empty() => self.next_section(line),
            Some(_) if self.order == 0 => self.promise(line),
            Some(_) => self.entry(line),
        }
    }

    fn promise(&mut self, line: &str) -> Result<(), Problem> {
        let order = self.promised.len() + 1;
        let unspaced: String = line.split_ascii_whitespace().collect();
        let count = unspaced.strip_prefix(&format!("ngram{order}=")).and_then(|count| count.parse().ok());
        self.promised.push(count.ok_or_else(|| Problem::Expected(format!("ngram {order}=COUNT")))?);
        if order > MAX_ORDER { Err(Problem::OrderTooHigh) } else { Ok(()) }
    }

    fn next_section(&mut self, line: &str) -> Result<(), Problem> {
        let (order, found) = (self.order, std::mem::take(&mut self.found));
        if order == 0 {
            self.model.ngrams = vec![Vec::new(); self.promised.len()];
            for marker in MARKERS {
                self.add_word(marker, LOG10_UNLISTED_UNKNOWN, 0.0)?;
            }
        } else if found != self.promised[order - 1] {
            return Err(Problem::Count { order, promised: self.promised[order - 1], found });
        } else if let Some(marker) = [BEGIN, END].into_iter().find(|&at| !self.markers_listed[at as usize]) {
            return Err(Problem::UnlistedWord(MARKERS[marker as usize].to_owned()));
        }
        self.order += 1;
        let heading = if self.is_finished() { "\\end\\".into() } else { format!("\\{}-grams:", self.order) };
        if line == heading { Ok(()) } else { Err(Problem::Expected(heading)) }
    }

    fn entry(&mut self, line: &str) -> Result<(), Problem> {
        self.found += 1;
        let fields: SmallVec<[&str; MAX_ORDER + 2]> = line.split_ascii_whitespace().collect();
        let (words, backoff) = match fields[1..].split_at_checked(self.order) {
            Some((words, [])) => (words, 0.0),
            Some((words, &[text])) => (words, weight(text).ok_or_else(|| Problem::Backoff(text.into()))?),
            _ => return Err(Problem::Fields(self.order)),
        };
        let log10 = weight(fields[0]).filter(|&log10| log10 <= 0.0);
        let log10 = log10.ok_or_else(|| Problem::Probability(fields[0].into()))?;
        match *words {
            [word] => self.unigram(word, log10, backoff),
            _ => self.longer_ngram(words, log10, backoff),
        }
    }

    fn unigram(&mut self, word: &str, log10: f32, backoff: f32) -> Result<(), Problem> {
        // Some toolkits spell the unknown word in capitals.
        let marker = if word == "<UNK>" && !self.markers_listed[UNKNOWN as usize] {
            self.word_indices.insert(word.into(), UNKNOWN);
            Some(UNKNOWN as usize)
        } else {
            MARKERS.iter().position(|&marker| marker == word)
        };
        let Some(marker) = marker else { return self.add_word(word, log10, backoff) };
        self.model.ngrams[0][marker] = Ngram { context: 0, word: marker as u32, log10, backoff };
        if std::mem::replace(&mut self.markers_listed[marker], true) {
            Err(Problem::Duplicate)
        } else {
            Ok(())
        }
    }

    fn add_word(&mut self, word: &str, log10: f32, backoff: f32) -> Result<(), Problem> {
        let index = self.model.words.len() as u32;
        self.word_indices.try_insert(word.into(), index).map_err(|_| Problem::Duplicate)?;
        self.model.words.push(word.into());
        self.model.ngrams[0].push(Ngram { context: 0, word: index, log10, backoff });
        Ok(())
    }

    fn longer_ngram(&mut self, words: &[&str], log10: f32, backoff: f32) -> Result<(), Problem> {
        let index = |&word: &&str| {
            self.word_indices.get(word).copied().ok_or_else(|| Problem::UnlistedWord(word.to_owned()))
        };
        let words: SmallVec<[u32; MAX_ORDER]> = words.iter().map(index).collect::<Result<_, _>>()?;
        let listed = self.model.ngrams[self.order - 1].len();
        let index = self.find_or_imply(&words);
        let ngram = &mut self.model.ngrams[self.order - 1][index];
        (ngram.log10, ngram.backoff) = (log10, backoff);
        if index < listed { Err(Problem::Duplicate) } else { Ok(()) }
    }

    /// An n-gram's index. One that is not listed is added, with the probability that backing off
    /// gives it: SRILM's pruning leaves out parts of n-grams that it keeps.
    fn find_or_imply(&mut self, words: &[u32]) -> usize {
        let last = words.len() - 1;
        if last == 0 {
            return words[0] as usize;
        }
        let (context, word) = (self.find_or_imply(&words[..last]), words[last]);
        if let Some(&index) = self.indices[last].get(&(context as u32, word)) {
            return index as usize;
        }
        let suffix = self.find_or_imply(&words[1..]);
        let lower = &self.model.ngrams[last - 1];
        let log10 = lower[context].backoff + lower[suffix].log10;
        let index = self.model.ngrams[last].len();
        self.model.ngrams[last].push(Ngram { context: context as u32, word, log10, backoff: 0.0 });
        self.indices[last].insert((context as u32, word), index as u32);
        index
    }
}

fn weight(text: &str) -> Option<f32> {
    let value = text.parse::<f32>().ok()?;
    if value == f32::NEG_INFINITY { Some(LOG10_ZERO) } else { value.is_finite().then_some(value) }
}
