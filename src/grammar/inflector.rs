//! Analysing and generating a word on its own, with no sentence to choose by.

use super::morphology::{Analysis, Lexeme, ListedWord};
use super::{Features, Inventory, Language, Pair, Pos};
use crate::text::Text;

pub struct Inflector {
    language: Language,
    /// The language whose stems this one inflects as its own.
    lender: Option<Language>,
    inventory: Inventory,
}

impl Inflector {
    pub fn new(language: Language, inventory: Inventory) -> Self {
        Self { language, lender: None, inventory }
    }

    /// A pair's source language, which knows the dictionary's headwords and the stems that it borrows.
    pub fn for_source(pair: Pair) -> Self {
        Self { lender: pair.lender().cloned(), language: pair.source, inventory: pair.inventory }
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// The spelling as typed before any folded one, own stems before borrowed ones, and then the likeliest
    /// first. Guesses only if no stem is known.
    pub fn readings(&self, word: &str) -> Vec<Analysis> {
        let mut readings = self.language.analyse(word, self.lender.as_ref());
        if readings.is_empty() {
            readings = self.language.morphology.guess(word);
        }
        let rank = |reading: &Analysis| (!reading.is_exact, reading.is_borrowed);
        readings.sort_by(|a, b| {
            rank(a).cmp(&rank(b)).then(b.weight.total_cmp(&a.weight)).then(a.affix_count.cmp(&b.affix_count))
        });
        readings
    }

    /// Without optional marks.
    pub fn likeliest_lemma(&self, word: &str) -> Option<Text> {
        self.readings(word).first().map(|reading| self.language.folding().plain(&reading.lexeme.lemma))
    }

    /// The usual form first. Features that are a whole reading give every form that has that reading; others give
    /// the forms that show the most of them. Variants are spellings that are read but never written.
    pub fn forms(&self, lemma: &str, pos: Pos, features: &Features, with_variants: bool) -> Vec<Text> {
        let morphology = &self.language.morphology;
        let mut lexemes = self.listed(lemma, pos);
        let is_listed = !lexemes.is_empty();
        if !is_listed {
            lexemes.push(morphology.infer(lemma, pos));
        }
        let sure = lexemes.len();
        if with_variants || !is_listed {
            lexemes.extend(morphology.in_guessing_classes(&ListedWord { lemma, pos, ..Default::default() }));
        }
        let exact = |with_variants| {
            lexemes.iter().flat_map(move |lexeme| morphology.spellings(lexeme, features, with_variants))
        };
        let mut forms: Vec<_> = exact(false).collect();
        if forms.is_empty() {
            let fitting = lexemes[..sure].iter().find(|lexeme| lexeme.features.agrees_with(features));
            forms.extend(morphology.generate(fitting.unwrap_or(&lexemes[0]), features));
        }
        if with_variants {
            forms.extend(exact(true));
        }
        let mut texts = Vec::new();
        for form in forms {
            if !texts.contains(&form.text) {
                texts.push(form.text);
            }
        }
        texts
    }

    fn listed(&self, lemma: &str, pos: Pos) -> Vec<Lexeme> {
        let own = self.language.lexicon.find(&self.language.folding().lemma(lemma), pos);
        let borrowed = self.lender.iter().flat_map(|lender| {
            let lent = lender.lexicon.find(&lender.folding().lemma(lemma), pos);
            lent.flat_map(|lexeme| self.language.morphology.borrowed(&lender.morphology, lexeme))
        });
        own.map(|lexeme| Lexeme::clone(lexeme)).chain(borrowed).collect()
    }
}
