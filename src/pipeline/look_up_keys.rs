//! What a translation depends on, so that a caller can tell which texts an edit leaves alone.

use std::sync::Arc;

use super::Translator;
use crate::text::{Key, TokenKind};

impl Translator {
    /// The loose spellings by which a token can reach a row of the dictionary, in any context.
    pub fn keys_of(&self, token: &str, kind: TokenKind) -> Vec<Key> {
        let source = &self.pair().source;
        let mut keys = vec![source.folding().key(token)];
        if self.parser().is_none() {
            for reading in self.read_token(token, kind).readings {
                keys.extend(reading.parts().flat_map(|part| [part.facts.lemma, part.facts.form]));
            }
            return keys;
        }
        // The parser's tag decides the letter case, and whether a full stop belongs to the word.
        let lower = token.to_lowercase();
        for form in [token].into_iter().chain((lower != token).then_some(lower.as_str())) {
            let other = form.strip_suffix('.').map_or_else(|| format!("{form}."), String::from);
            let found =
                [source.analyse(form, None), source.analyse(&other, None), source.morphology.guess(form)];
            keys.extend(found.iter().flatten().map(|analysis| analysis.lexeme.key));
        }
        keys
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
