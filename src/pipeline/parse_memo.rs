//! Parses that are kept for texts which are translated again and again. No edit to the lexicons changes one.

use std::sync::{Mutex, PoisonError};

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

    pub(super) fn parse(&self, model: &SyntaxModel, forms: &[&str]) -> Vec<ParsedWord> {
        let (key, parses) = (forms.join("\n"), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = parses().get(&key) {
            return known.clone();
        }
        let parse = model.parse_given(forms, &[]);
        parses().insert(key, parse.clone());
        parse
    }
}
