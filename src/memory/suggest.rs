//! A text's translation: exact matches win, close ones are adapted, and the engine does the rest.

use std::ops::Range;

use super::shelf::exact_key;
use super::{Found, Memory};
use crate::pipeline::{ScoredText, Worker};
use crate::text::TaggedText;

/// Where a translation is from, the least sure first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Engine,
    /// A fuzzy match, with what differs translated again.
    Adapted {
        percent: u8,
    },
    /// An exact match in a file.
    Exact,
    Confirmed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub text: TaggedText,
    pub basis: Basis,
}

/// If the best match cannot be adapted, the next may.
const EXAMPLES: usize = 2;
/// A unit of more sentences matches only a whole text.
const MAX_RUN_SENTENCES: usize = 50;

/// What the memory has for some bytes of a text.
struct Recalled {
    bytes: Range<usize>,
    translation: String,
    basis: Basis,
}

impl Found {
    fn basis(&self) -> Basis {
        if self.file.is_some() { Basis::Exact } else { Basis::Confirmed }
    }
}

impl Memory {
    /// A segment's translation, with its tags. Its basis is that of its least sure sentence.
    pub fn suggest(&self, source: &TaggedText, worker: &mut Worker) -> Suggestion {
        let tags = |text: &TaggedText| text.tags().iter().map(|&(_, tag)| tag).collect::<Vec<_>>();
        if let Some(found) = self.exact(source.text()).filter(|it| tags(&it.unit.source) == tags(source)) {
            return Suggestion { basis: found.basis(), text: found.unit.target };
        }
        let recalled = self.recall(source.text(), worker);
        if recalled.is_empty() {
            return Suggestion { text: worker.translate_tagged(source), basis: Basis::Engine };
        }
        let mut text = String::new();
        let basis = fill_in(source.text(), recalled, worker, &mut text);
        Suggestion { text: worker.tag_translation(source, &text), basis }
    }

    /// Appends the translation of plain text.
    pub fn translate_into(&self, text: &str, worker: &mut Worker, output: &mut String) -> Basis {
        fill_in(text, self.recall(text, worker), worker, output)
    }

    /// The engine's candidates, led by what the memory gives, if anything. That one has the best candidate's scores.
    pub fn candidates(&self, text: &str, worker: &mut Worker, count: usize) -> Vec<ScoredText> {
        let (mut candidates, recalled) = (worker.candidates(text, count), self.recall(text, worker));
        if !recalled.is_empty() {
            let mut first =
                ScoredText { text: String::new(), ..candidates.first().cloned().unwrap_or_default() };
            fill_in(text, recalled, worker, &mut first.text);
            candidates.retain(|candidate| candidate.text != first.text);
            candidates.insert(0, first);
            candidates.truncate(count);
        }
        candidates
    }

    /// What to append to the beginning of a translation. While that follows the suggestion, so does this.
    pub fn complete(&self, source: &str, prefix: &str, worker: &mut Worker) -> String {
        let mut suggested = String::new();
        self.translate_into(source, worker, &mut suggested);
        suggested.strip_prefix(prefix).map_or_else(|| worker.complete(source, prefix), String::from)
    }

    /// From the left: the longest runs of whole sentences that match exactly, and the sentences that can be adapted.
    fn recall(&self, text: &str, worker: &mut Worker) -> Vec<Recalled> {
        let Some(longest_key_bytes) = self.shelves().map(|shelf| shelf.longest_key_bytes).max() else {
            return Vec::new();
        };
        let (sentences, mut exact) = (self.source.manifest.sentences.ranges(text), Vec::<Recalled>::new());
        let mut others = Vec::new();
        for (index, first) in sentences.iter().enumerate() {
            if exact.last().is_some_and(|taken| taken.bytes.end > first.start) {
                continue;
            }
            let whole = sentences.last().filter(|_| index == 0 && sentences.len() > MAX_RUN_SENTENCES);
            let lasts = sentences[index..].iter().take(MAX_RUN_SENTENCES).chain(whole);
            let runs = lasts.map(|last| first.start..last.end);
            let possible = runs.take_while(|run| exact_key(&text[run.clone()]).len() <= longest_key_bytes);
            match possible.filter_map(|run| Some((self.exact(&text[run.clone()])?, run))).last() {
                Some((found, bytes)) => exact.push(Recalled {
                    bytes,
                    translation: found.unit.target.text().into(),
                    basis: found.basis(),
                }),
                None => others.push(first.clone()),
            }
        }
        // A unit of several sentences can only match them together.
        if let ([first, .., last], true) = (&sentences[..], exact.is_empty())
            && let Some(whole) = self.adapt(text, first.start..last.end, worker)
        {
            return vec![whole];
        }
        exact.extend(others.into_iter().filter_map(|sentence| self.adapt(text, sentence, worker)));
        exact.sort_by_key(|recalled| recalled.bytes.start);
        exact
    }

    fn adapt(&self, text: &str, bytes: Range<usize>, worker: &mut Worker) -> Option<Recalled> {
        let (source, least_percent) = (&text[bytes.clone()], worker.translator().strategy().adapts_from()?);
        self.best(source, EXAMPLES, least_percent).into_iter().find_map(|found| {
            let unit = &found.shelf.units[found.place];
            let translation = worker.adapt(source, unit.source.text(), unit.target.text())?;
            Some(Recalled {
                bytes: bytes.clone(),
                translation,
                basis: Basis::Adapted { percent: found.percent },
            })
        })
    }
}

fn fill_in(text: &str, recalled: Vec<Recalled>, worker: &mut Worker, output: &mut String) -> Basis {
    let (mut done_bytes, mut basis) = (0, recalled.iter().map(|it| it.basis).min().unwrap_or(Basis::Engine));
    let mut translate = |rest: &str, output: &mut String| {
        if rest.contains(char::is_alphanumeric) {
            basis = Basis::Engine;
        }
        worker.translate_into(rest, output);
    };
    for Recalled { bytes, translation, .. } in recalled {
        translate(&text[done_bytes..bytes.start], output);
        *output += &translation;
        done_bytes = bytes.end;
    }
    translate(&text[done_bytes..], output);
    basis
}
