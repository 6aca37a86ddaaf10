//! Tokens with their lemmas.

use rustc_hash::FxHashMap;

use crate::grammar::Language;
use crate::grammar::morphology::Analysis;
use crate::text::Text;

/// What each affix costs a reading, so that the one that explains least away wins.
const AFFIX_COST: f32 = 0.3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word {
    pub form: Text,
    /// Words with the same lemma, whatever its case, share their statistics.
    pub lemma: Text,
}

impl Word {
    /// A word of a language with no morphology: its own lemma.
    pub fn plain(form: &str) -> Self {
        Self { form: form.into(), lemma: form.into() }
    }
}

/// Gives each token the lemma of its likeliest reading out of context, in its loose spelling.
/// It analyses each form once, so keep one for a whole corpus.
pub struct Lemmatiser<'a> {
    language: &'a Language,
    lender: Option<&'a Language>,
    lemmas: FxHashMap<Text, Text>,
}

impl<'a> Lemmatiser<'a> {
    pub fn new(language: &'a Language, lender: Option<&'a Language>) -> Self {
        Self { language, lender, lemmas: FxHashMap::default() }
    }

    pub fn words(&mut self, tokens: impl IntoIterator<Item: AsRef<str>>) -> Vec<Word> {
        tokens.into_iter().map(|token| self.word(token.as_ref())).collect()
    }

    pub fn word(&mut self, form: &str) -> Word {
        let Self { language, lender, lemmas } = self;
        let lemma = lemmas.entry(form.into()).or_insert_with(|| {
            let listed = likeliest(language.analyse(form, *lender))
                .or_else(|| likeliest(lender.as_ref()?.analyse(form, None)));
            let reading = listed.or_else(|| likeliest(language.morphology.guess(form)));
            language.folding().loose(reading.as_ref().map_or(form, |reading| &reading.lexeme.lemma))
        });
        Word { form: form.into(), lemma: lemma.clone() }
    }
}

fn likeliest(readings: Vec<Analysis>) -> Option<Analysis> {
    let doubts = |reading: &Analysis| (!reading.is_exact, reading.is_borrowed);
    let cost = |reading: &Analysis| AFFIX_COST * f32::from(reading.affix_count) - reading.weight;
    readings.into_iter().min_by(|a, b| doubts(a).cmp(&doubts(b)).then(cost(a).total_cmp(&cost(b))))
}
