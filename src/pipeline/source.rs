//! Where a word's translations come from, and what each scores for that.

use std::ptr;

use smallvec::SmallVec;

use super::Translator;
use super::reading::Part;
use super::scores::{Component, Scores};
use super::transliterate::Transliteration;
use super::word::Word;
use crate::grammar::pattern::Origin;
use crate::grammar::{Entry, Phrase, Pos};
use crate::model::options::{LearnedOption, Record, SourceKey};

/// Where a word's translation comes from.
#[derive(Clone, Copy)]
pub(super) enum Source<'s> {
    Entry(&'s Entry),
    Rule(&'s Phrase),
    /// The word is its own translation.
    Itself(&'s Part<'s>),
    Transliterated(&'s Transliteration),
    Lemma(LearnedOption<'s>, &'s Part<'s>),
    Phrase(LearnedOption<'s>, &'s [SourceKey]),
}

impl<'s> Source<'s> {
    pub fn of(word: &Word<'s>) -> impl Iterator<Item = Self> + use<'s> {
        let senses = if word.given.is_some() { &[] } else { word.senses };
        let untranslated = word.part.filter(|_| senses.is_empty() && word.given.is_none());
        let is_whole =
            |_: &&Part| word.given.is_none() && !senses.first().is_some_and(|entry| entry.is_multiword());
        let spellings = word.part.filter(is_whole).map_or(&[][..], |part| &part.transliterations);
        let other =
            word.given.map(Self::Rule).or(untranslated.filter(|_| spellings.is_empty()).map(Self::Itself));
        let other = other.into_iter().chain(spellings.iter().map(Self::Transliterated));
        // A multiword entry has the part of its first word only.
        let is_open = word.given.is_none()
            && word.tokens.first == word.tokens.last
            && !senses.first().is_some_and(|entry| entry.is_multiword())
            && !word.is_users();
        let learned = word
            .part
            .filter(|part| is_open && part.facts.pos.is_content())
            .and_then(|part| Some((part.learned?, part)));
        let lemmas = learned
            .into_iter()
            .flat_map(|(record, part)| record.options().map(move |option| Self::Lemma(option, part)));
        let phrases = word
            .phrases
            .into_iter()
            .flat_map(|phrases| phrases.options.iter().map(|&option| Self::Phrase(option, phrases.source)));
        // A confirmed wording is a word of its own in the lattice, with that one translation.
        let count = if word.facts.origin == Origin::Confirmed { 1 } else { usize::MAX };
        senses.iter().map(|entry| Self::Entry(entry)).chain(other).chain(lemmas).chain(phrases).take(count)
    }

    /// All that [`Self::of`] looks at, so that two words with the same one have the same sources.
    pub fn identity_of_all(word: &Word) -> SmallVec<[usize; 16]> {
        let Word { part, given, senses, phrases, tokens, is_pinned, facts, .. } = word;
        let flags = [tokens.first == tokens.last, *is_pinned, facts.origin == Origin::Confirmed];
        let mut identity = SmallVec::from_slice(&[
            part.map_or(0, |part| ptr::from_ref(part).addr()),
            given.map_or(0, |phrase| ptr::from_ref(phrase).addr()),
            flags.into_iter().fold(0, |bits, flag| 2 * bits + usize::from(flag)),
        ]);
        senses.iter().for_each(|entry| identity.push(Source::Entry(entry).address()));
        phrases.iter().flat_map(|phrases| phrases.options).for_each(|option| identity.push(option.address()));
        identity
    }

    /// They all outlive the memo, so their addresses identify them.
    pub fn address(self) -> usize {
        match self {
            Self::Entry(entry) => ptr::from_ref(entry).addr(),
            Self::Rule(phrase) => ptr::from_ref(phrase).addr(),
            Self::Itself(part) => ptr::from_ref(part).addr(),
            Self::Transliterated(spelling) => ptr::from_ref(spelling).addr(),
            Self::Lemma(option, _) | Self::Phrase(option, _) => option.address(),
        }
    }

    /// What all the forms of one source score alike.
    pub fn scores(self, translator: &Translator) -> Scores {
        let mut scores = Scores::default();
        match self {
            Source::Entry(entry) => {
                scores[Component::Sense] = entry.score;
                scores[Component::Unlike] = unlikeness(&entry.lemma, &entry.target.head().lemma);
                scores[Component::Multiword] = (entry.source_words.len() - 1) as f32;
                scores[Component::LemmaForward] =
                    entry_forward(translator, &entry.lemma, entry.pos, &entry.target);
            }
            Source::Itself(part) => {
                scores[Component::Guessed] = f32::from(part.facts.origin == Origin::Guessed);
                scores[Component::Unknown] = f32::from(part.facts.origin == Origin::Unknown);
                scores[Component::LemmaForward] = part.learned.map_or(0.0, |record| {
                    lemma_forward(record, |option| option.words().eq([part.lemma.as_str()]))
                });
            }
            Source::Lemma(option @ LearnedOption { statistics, .. }, part) => {
                scores[Component::Unlike] =
                    unlikeness(&part.lemma, option.words().last().unwrap_or_default());
                scores[Component::LearnedLemmas] = 1.0;
                scores[Component::LemmaForward] = statistics.forward;
                scores[Component::LemmaBackward] = statistics.backward;
                scores[Component::Rare] = 1.0 / statistics.count.max(1) as f32;
            }
            Source::Phrase(option @ LearnedOption { statistics, .. }, tokens) => {
                let is_copy = |word: &&str| {
                    tokens.contains(&SourceKey::token(&translator.pair().source.folding().loose(word)))
                };
                scores[Component::Phrases] = 1.0;
                if translator.strategy().uses_dictionary() {
                    scores[Component::Unconfirmed] = statistics.unconfirmed as f32;
                }
                scores[Component::PhraseTokens] = tokens.len() as f32;
                scores[Component::PhraseCopies] = option.words().filter(is_copy).count() as f32;
                scores[Component::Forward] = statistics.forward;
                scores[Component::Backward] = statistics.backward;
                scores[Component::LexicalForward] = statistics.lexical_forward;
                scores[Component::LexicalBackward] = statistics.lexical_backward;
                scores[Component::Rare] = 1.0 / statistics.count.max(1) as f32;
            }
            Source::Transliterated(spelling) => {
                scores[if spelling.has_entry { Component::Sounded } else { Component::Unknown }] = 1.0;
                scores[Component::Spelling] = spelling.log10;
            }
            Source::Rule(_) => {}
        }
        scores
    }
}

fn entry_forward(translator: &Translator, source: &str, pos: Pos, target: &Phrase) -> f32 {
    let key = SourceKey::lemma(source, translator.pair().inventory.pos_name(pos));
    let record = translator.strategy().uses_learned_options().then(|| translator.models().learned(key));
    record.flatten().map_or(0.0, |record| lemma_forward(record, |option| stands_for(option, target)))
}

/// Whether a learned lemma is an entry's translation, which it is known as by its last two words or by its head.
pub(super) fn stands_for(option: &LearnedOption, target: &Phrase) -> bool {
    let last = &target.words[target.words.len().saturating_sub(2)..];
    option.words().eq(last.iter().map(|word| word.lemma.as_str()))
        || (!ptr::eq(target.head(), &last[last.len() - 1])
            && option.words().eq([target.head().lemma.as_str()]))
}

/// How likely parallel text makes a translation of a lemma. One that it never shows counts as seen half a time.
fn lemma_forward(record: Record, is_it: impl Fn(&LearnedOption) -> bool) -> f32 {
    let seen = record.options().find(is_it);
    seen.map_or_else(|| (0.5 / (record.source.weight + 0.5)).log10(), |option| option.statistics.forward)
}

/// The share of the source's letters that the target lacks. Between close languages, the cognate is the safer choice.
pub(super) fn unlikeness(source: &str, target: &str) -> f32 {
    source.chars().filter(|&letter| !target.contains(letter)).count() as f32
        / source.chars().count().max(1) as f32
}
