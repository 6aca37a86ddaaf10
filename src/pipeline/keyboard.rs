//! Typing the target language by its sounds, on a Latin keyboard.

use std::sync::Arc;

use super::Translator;
use crate::grammar::{Diagnostic, Library, Speller};
use crate::model::lm::WordId;
use crate::model::transducer::{MAX_WORD_LETTERS, Transducer};
use crate::text::{Text, TokenKind, tokenise};

/// How many spellings the language model chooses among, from a transducer and from a table.
const TRANSDUCED: usize = 40;
const SPELLED: usize = 600;
/// The language model's weight against the spelling's own, and what a word that it has never seen pays.
const FAMILIARITY: f32 = 0.7;
const UNSEEN: f32 = 1.5;

/// Cloning is cheap.
#[derive(Clone)]
pub struct Keyboard {
    translator: Translator,
    transducer: Option<Arc<Transducer>>,
    table: Option<Arc<Speller>>,
}

impl Keyboard {
    /// From the target language's `keyboard.tsv`, and a transducer from Latin letters into it. `None` with neither.
    pub fn new(
        translator: &Translator,
        library: &Library,
        transducer: Option<Arc<Transducer>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let target = &translator.pair().target;
        let file = library.file(&format!("languages/{}/keyboard.tsv", target.code));
        let table = file.map(|file| Arc::new(Speller::read(file, target.folding(), false, diagnostics)));
        (table.is_some() || transducer.is_some()).then(|| Self {
            translator: translator.clone(),
            transducer,
            table,
        })
    }

    /// Up to `count` spellings of a word or a sign, the likeliest after the text `before` first.
    pub fn spell(&self, typed: &str, before: &str, count: usize) -> Vec<String> {
        let typed = typed.trim().to_lowercase();
        if typed.is_empty() || typed.chars().count() > MAX_WORD_LETTERS {
            return Vec::new();
        }
        let is_word = typed.chars().all(char::is_alphabetic);
        let transducer = self.transducer.iter().filter(|_| is_word);
        let transduced =
            transducer.flat_map(|it| it.transduce(&typed, TRANSDUCED)).map(|it| (it.text, it.log10));
        let spelled = self.table.iter().flat_map(|table| table.spellings(&typed).take(SPELLED));
        let familiarity = self.familiarity_after(before);
        let mut ranked: Vec<(Text, f32)> = transduced
            .chain(spelled.map(|(text, cost)| (text, -cost)))
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, log10)| (log10 + familiarity(&text), text))
            .map(|(score, text)| (text, score))
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut spellings: Vec<String> = Vec::new();
        for (text, _) in ranked {
            if spellings.len() < count && !spellings.iter().any(|known| *known == text) {
                spellings.push(text.into());
            }
        }
        spellings
    }

    fn familiarity_after(&self, before: &str) -> impl Fn(&str) -> f32 {
        let (target, model) = (&self.translator.pair().target, self.translator.language_model());
        let state = model.map(|model| {
            let words =
                tokenise(before).map(|it| model.word(&target.model_word(it.span.of(before), it.kind)));
            words.fold(model.begin_sentence(), |state, word| model.score(&state, word).state)
        });
        move |text| {
            model.zip(state).map_or(0.0, |(model, state)| {
                let word = model.word(&target.model_word(text, TokenKind::Word));
                FAMILIARITY * model.score(&state, word).log10 - UNSEEN * f32::from(word == WordId::UNKNOWN)
            })
        }
    }
}
