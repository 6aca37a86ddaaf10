//! Where the words of a text stand.

use rustc_hash::FxHashMap;

use crate::grammar::{Entry, Language};
use crate::pipeline::Translator;
use crate::text::{Key, Span, Token, WritingSystem, tokenise};

/// A piece of the user's text, with their translation if they have made one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub source: String,
    pub translation: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// An index into the passages.
    pub passage: usize,
    pub span: Span,
}

pub(super) fn words(language: &Language, text: &str) -> Vec<Token> {
    let (mut rest, mut sentence, mut words) = (tokenise(text).peekable(), Vec::new(), Vec::new());
    while language.manifest.next_sentence(text, &mut rest, &mut sentence) {
        words.extend_from_slice(&sentence);
    }
    words
}

/// The first place in each passage that could be an entry's source, in any form. The entry need not be saved.
pub fn examples(translator: &Translator, entry: &Entry, passages: &[Passage]) -> Vec<Example> {
    let (pair, mut worker) = (translator.pair(), translator.worker());
    let (language, folding) = (&pair.source, pair.source.folding());
    // A part of speech that is new to the pair has no forms.
    let lexeme = language.lexeme(&entry.lemma, entry.pos, &Default::default());
    let forms: Vec<_> =
        language.morphology.all_forms(&lexeme).iter().map(|form| folding.key(&form.text)).collect();
    let mut readings = |word: &str| {
        let analyses = language.analyse(word, pair.lender());
        let fitting = analyses.iter().filter(|it| entry.is_multiword() || it.lexeme.pos == entry.pos);
        let mut keys: Vec<Key> = fitting.map(|it| it.lexeme.key).chain([folding.key(word)]).collect();
        if language.from_latin.is_some() && WritingSystem::of(word) == Some(WritingSystem::LATIN) {
            keys.extend(worker.tagged(word).iter().map(|token| folding.key(&token.lemma)));
        } else if analyses.is_empty() {
            keys.extend(language.morphology.guess(word).iter().map(|it| it.lexeme.key));
        }
        if !entry.is_multiword() && forms.contains(&folding.key(word)) {
            keys.push(entry.source_words[0]);
        }
        keys
    };
    let mut known = FxHashMap::default();
    let mut found = Vec::new();
    for (passage, Passage { source, .. }) in passages.iter().enumerate() {
        let words = words(language, source);
        let place = words.windows(entry.source_words.len()).find(|run| {
            run.iter().zip(&entry.source_words).all(|(token, key)| {
                let word = token.span.of(source);
                known.entry(word).or_insert_with(|| readings(word)).contains(key)
            })
        });
        let span = |run: &[Token]| (run[0].span.start_byte..run[run.len() - 1].span.end_byte).into();
        found.extend(place.map(|run| Example { passage, span: span(run) }));
    }
    found
}
