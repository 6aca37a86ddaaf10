//! Tests on words, and patterns of them, as tagger rules, transfer rules and sense conditions write them.

mod obstacle;
mod parse;
mod stock;
mod waive;

use serde::Serialize;

pub use self::obstacle::Obstacle;
pub(super) use self::parse::{PatternParser, Vocabulary, parse_values};
pub use self::stock::Stock;
use self::waive::Term;
pub use self::waive::{Waived, Waiver};
use super::{Feature, FeatureSet, Features, Pos, PosSet, ValueSet};
use crate::text::{Key, Text};

/// The most elements in one rule, contexts included.
pub const MAX_ELEMENTS: usize = 16;
/// The most words that a repeated element takes.
pub const MAX_REPEAT: usize = 12;
/// A set's members count each time that a rule tests it.
pub(super) const MAX_SET_MEMBERS: usize = 2_000_000;

/// How a word came to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// It has dictionary entries.
    Dictionary,
    /// A stem of the target language with affixes of the source language.
    Borrowed,
    /// A word of the target language.
    Standard,
    /// An unknown stem with affixes that a guessing class knows.
    Guessed,
    Unknown,
    /// A word of a third language, or a code.
    Foreign,
    /// A number, a sign or a protected span.
    Literal,
    /// A rule wrote it.
    Inserted,
    /// It stands in a sentence that is already in the target language, and no rule may change it.
    Kept,
    /// A phrase learned from parallel text. These come after the rules, which never see one.
    Learned,
    /// A wording from the user's confirmed segments. These come after the rules too.
    Confirmed,
}

impl Origin {
    const NAMES: [(Self, &str); 11] = [
        (Self::Dictionary, "dictionary"),
        (Self::Borrowed, "borrowed"),
        (Self::Standard, "standard"),
        (Self::Guessed, "guessed"),
        (Self::Unknown, "unknown"),
        (Self::Foreign, "foreign"),
        (Self::Literal, "literal"),
        (Self::Inserted, "inserted"),
        (Self::Kept, "kept"),
        (Self::Learned, "learned"),
        (Self::Confirmed, "confirmed"),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(origin, _)| origin)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// All that a test can see of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub pos: Pos,
    pub origin: Origin,
    pub lemma: Key,
    /// Its loose spelling, less its clitics.
    pub form: Key,
    pub features: Features,
}

#[derive(Clone, Debug)]
enum Condition {
    Lemma { any_of: Vec<Key>, wanted: bool },
    Form { any_of: Vec<Key>, wanted: bool },
    Origin { any_of: Vec<Origin>, wanted: bool },
    Feature { feature: Feature, values: ValueSet },
}

#[derive(Clone, Debug)]
struct Conjunction {
    categories: PosSet,
    conditions: Vec<Condition>,
    terms: Vec<Term>,
}

#[derive(Clone, Debug)]
pub struct Test {
    any_of: Vec<Conjunction>,
}

/// Each of these tells what a word must have to pass, whichever alternative it passes by.
impl Test {
    pub(super) fn categories(&self) -> PosSet {
        self.any_of.iter().fold(PosSet::EMPTY, |set, all| set.union(all.categories))
    }

    pub(super) fn allows_origin(&self, origin: Origin) -> bool {
        let refuses = |condition: &Condition| matches!(condition, Condition::Origin { any_of, wanted } if any_of.contains(&origin) != *wanted);
        self.any_of.iter().any(|all| !all.conditions.iter().any(refuses))
    }

    pub(super) fn lemmas(&self) -> Option<Vec<Key>> {
        self.keys(|condition| match condition {
            Condition::Lemma { any_of, wanted: true } => Some(&any_of[..]),
            _ => None,
        })
    }

    pub(super) fn forms(&self) -> Option<Vec<Key>> {
        self.keys(|condition| match condition {
            Condition::Form { any_of, wanted: true } => Some(&any_of[..]),
            _ => None,
        })
    }

    fn keys(&self, of: impl Fn(&Condition) -> Option<&[Key]>) -> Option<Vec<Key>> {
        Some(
            self.any_of
                .iter()
                .map(|all| all.conditions.iter().find_map(&of))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    }

    pub(super) fn features(&self) -> FeatureSet {
        self.any_of.iter().flat_map(Conjunction::feature_conditions).map(|(feature, _)| feature).collect()
    }

    pub(super) fn values(&self, feature: Feature) -> ValueSet {
        let allowed = |all: &Conjunction| {
            let conditions = all.feature_conditions().filter(|(tested, _)| *tested == feature);
            conditions
                .fold(ValueSet::default().complement(), |allowed, (_, values)| allowed.intersection(values))
        };
        self.any_of.iter().map(allowed).fold(ValueSet::default(), ValueSet::union)
    }
}

impl Conjunction {
    fn feature_conditions(&self) -> impl Iterator<Item = (Feature, ValueSet)> {
        self.conditions.iter().filter_map(|condition| match condition {
            Condition::Feature { feature, values } => Some((*feature, *values)),
            _ => None,
        })
    }
}

impl Test {
    #[inline]
    pub fn holds(&self, word: &Facts) -> bool {
        self.any_of.iter().any(|all| {
            all.categories.contains(word.pos)
                && all.conditions.iter().all(|condition| match condition {
                    Condition::Lemma { any_of, wanted } => any_of.contains(&word.lemma) == *wanted,
                    Condition::Form { any_of, wanted } => any_of.contains(&word.form) == *wanted,
                    Condition::Origin { any_of, wanted } => any_of.contains(&word.origin) == *wanted,
                    Condition::Feature { feature, values } => values.contains(word.features.get(*feature)),
                })
        })
    }
}

#[derive(Clone, Debug)]
pub enum Element {
    /// From `least` to `most` words that pass the test. What they match is captured under `index`.
    Words { test: Test, least: usize, most: usize, index: usize },
    /// The start or the end of the sentence.
    Edge,
}

#[derive(Clone, Debug)]
pub struct Context {
    /// Nearest first.
    pub elements: Vec<Element>,
    pub looks: Looks,
    pub wanted: bool,
    pub written: Text,
}

/// Where a context's words are, from the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looks {
    Back,
    Ahead,
    /// At its head, then at that word's head.
    Up,
    /// At a dependent, then at a dependent of that.
    Down,
}

impl Looks {
    const KEYWORDS: [(&str, Self); 4] =
        [("after", Self::Back), ("before", Self::Ahead), ("under", Self::Up), ("with", Self::Down)];

    pub fn follows_arcs(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// Two captured words agree, or do not, in some source features.
#[derive(Clone, Debug)]
pub struct Sameness {
    pub elements: [usize; 2],
    pub features: FeatureSet,
    pub wanted: bool,
    pub written: Text,
}

#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub elements: Vec<Element>,
    /// Whether the first element is a head, and the others are its dependents in any order.
    pub is_tree: bool,
    pub contexts: Vec<Context>,
    pub sameness: Vec<Sameness>,
}

impl Pattern {
    /// Whether a match could have this as its first word, or its head.
    #[inline]
    pub fn may_start_with(&self, word: &Facts) -> bool {
        for element in &self.elements {
            match element {
                Element::Words { test, least, .. } if !test.holds(word) => {
                    if *least > 0 {
                        return false;
                    }
                }
                _ => return true,
            }
        }
        true
    }

    fn tests(&self) -> impl Iterator<Item = &Test> {
        let elements = self.elements.iter().chain(self.contexts.iter().flat_map(|context| &context.elements));
        elements.filter_map(|element| match element {
            Element::Words { test, .. } => Some(test),
            Element::Edge => None,
        })
    }

    /// Whether it is a run of tags and features, naming no word and no tree.
    pub fn tests_tags_alone(&self) -> bool {
        let mut conditions = self.tests().flat_map(|test| &test.any_of).flat_map(|all| &all.conditions);
        let names_word = |condition: &Condition| {
            matches!(condition, Condition::Lemma { wanted: true, .. } | Condition::Form { wanted: true, .. })
        };
        !self.is_tree
            && !self.contexts.iter().any(|context| context.looks.follows_arcs())
            && !conditions.any(names_word)
    }
}
