//! Writing a word that has no entry in the target's script.

use super::Translator;
use super::reading::Part;
use crate::grammar::pattern::Origin;
use crate::grammar::{Phrase, PhraseWord, Pos};
use crate::text::WritingSystem;

/// The language model chooses among this many spellings, and so favours those that are words.
const SPELLINGS: usize = 4;
const MAX_NAME_PREFIX_LETTERS: usize = 4;
const APOSTROPHES: [char; 2] = ['\'', '’'];

#[derive(Clone, Debug)]
pub(super) struct Transliteration {
    pub phrase: Phrase,
    pub log10: f32,
    /// Whether the word is part of a name, and the dictionary has it as a common word.
    pub has_entry: bool,
}

impl Translator {
    /// Acronyms and names such as iPhone stay as they are.
    pub(super) fn transliterate(&self, part: &mut Part, typed: &str) {
        let (pair, Some(transducer)) = (self.pair(), &self.models().transducer) else { return };
        let is_foreign_script =
            WritingSystem::of(typed).is_some_and(|script| script != pair.target.manifest.script);
        let has_entry = part.facts.pos == Pos::NAME
            && part.senses.first().is_some_and(|entry| entry.pos != Pos::NAME && !part.is_users());
        let has_inner_capital = typed.chars().skip(1).any(char::is_uppercase);
        if !(part.facts.origin == Origin::Unknown || has_entry)
            || !is_foreign_script
            || (has_inner_capital && !(part.facts.pos == Pos::NAME && is_prefixed_name(typed)))
        {
            return;
        }
        let typed = if has_inner_capital { &typed.replace(APOSTROPHES, "") } else { typed };
        // A noun is borrowed as a lemma and inflects. Any other word is spelled as it stands, and a name takes its endings.
        let is_noun = part.facts.pos == Pos::NOUN;
        let guesses = transducer
            .transduce(if is_noun || part.facts.pos == Pos::VERB { &part.lemma } else { typed }, SPELLINGS);
        let pos = matches!(part.facts.pos, Pos::NOUN | Pos::NAME).then_some(part.facts.pos);
        let phrase = |lemma| Phrase::of_word(PhraseWord { lemma, pos, features: None });
        part.transliterations = guesses
            .into_iter()
            .map(|guess| Transliteration { phrase: phrase(guess.text), log10: guess.log10, has_entry })
            .collect();
    }
}

/// A short capitalised word written onto a longer one, as in McGregor, O'Hagan and FitzGerald.
fn is_prefixed_name(typed: &str) -> bool {
    let Some(last_capital) = typed.rfind(char::is_uppercase) else { return false };
    let (prefix, name) = typed.split_at(last_capital);
    let letters = |word: &str| {
        let rest = word.strip_prefix(char::is_uppercase)?;
        rest.chars().all(char::is_lowercase).then(|| word.chars().count())
    };
    let least = if prefix.ends_with(APOSTROPHES) { 1 } else { 2 };
    let lengths = letters(prefix.trim_end_matches(APOSTROPHES)).zip(letters(name));
    lengths.is_some_and(|(prefix, name)| (least..=MAX_NAME_PREFIX_LETTERS).contains(&prefix) && prefix < name)
}
