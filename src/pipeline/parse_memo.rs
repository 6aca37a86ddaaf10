//! Parses that are kept for texts which are translated again and again. No edit to the lexicons changes one.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::model::syntax::{ParsedWord, SyntaxModel};

/// It must only ever be used with one model.
#[derive(Default)]
pub struct ParseMemo(Mutex<FxHashMap<String, Vec<ParsedWord>>>);

impl ParseMemo {
    pub(super) fn of(model: &SyntaxModel, sentences: &[&[&str]]) -> Self {
        let keys = sentences.iter().map(|forms| forms.join("\n"));
        Self(Mutex::new(keys.zip(model.parse_all(sentences)).collect()))
    }

    pub(super) fn known(&self, forms: &[&str]) -> Option<Vec<ParsedWord>> {
        self.parses().get(&forms.join("\n")).cloned()
    }

    pub(super) fn parse(&self, model: &SyntaxModel, forms: &[&str]) -> Vec<ParsedWord> {
        self.known(forms).unwrap_or_else(|| {
            let parse = model.parse(forms);
            self.parses().insert(forms.join("\n"), parse.clone());
            parse
        })
    }

    fn parses(&self) -> MutexGuard<'_, FxHashMap<String, Vec<ParsedWord>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
