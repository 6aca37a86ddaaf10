//! Confirmed translations, which win over the engine.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Segment;
use crate::pipeline::{ScoredText, Worker};
use crate::text::{SentenceRules, is_direction_mark};

/// The confirmed translation of each source text. Of several for one text, the first stands.
#[derive(Clone, Debug, Default)]
pub struct Confirmed {
    by_source: FxHashMap<String, String>,
    longest_source_bytes: usize,
}

impl Confirmed {
    pub(super) fn new(segments: &[Segment]) -> Self {
        let confirmed = segments
            .iter()
            .rev()
            .filter_map(|segment| Some((key(&segment.source), segment.confirmed_translation()?.into())));
        let by_source: FxHashMap<_, _> = confirmed.collect();
        Self { longest_source_bytes: by_source.keys().map(String::len).max().unwrap_or(0), by_source }
    }

    /// Spacing, direction marks and Unicode normal form make no difference.
    pub fn get(&self, source: &str) -> Option<&str> {
        self.by_source.get(&key(source)).map(String::as_str)
    }

    /// Appends the translation of `text`: confirmed for the sentences that have one, and the engine's for the rest.
    pub fn translate_into(
        &self,
        text: &str,
        rules: &SentenceRules,
        worker: &mut Worker,
        output: &mut String,
    ) {
        let mut done_bytes = 0;
        for (range, translation) in self.find(text, rules) {
            worker.translate_into(&text[done_bytes..range.start], output);
            *output += translation;
            done_bytes = range.end;
        }
        worker.translate_into(&text[done_bytes..], output);
    }

    /// The engine's candidates, led by the confirmed translation if any. That one has the best candidate's scores.
    pub fn candidates(
        &self,
        text: &str,
        rules: &SentenceRules,
        worker: &mut Worker,
        count: usize,
    ) -> Vec<ScoredText> {
        let mut candidates = worker.candidates(text, count);
        if !self.find(text, rules).is_empty() {
            let mut first =
                ScoredText { text: String::new(), ..candidates.first().cloned().unwrap_or_default() };
            self.translate_into(text, rules, worker, &mut first.text);
            candidates.retain(|candidate| candidate.text != first.text);
            candidates.insert(0, first);
            candidates.truncate(count);
        }
        candidates
    }

    /// The longest runs of whole sentences that are confirmed, from the left.
    fn find(&self, text: &str, rules: &SentenceRules) -> Vec<(Range<usize>, &str)> {
        let sentences = if self.by_source.is_empty() { Vec::new() } else { sentence_ranges(text, rules) };
        let mut found: Vec<(Range<usize>, &str)> = Vec::new();
        for (index, first) in sentences.iter().enumerate() {
            if found.last().is_none_or(|(taken, _)| taken.end <= first.start) {
                let runs = sentences[index..].iter().map(|last| first.start..last.end);
                let keyed = runs.map(|run| (key(&text[run.clone()]), run));
                let possible = keyed.take_while(|(key, _)| key.len() <= self.longest_source_bytes);
                found.extend(
                    possible.filter_map(|(key, run)| Some((run, self.by_source.get(&key)?.as_str()))).last(),
                );
            }
        }
        found
    }
}

pub(super) fn sentence_ranges(text: &str, rules: &SentenceRules) -> Vec<Range<usize>> {
    let range = |sentence: &str| {
        let start = sentence.as_ptr().addr() - text.as_ptr().addr();
        start..start + sentence.len()
    };
    rules.split(text).into_iter().map(range).collect()
}

fn key(source: &str) -> String {
    let composed: String = source.chars().filter(|&c| !is_direction_mark(c)).nfc().collect();
    composed.split_whitespace().collect::<Vec<_>>().join(" ")
}
