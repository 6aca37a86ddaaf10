//! Analysing and generating a word on its own, with no sentence to choose by.

use std::sync::Arc;

use super::morphology::{Analysis, Form, ListedWord};
use super::{Features, Language, Pos};
use crate::text::Text;

impl Language {
    /// The likeliest first, and the spelling as typed before any folded one. Guesses only if no stem is known.
    pub fn readings(&self, word: &str) -> Vec<Analysis> {
        let mut readings = self.analyse(word, None);
        if readings.is_empty() {
            readings = self.morphology.guess(word);
        }
        readings.sort_by(|a, b| {
            b.is_exact
                .cmp(&a.is_exact)
                .then(b.weight.total_cmp(&a.weight))
                .then(a.affix_count.cmp(&b.affix_count))
        });
        readings
    }

    /// Without optional marks.
    pub fn likeliest_lemma(&self, word: &str) -> Option<Text> {
        self.readings(word).first().map(|reading| self.folding().plain(&reading.lexeme.lemma))
    }

    /// The forms of every word with this lemma, the usual one first. Variants are spellings that are read but
    /// never written.
    pub fn forms(&self, lemma: &str, pos: Pos, features: &Features, with_variants: bool) -> Vec<Text> {
        let morphology = &self.morphology;
        let mut lexemes: Vec<_> = self.lexicon.find(&self.folding().lemma(lemma), pos).cloned().collect();
        let is_listed = !lexemes.is_empty();
        let guessed = morphology.in_guessing_classes(&ListedWord { lemma, pos, ..Default::default() });
        if !is_listed {
            lexemes.push(morphology.infer(lemma, pos).into());
        } else if lexemes.iter().any(|lexeme| lexeme.features.agrees_with(features)) {
            lexemes.retain(|lexeme| lexeme.features.agrees_with(features));
        }
        // Features that spell out a whole reading say which of several homonyms is meant.
        let has_reading = |lexeme: &Arc<_>| !morphology.spellings(lexeme, features, true).is_empty();
        let guessed: Vec<_> = guessed.into_iter().map(Arc::new).filter(has_reading).collect();
        if lexemes.iter().any(has_reading) || (!is_listed && !guessed.is_empty()) {
            lexemes.retain(has_reading);
        }
        lexemes.extend(guessed.into_iter().filter(|_| with_variants || !is_listed));

        let usual = lexemes.iter().flat_map(|lexeme| morphology.generate(lexeme, features));
        let others = lexemes.iter().flat_map(|lexeme| morphology.spellings(lexeme, features, with_variants));
        let mut texts = Vec::new();
        for Form { text, .. } in usual.chain(others) {
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        texts
    }
}
