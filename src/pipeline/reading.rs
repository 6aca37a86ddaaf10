//! What a token may be, before its context is seen.

use std::sync::Arc;

use super::transliterate::Transliteration;
use crate::grammar::morphology::{Analysis, Lexeme};
use crate::grammar::pattern::{Facts, Origin};
use crate::grammar::{Author, Entry, Features, Language, Pair, Pos, Roles};
use crate::model::options::{Record, SourceKey};
use crate::text::{Folding, Key, Text, TokenKind};

/// One syntactic word of a reading: a clitic, or its host.
#[derive(Clone, Debug)]
pub(super) struct Part<'t> {
    pub facts: Facts,
    pub roles: Roles,
    pub lemma: Text,
    pub senses: Vec<&'t Entry>,
    /// The target word that it is, if it has no senses.
    pub itself: Option<Arc<Lexeme>>,
    /// What is written for it, if it has no senses and no rule inflects it.
    pub verbatim: Option<Verbatim>,
    pub transliterations: Box<[Transliteration]>,
    pub starts_multiword: bool,
    /// What parallel text translates its lemma as.
    pub learned: Option<Record<'t>>,
}

#[derive(Clone, Debug)]
pub(super) struct Verbatim {
    pub text: Text,
    pub kind: TokenKind,
    /// Whether it was written onto its host, and is to be again.
    pub is_clitic: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Reading<'t> {
    pub clitics: Option<Arc<[Part<'t>]>>,
    pub host: Part<'t>,
    pub prior: f32,
    pub analysis: Option<Analysis>,
    /// Whether the analysis is by the target language's morphology.
    pub is_in_target: bool,
    /// Whether the token is spelled as the lexicon spells it.
    pub is_as_typed: bool,
}

/// What kind of writing a token is, for identifying its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writing {
    /// Not a word, or a word that belongs to no language, such as laughter or a code.
    Neutral,
    OwnScript,
    /// Latin letters where the source language has another script.
    Latin {
        foreign: Option<u8>,
        is_capitalised: bool,
    },
    OtherScript,
}

#[derive(Debug)]
pub(super) struct TokenReadings<'t> {
    /// The likeliest first. Never empty.
    pub readings: Vec<Reading<'t>>,
    /// The token, untouched.
    pub as_typed: Part<'t>,
    pub key: Key,
    /// The token as learned phrases know it, and what they translate it as on its own.
    pub phrase_key: SourceKey,
    pub learned: Option<Record<'t>>,
    pub writing: Writing,
    /// Whether it is a good word of the target language as it stands.
    pub is_standard: bool,
    /// How much likelier it makes the source language than the target.
    pub evidence: f32,
}

impl<'t> Part<'t> {
    pub fn copied(text: &str, kind: TokenKind, origin: Origin, folding: &Folding) -> Self {
        let pos = match kind {
            TokenKind::Number => Pos::NUMBER,
            TokenKind::Punctuation => Pos::PUNCTUATION,
            TokenKind::Symbol => Pos::SYMBOL,
            TokenKind::Word | TokenKind::Protected => Pos::OTHER,
        };
        let key = folding.key(text);
        Self {
            facts: Facts { pos, origin, lemma: key, form: key, features: Features::default() },
            lemma: text.into(),
            senses: Vec::new(),
            itself: None,
            verbatim: Some(Verbatim { text: text.into(), kind, is_clitic: false }),
            starts_multiword: false,
            learned: None,
            transliterations: Box::default(),
            roles: Roles::default(),
        }
    }

    pub fn is_users(&self) -> bool {
        self.senses.first().is_some_and(|entry| entry.author == Author::User)
    }
}

impl<'t> Reading<'t> {
    pub fn of_part(host: Part<'t>, prior: f32) -> Self {
        Self { clitics: None, host, prior, analysis: None, is_in_target: false, is_as_typed: true }
    }

    pub fn clitics(&self) -> &[Part<'t>] {
        self.clitics.as_deref().unwrap_or_default()
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part<'t>> {
        self.clitics().iter().chain([&self.host])
    }

    /// The language whose morphology gave its analysis.
    pub fn language<'p>(&self, pair: &'p Pair) -> &'p Language {
        if self.is_in_target { &pair.target } else { &pair.source }
    }

    /// With those that its clitics stand for.
    pub fn features(&self) -> &Features {
        self.analysis.as_ref().map_or(&self.host.facts.features, |analysis| &analysis.features)
    }

    pub fn origin(&self) -> Origin {
        self.host.facts.origin
    }

    /// Whether a dictionary or a word list has its stem.
    pub fn is_listed(&self) -> bool {
        self.analysis.as_ref().is_some_and(|analysis| !analysis.lexeme.is_guess)
    }

    /// Whether the two are one word of the target language, written alike.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let texts = |reading: &Self| {
            reading.parts().filter_map(|part| Some(part.verbatim.as_ref()?.text.clone())).collect::<Text>()
        };
        self.host.verbatim.is_some() && other.host.verbatim.is_some() && texts(self) == texts(other)
    }
}
