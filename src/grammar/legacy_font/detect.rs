//! Telling whether text was typed in a legacy font: converted, it reads as the language.

use super::{LegacyFont, is_mostly_unicode, is_unicode, syllable};
use crate::grammar::{Library, Pair};
use crate::text::{TokenKind, WritingSystem, tokenise};

/// Only so much of a text is looked at.
const SAMPLE_BYTES: usize = 2 << 10;
/// One short word of any language may convert to a known one by chance.
const LEAST_KNOWN_WORDS: usize = 2;
/// Very short words are known too often, so one must have this many keys.
const LONG_WORD_KEYS: usize = 3;
const LEAST_SCORE: f32 = 0.4;
/// A malformed word cancels this many known words of its length.
const MALFORMED_WEIGHT: f32 = 2.0;

impl LegacyFont {
    /// The font, if any, in which `text` most looks like the pair's source language.
    pub fn detect(library: &Library, pair: &Pair, text: &str) -> Option<Self> {
        let scored =
            Self::suited_to(library, &pair.source).into_iter().map(|font| (font.score(text, pair), font));
        scored
            .filter(|&(score, _)| score >= LEAST_SCORE)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, font)| font)
    }

    /// Whether `text` looks like the pair's source language typed in this font.
    pub fn looks_like(&self, text: &str, pair: &Pair) -> bool {
        self.score(text, pair) >= LEAST_SCORE
    }

    /// The share of the keys that spell known words, less a penalty for those that spell malformed ones.
    fn score(&self, text: &str, pair: &Pair) -> f32 {
        let is_known = |word: &str| {
            !pair.source.analyse(word, pair.lender()).is_empty()
                || pair.lender().is_some_and(|lender| !lender.analyse(word, None).is_empty())
        };
        let text = text.trim_start();
        let lines =
            text[..text.floor_char_boundary(SAMPLE_BYTES)].lines().filter(|line| !is_mostly_unicode(line));
        let typed = lines.flat_map(str::split_whitespace).filter(|keys| {
            WritingSystem::of(keys).is_some() && !is_unicode(keys) && self.address_in(keys).is_none()
        });
        let (mut known_words, mut merit, mut all_keys) = (Vec::new(), 0.0, 0.0);
        for keys in typed {
            let (spelled, length) = (syllable::spell(keys, &self.layout), keys.chars().count() as f32);
            let words = tokenise(&spelled.text).filter(|token| token.kind == TokenKind::Word);
            let mut words = words.map(|token| token.span.of(&spelled.text)).peekable();
            all_keys += length;
            if spelled.is_malformed {
                merit -= MALFORMED_WEIGHT * length;
            } else if words.peek().is_some() && words.all(is_known) {
                merit += length;
                // A lone letter is too often a word, and a variable, to be evidence.
                if length > 1.0 && !known_words.contains(&keys) {
                    known_words.push(keys);
                }
            }
        }
        let has_long_word = known_words.iter().any(|keys| keys.chars().count() >= LONG_WORD_KEYS);
        if known_words.len() < LEAST_KNOWN_WORDS || !has_long_word { 0.0 } else { merit / all_keys }
    }
}
