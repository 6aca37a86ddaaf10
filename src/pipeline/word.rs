//! A word on its way from source to target. Words live in the sentence's arena and never change: a rule
//! makes new ones, so that alternatives can share what they have in common.

use std::ops::Range;

use super::matching::HasFacts;
use super::reading::Part;
use crate::grammar::pattern::Facts;
use crate::grammar::rules::Rule;
use crate::grammar::{Author, Entry, Feature, Phrase, Roles};
use crate::model::options::{LearnedOption, SourceKey};
use crate::text::Key;

/// Stays the same through every rewriting of a word, and across the readings of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordId(pub u32);

/// Some tokens of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tokens {
    pub first: u16,
    pub last: u16,
}

impl Tokens {
    pub fn range(self) -> Range<usize> {
        self.first.into()..usize::from(self.last) + 1
    }

    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }
}

/// The word takes this feature from whatever translation its controller is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Agreement {
    pub feature: Feature,
    pub controller: WordId,
}

/// One application of a rule.
#[derive(Debug)]
pub(super) struct Firing<'s> {
    pub rule: &'s Rule,
    pub deleted: &'s [&'s Word<'s>],
    /// The tokens that the deleted words covered.
    pub absorbed: Option<Tokens>,
}

#[derive(Debug)]
pub(super) struct History<'s> {
    pub firing: &'s Firing<'s>,
    /// Whether a tree rule wrote the word as a dependent, and so may yet take it as a head.
    pub is_dependent: bool,
    pub earlier: Option<&'s History<'s>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'s> {
    pub facts: Facts,
    pub roles: &'s Roles,
    pub id: WordId,
    pub head: Option<WordId>,
    pub tokens: Tokens,
    /// The loose spelling of its whole token, if it is the token's first word.
    pub opens_token: Option<Key>,
    /// An index into its first token's readings.
    pub reading: Option<u8>,
    /// `None` for a word that a rule inserted.
    pub part: Option<&'s Part<'s>>,
    pub senses: &'s [&'s Entry],
    /// Whether the user has chosen its one sense, for a trial or by confirming it.
    pub is_pinned: bool,
    /// The translation that a rule gave it, in place of its senses.
    pub given: Option<&'s Phrase>,
    /// What it can be written as, if it stands for a learned phrase.
    pub phrases: Option<&'s LearnedPhrases<'s>>,
    pub agreements: &'s [Agreement],
    pub history: Option<&'s History<'s>>,
}

#[derive(Debug)]
pub(super) struct LearnedPhrases<'s> {
    pub source: &'s [SourceKey],
    pub options: &'s [LearnedOption<'s>],
}

impl<'s> Word<'s> {
    /// A word with nothing to be translated as yet.
    pub fn new(id: WordId, tokens: Tokens, facts: Facts, roles: &'s Roles) -> Self {
        Self {
            facts,
            roles,
            id,
            head: None,
            tokens,
            opens_token: None,
            reading: None,
            part: None,
            senses: &[],
            is_pinned: false,
            given: None,
            phrases: None,
            agreements: &[],
            history: None,
        }
    }

    /// Its own tokens, and those of the words that rules folded into it.
    pub fn covers(&self) -> Tokens {
        self.firings().fold(self.tokens, |covers, firing| {
            firing.absorbed.map_or(covers, |absorbed| covers.union(absorbed))
        })
    }

    pub fn is_users(&self) -> bool {
        self.is_pinned || self.senses.first().is_some_and(|entry| entry.author == Author::User)
    }

    /// Whether a tree rule has inserted the word, or rewritten the phrase that it heads.
    pub fn is_settled_by(&self, rule: &Rule) -> bool {
        std::iter::successors(self.history, |history| history.earlier)
            .take_while(|history| std::ptr::eq(history.firing.rule, rule))
            .any(|history| !history.is_dependent)
    }

    /// The latest first.
    pub fn firings(&self) -> impl Iterator<Item = &'s Firing<'s>> + use<'s> {
        std::iter::successors(self.history, |history| history.earlier).map(|history| history.firing)
    }
}

impl HasFacts for &Word<'_> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn depends_on(&self, head: &Self) -> bool {
        self.head == Some(head.id)
    }

    fn roles(&self) -> &Roles {
        self.roles
    }
}
