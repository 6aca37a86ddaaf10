//! What a translation depends on, so that a caller can tell which texts an edit leaves alone.

use std::sync::Arc;

use super::Translator;
use crate::text::{Key, TokenKind};

impl Translator {
    /// The loose spellings by which a token can reach an entry, in any context.
    pub fn keys_of(&self, token: &str, kind: TokenKind) -> Vec<Key> {
        let source = &self.pair().source;
        let mut keys = vec![source.folding().key(token)];
        if self.parser().is_none() {
            for reading in self.read_token(token, kind, &Default::default()).readings {
                keys.extend(reading.parts().flat_map(|part| [part.facts.lemma, part.facts.form]));
            }
            return keys;
        }
        for form in letter_cases(token) {
            // The parser's reading finds an abbreviation with its last full stop or without.
            let other = form.strip_suffix('.').map_or_else(|| format!("{form}."), String::from);
            let found = [form, other].map(|form| source.analyse(&form, None));
            keys.extend(found.iter().flatten().map(|analysis| analysis.lexeme.key));
        }
        keys
    }

    /// Those of the lemmas that a parsed token may be guessed to have. They cost more to find, no entry changes
    /// them, and they reach only bans and entries of several words.
    pub fn guessed_keys_of(&self, token: &str) -> Vec<Key> {
        let forms = letter_cases(token).filter(|_| self.parser().is_some());
        let guesses = forms.flat_map(|form| self.pair().source.morphology.guess(&form));
        guesses.map(|guess| guess.lexeme.key).collect()
    }

    /// Whether the two would translate alike from the same lexicons.
    pub fn is_set_up_like(&self, other: &Self) -> bool {
        let (own, others) = (self.models(), other.models());
        self.strategy() == other.strategy()
            && self.amended_parses() == other.amended_parses()
            && own.language_model.as_ref().map(Arc::as_ptr) == others.language_model.as_ref().map(Arc::as_ptr)
            && own.options.iter().map(Arc::as_ptr).eq(others.options.iter().map(Arc::as_ptr))
    }
}

/// The parser's tag decides whether a word keeps its capitals.
fn letter_cases(token: &str) -> impl Iterator<Item = String> {
    let lower = Some(token.to_lowercase()).filter(|lower| lower != token);
    lower.into_iter().chain([token.to_owned()])
}
