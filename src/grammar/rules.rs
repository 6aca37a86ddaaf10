//! Tagger rules and transfer rules. See `docs/rules.md`.

mod parse;

pub(super) use parse::{RuleKind, RuleReader};

use super::pattern::Pattern;
use super::{Author, Feature, FeatureSet, Location, Phrase, Value};
use crate::text::{Key, Text};

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Text,
    pub note: String,
    pub location: Location,
    pub author: Author,
    pub pattern: Pattern,
    /// What a tagger rule adds to the reading that it matches.
    pub weight: f32,
    /// What a transfer rule writes: first its usual output, then the alternatives.
    pub outputs: Vec<Output>,
    pub examples: Vec<Example>,
    /// Whether an `off` line leaves it out, and with it any built-in rule of its name.
    is_off: bool,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub pieces: Vec<Piece>,
    pub weight: f32,
}

/// A matched word, a new target word, or a matched word with a translation of the rule's choosing.
#[derive(Clone, Debug)]
pub struct Piece {
    pub element: Option<usize>,
    pub target: Option<TargetWord>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct TargetWord {
    pub phrase: Phrase,
    /// The lemma as later rules test it.
    pub key: Key,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Set {
        feature: Feature,
        value: Value,
    },
    /// Takes the value that another word has now.
    Copy {
        to: Feature,
        element: usize,
        from: Feature,
    },
    /// Takes the values that another word's translation turns out to have.
    Agree {
        features: FeatureSet,
        element: usize,
    },
    /// Becomes a dependent of another word.
    Attach {
        element: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Example {
    pub source: String,
    pub expected: String,
    /// Whether it is enough for `expected` to be among the candidates.
    pub is_alternative: bool,
    pub location: Location,
}
