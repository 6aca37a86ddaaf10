//! How much of a text a pair knows, and which of its rules the text exercises.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::rules::Rule;
use crate::grammar::{Location, Pair};
use crate::pipeline::Trace;
use crate::pipeline::trace::{Origin, RuleRef};
use crate::text::TokenKind;

/// Counts of running words, by the reading that the tagger chose. Each word is counted once.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// A dictionary or a word list has its stem, or an entry of several words covers it.
    pub listed: usize,
    /// The language model's vocabulary has it, and no lexicon does.
    pub in_model_only: usize,
    /// Of a third language, or a code, and passed through.
    pub foreign: usize,
    unknown: FxHashMap<String, usize>,
    fired: FxHashSet<Location>,
}

impl Coverage {
    pub fn add(&mut self, trace: &Trace) {
        let phrases = trace.best().words.iter().filter(|word| word.entry.is_some() && word.tokens.len() > 1);
        let in_phrase: FxHashSet<_> = phrases.flat_map(|word| word.tokens.clone()).collect();
        for (index, token) in
            trace.tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Word)
        {
            let chosen = &token.readings[0];
            *match chosen.origin {
                _ if chosen.is_listed || in_phrase.contains(&index) => &mut self.listed,
                _ if token.is_unknown() => {
                    self.unknown.entry(token.span.of(&trace.source).into()).or_default()
                }
                Origin::Foreign | Origin::Literal => &mut self.foreign,
                Origin::Dictionary => &mut self.listed,
                _ => &mut self.in_model_only,
            } += 1;
        }
        self.fired.extend(fired_rules(trace).map(|rule| rule.location.clone()));
    }

    pub fn unknown(&self) -> usize {
        self.unknown.values().sum()
    }

    pub fn words(&self) -> usize {
        self.listed + self.in_model_only + self.foreign + self.unknown()
    }

    /// Each with its count, the commonest first.
    pub fn unknown_words(&self) -> Vec<(&str, usize)> {
        let mut words: Vec<_> = self.unknown.iter().map(|(word, &count)| (word.as_str(), count)).collect();
        words.sort_by_key(|&(word, count)| (Reverse(count), word));
        words
    }

    pub fn unfired_rules<'p>(&self, pair: &'p Pair) -> Vec<&'p Rule> {
        pair.tagger.iter().chain(&pair.transfer).filter(|rule| !self.fired.contains(&rule.location)).collect()
    }
}

/// The tagger rules that weighed any reading, and the transfer rules that shaped the best translation.
pub fn fired_rules(trace: &Trace) -> impl Iterator<Item = &RuleRef> {
    let readings = trace.tokens.iter().flat_map(|token| &token.readings);
    readings.flat_map(|reading| &reading.rules).chain(trace.best().rules())
}
