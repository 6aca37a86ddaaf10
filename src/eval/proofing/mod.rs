//! The checks that a translator runs on each segment.

mod numbers;
mod punctuation;
mod tags;
mod words;

pub use self::tags::missing_tags;
use self::words::Terms;
use crate::grammar::Pair;
use crate::text::{Span, TaggedText};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Check {
    Numbers,
    Tags,
    Terms,
    Untranslated,
    Punctuation,
}

impl Check {
    pub fn name(self) -> &'static str {
        match self {
            Self::Numbers => "Numbers",
            Self::Tags => "Tags",
            Self::Terms => "Terms",
            Self::Untranslated => "Untranslated",
            Self::Punctuation => "Punctuation",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Check,
    pub message: String,
    /// What it is about, in the plain text of each side.
    pub source: Option<Span>,
    pub target: Option<Span>,
}

impl Finding {
    fn new(kind: Check, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None, target: None }
    }

    fn in_source(self, span: Span) -> Self {
        Self { source: Some(span), ..self }
    }

    fn in_target(self, span: Span) -> Self {
        Self { target: Some(span), ..self }
    }
}

/// Holds an index of the user's entries, so it is made again after an edit to the dictionary.
pub struct Proofreader<'a> {
    pair: &'a Pair,
    terms: Terms<'a>,
}

impl<'a> Proofreader<'a> {
    pub fn new(pair: &'a Pair) -> Self {
        Self { pair, terms: Terms::new(pair) }
    }

    /// In the order of [`Check`].
    pub fn check(&self, source: &TaggedText, target: &TaggedText) -> Vec<Finding> {
        let (source_text, target_text) = (source.text(), target.text());
        if target.tags().is_empty() && target_text.trim().is_empty() {
            return vec![Finding::new(Check::Untranslated, "The translation is empty")];
        }
        let mut findings = numbers::check(source_text, target_text);
        findings.extend(tags::check(source, target));
        findings.extend(self.terms.check(source_text, target_text));
        findings.extend(words::untranslated(self.pair, source_text, target_text));
        findings.extend(punctuation::check(self.pair, source_text, target_text));
        findings
    }
}
