//! Writing a word that has no entry in the target's script.

use super::Translator;
use super::reading::Part;
use crate::grammar::pattern::Origin;
use crate::grammar::{Phrase, PhraseWord};
use crate::text::WritingSystem;

/// The language model chooses among this many spellings, and so favours those that are words.
const SPELLINGS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Transliteration {
    pub phrase: Phrase,
    pub log10: f32,
}

impl Translator {
    /// Acronyms and names such as iPhone, which have a capital inside, stay as they are.
    pub(super) fn transliterate(&self, part: &mut Part) {
        let (pair, Some(transducer), Some(typed)) = (self.pair(), &self.models().transducer, &part.verbatim)
        else {
            return;
        };
        let is_foreign_script =
            WritingSystem::of(&typed.text).is_some_and(|script| script != pair.target.manifest.script);
        if part.facts.origin != Origin::Unknown
            || !is_foreign_script
            || typed.text.chars().skip(1).any(char::is_uppercase)
        {
            return;
        }
        // A noun is borrowed as a lemma and inflects. Any other word is spelled as it stands.
        let is_noun = pair.inventory.pos_name(part.facts.pos) == "NOUN";
        let guesses = transducer.transduce(if is_noun { &part.lemma } else { &typed.text }, SPELLINGS);
        let pos = is_noun.then_some(part.facts.pos);
        let phrase = |lemma| Phrase::of_word(PhraseWord { lemma, pos, features: None });
        part.transliterations = guesses
            .into_iter()
            .map(|guess| Transliteration { phrase: phrase(guess.text), log10: guess.log10 })
            .collect();
    }
}
