//! The user's terms, in any of their forms, and words that were left in the source language.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Check, Finding};
use crate::grammar::{Author, Entry, Language, Pair};
use crate::text::{Key, Span, TokenKind, WritingSystem, tokenise};

struct Word {
    span: Span,
    /// As it is written, and each lemma that it may have.
    keys: Vec<Key>,
}

fn word_spans(text: &str) -> impl Iterator<Item = Span> {
    tokenise(text)
        .filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Number))
        .map(|token| token.span)
}

fn words(text: &str, language: &Language, lender: Option<&Language>) -> Vec<Word> {
    let word = |span: Span| {
        let analyses = language.analyse(span.of(text), lender);
        let forms = analyses.iter().map(|analysis| analysis.lexeme.lemma.as_str()).chain([span.of(text)]);
        Word { span, keys: forms.map(|form| language.folding().key(form)).collect() }
    };
    word_spans(text).map(word).collect()
}

fn keys(phrase: &str, language: &Language) -> Vec<Key> {
    word_spans(phrase).map(|span| language.folding().key(span.of(phrase))).collect()
}

pub(super) struct Terms<'a> {
    pair: &'a Pair,
    /// The user's entries with the words of their source, by the first.
    by_first_word: FxHashMap<Key, Vec<(Vec<Key>, &'a Entry)>>,
}

impl<'a> Terms<'a> {
    pub fn new(pair: &'a Pair) -> Self {
        let mut by_first_word: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let own = pair.dictionary.entries().take_while(|entry| entry.author == Author::User);
        // An entry with a condition need not apply.
        for entry in own.filter(|entry| entry.when.is_none()) {
            let source = keys(&entry.lemma, &pair.source);
            if let Some(&first) = source.first() {
                by_first_word.entry(first).or_default().push((source, entry));
            }
        }
        Self { pair, by_first_word }
    }

    /// Where terms overlap the longest holds, and any of its translations will do.
    pub fn check(&self, source: &str, target: &str) -> Vec<Finding> {
        let (pair, mut findings) = (self.pair, Vec::new());
        if self.by_first_word.is_empty() {
            return findings;
        }
        let written: FxHashSet<_> =
            words(target, &pair.target, None).into_iter().flat_map(|word| word.keys).collect();
        let is_used = |entry: &&Entry| {
            entry
                .target
                .words
                .iter()
                .flat_map(|word| keys(&word.lemma, &pair.target))
                .all(|key| written.contains(&key))
        };
        let source_words = words(source, &pair.source, pair.lender());
        let mut rest = source_words.as_slice();
        while let Some(first) = rest.first() {
            let starting = first.keys.iter().filter_map(|key| self.by_first_word.get(key)).flatten();
            let found = starting.filter(|(keys, _)| {
                keys.len() <= rest.len() && keys.iter().zip(rest).all(|(key, word)| word.keys.contains(key))
            });
            let length = found.clone().map(|(keys, _)| keys.len()).max().unwrap_or(1);
            let entries: Vec<_> =
                found.filter(|(keys, _)| keys.len() == length).map(|&(_, entry)| entry).collect();
            if let Some(entry) = entries.first().filter(|_| !entries.iter().any(is_used)) {
                let message = format!("Your dictionary has {} for {}", entry.target.text(), entry.lemma);
                let span = Span { end_byte: rest[length - 1].span.end_byte, ..first.span };
                findings.push(Finding::new(Check::Terms, message).in_source(span));
            }
            rest = &rest[length..];
        }
        findings
    }
}

/// Acronyms and names such as `iPhone` may stay. Between languages of one script, so may any word that the target
/// language has too, or that the dictionary gives no other word for.
pub(super) fn untranslated(pair: &Pair, source: &str, target: &str) -> Vec<Finding> {
    let source_words: FxHashMap<_, _> = word_spans(source).map(|span| (span.of(source), span)).collect();
    let is_foreign = |word: &str| match WritingSystem::of(word) {
        None => false,
        Some(script) if script != pair.target.manifest.script => {
            word.chars().count() > 1 && !word.chars().skip(1).any(char::is_uppercase)
        }
        Some(_) => {
            let analyses = pair.source.analyse(word, None);
            let mut senses = analyses
                .iter()
                .flat_map(|it| pair.dictionary.senses(&it.lexeme.lemma, it.lexeme.pos))
                .peekable();
            senses.peek().is_some()
                && senses.all(|entry| entry.target.text() != entry.lemma)
                && pair.target.analyse(word, None).is_empty()
        }
    };
    let copied = word_spans(target).filter_map(|span| Some((*source_words.get(span.of(target))?, span)));
    let finding = |(own, span): (Span, Span)| {
        Finding::new(Check::Untranslated, format!("{} is not translated", span.of(target)))
            .in_source(own)
            .in_target(span)
    };
    copied.filter(|(_, span)| is_foreign(span.of(target))).map(finding).collect()
}
