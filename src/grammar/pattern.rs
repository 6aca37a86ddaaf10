//! Tests on words, and patterns of them, as tagger rules, transfer rules and sense conditions write them.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::notation::Words;
use super::{Feature, FeatureSet, Features, Inventory, Parsed, Pos, PosSet, Problem, Value, ValueSet};
use crate::text::{Folding, Key, Text};

/// The most elements in one rule, contexts included.
pub const MAX_ELEMENTS: usize = 16;
/// The most words that a repeated element takes.
pub const MAX_REPEAT: usize = 12;
/// Repeated elements multiply the ways in which a pattern can match.
const MAX_REPEATED_ELEMENTS: usize = 3;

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
}

impl Origin {
    const NAMES: [(Self, &str); 10] = [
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
    ];

    pub(super) fn all() -> impl Iterator<Item = Self> {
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

/// The lemma sets and feature groups that rule files have named so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    pub sets: FxHashMap<Text, Vec<Key>>,
    pub groups: FxHashMap<Text, Vec<Feature>>,
    /// What to write in place of the words that rules name.
    pub words: FxHashMap<Text, Text>,
}

/// Builds one pattern from the lines of one rule.
pub(super) struct PatternParser<'a> {
    pub vocabulary: &'a Vocabulary,
    pub folding: &'a Folding,
    pub inventory: &'a mut Inventory,
    pub pattern: Pattern,
    /// By capture index. An element with no name has an empty one.
    names: Vec<Text>,
    /// Names that later elements will have, and the tests that wait for them.
    foreseen: Vec<Text>,
    waiting: Vec<(Text, usize)>,
    repeated: usize,
}

/// `=A|B` or `!=A|B`, where `none` is the lack of a value and `any` is every value.
pub(super) fn parse_values(
    words: &mut Words,
    feature: Feature,
    inventory: &mut Inventory,
) -> Parsed<ValueSet> {
    let wanted = comparison(words)?;
    let mut values = ValueSet::default();
    for name in words.alternatives("a value")? {
        values = match name {
            "none" => values.with(Value::NONE),
            "any" => values.union(ValueSet::ANY),
            _ => values.with(inventory.value(feature, name)?),
        };
    }
    Ok(if wanted { values } else { values.complement() })
}

fn comparison(words: &mut Words) -> Parsed<bool> {
    if words.sign("!=") {
        Ok(false)
    } else {
        words.expect_sign("=", "write Name=Value or Name!=Value").map(|()| true)
    }
}

impl<'a> PatternParser<'a> {
    pub fn new(vocabulary: &'a Vocabulary, folding: &'a Folding, inventory: &'a mut Inventory) -> Self {
        Self {
            vocabulary,
            folding,
            inventory,
            pattern: Pattern::default(),
            names: Vec::new(),
            foreseen: Vec::new(),
            waiting: Vec::new(),
            repeated: 0,
        }
    }

    /// A dictionary's `when`: tests on the word itself, then any contexts.
    pub fn sense_condition(mut self, text: &str) -> Parsed<Pattern> {
        let mut words = Words::new(text);
        self.names.push("word".into());
        let test = self.test(&mut words, 0)?;
        self.pattern.elements.push(Element::Words { test, least: 1, most: 1, index: 0 });
        while self.context(&mut words)? {}
        words.finish().map(|()| self.pattern)
    }

    /// Notes the names of the elements on a line that is yet to be read.
    pub fn foresee(&mut self, mut words: Words) {
        if !starts_context(&words) && !words.keyword("match") && !words.keyword("tree") {
            return;
        }
        let before_brackets = words.free_text().split('(').rev().skip(1);
        self.foreseen.extend(
            before_brackets
                .filter_map(|text| text.rsplit([' ', '\t', ')', '?', '*', '+']).next())
                .map(Text::from),
        );
    }

    pub fn element_named(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    pub fn name_of(&self, index: usize) -> &str {
        &self.names[index]
    }

    /// The features that a name stands for: those of a group, or else one.
    pub fn features_named(&mut self, name: &str) -> Parsed<Vec<Feature>> {
        match self.vocabulary.groups.get(name) {
            Some(group) => Ok(group.clone()),
            None => self.inventory.feature(name).map(|feature| vec![feature]),
        }
    }

    /// Reads `after …`, `before …`, `under …` or `with …`, perhaps after `not`, if one is next.
    pub fn context(&mut self, words: &mut Words) -> Parsed<bool> {
        if !starts_context(words) {
            return Ok(false);
        }
        let wanted = !words.keyword("not");
        let Some((_, looks)) = Looks::KEYWORDS.into_iter().find(|(keyword, _)| words.keyword(keyword)) else {
            return Err(
                words.problem("expected after or before, or under or with", "write `not after` or the like")
            );
        };
        let whole = words.clone();
        let mut elements = self.elements(words)?;
        if looks == Looks::Back {
            elements.reverse();
        } else if looks.follows_arcs()
            && !elements.iter().all(|it| matches!(it, Element::Words { least: 1, most: 1, .. }))
        {
            return Err(
                whole.problem("under and with take single words", "take off any ?, *, +, start or end")
            );
        }
        self.pattern.contexts.push(Context { elements, looks, wanted });
        Ok(true)
    }

    pub fn elements(&mut self, words: &mut Words) -> Parsed<Vec<Element>> {
        let mut elements = vec![self.element(words)?];
        while !words.is_empty() && !starts_context(words) {
            elements.push(self.element(words)?);
        }
        Ok(elements)
    }

    fn element(&mut self, words: &mut Words) -> Parsed<Element> {
        if words.keyword("start") || words.keyword("end") {
            return Ok(Element::Edge);
        }
        let whole = words.clone();
        let name =
            if words.starts_with("(") { "" } else { words.word("a word to match, like noun(NOUN)")? };
        if !name.is_empty() && self.element_named(name).is_some() {
            return Err(whole.problem(format!("the name `{name}` is used twice"), "rename one"));
        }
        let index = self.names.len();
        self.names.push(name.into());
        for (_, sameness) in self.waiting.iter().filter(|(awaited, _)| awaited == name) {
            self.pattern.sameness[*sameness].elements[1] = index;
        }
        words.expect_sign("(", "put a word's tests in brackets, like noun(NOUN Number=Plur)")?;
        let test = self.test(words, index)?;
        words.expect_sign(")", "close the bracket")?;
        let repeats = [("?", (0, 1)), ("*", (0, MAX_REPEAT)), ("+", (1, MAX_REPEAT))];
        let (least, most) =
            repeats.into_iter().find(|(sign, _)| words.sign(sign)).map_or((1, 1), |(_, counts)| counts);
        self.repeated += usize::from(most > 1);
        if index >= MAX_ELEMENTS || self.repeated > MAX_REPEATED_ELEMENTS {
            let message =
                format!("a rule can have {MAX_ELEMENTS} elements, {MAX_REPEATED_ELEMENTS} of them repeated");
            return Err(whole.problem(message, "split the rule"));
        }
        Ok(Element::Words { test, least, most, index })
    }

    fn test(&mut self, words: &mut Words, index: usize) -> Parsed<Test> {
        let mut any_of = Vec::new();
        loop {
            let mut all = Conjunction { categories: PosSet::ALL, conditions: Vec::new() };
            while !words.is_empty()
                && !words.starts_with(")")
                && !starts_context(words)
                && !words.clone().keyword("or")
            {
                self.condition(words, &mut all, index)?;
            }
            any_of.push(all);
            if !words.keyword("or") {
                return Ok(Test { any_of });
            }
        }
    }

    fn condition(&mut self, words: &mut Words, all: &mut Conjunction, index: usize) -> Parsed<()> {
        let mut ahead = words.clone();
        let name = ahead.word("a test")?;
        let key = if ahead.starts_with("=") || ahead.starts_with("!=") {
            *words = ahead.clone();
            name
        } else if words.starts_with("\"") {
            "lemma"
        } else {
            "pos"
        };
        if !["pos", "lemma", "form", "in", "origin"].contains(&key) {
            return self.feature_condition(key, words, all, index);
        }
        let wanted =
            if words.starts_with("=") || words.starts_with("!=") { comparison(words)? } else { true };
        let names = words.alternatives("a value")?;
        let keys = || names.iter().map(|name| self.folding.key(name)).collect();
        let condition = match key {
            "lemma" => Condition::Lemma { any_of: keys(), wanted },
            "form" => Condition::Form { any_of: keys(), wanted },
            "in" => {
                let sets = names
                    .iter()
                    .map(|name| self.vocabulary.sets.get(*name).cloned().ok_or_else(|| no_set(name)));
                Condition::Lemma { any_of: sets.collect::<Parsed<Vec<_>>>()?.concat(), wanted }
            }
            "origin" => Condition::Origin {
                any_of: names.iter().map(|name| origin(name)).collect::<Parsed<_>>()?,
                wanted,
            },
            _ => {
                let set = names
                    .iter()
                    .try_fold(PosSet::EMPTY, |set, name| self.known_pos(name).map(|pos| set.with(pos)))?;
                all.categories = all.categories.intersection(if wanted { set } else { set.complement() });
                return Ok(());
            }
        };
        all.conditions.push(condition);
        Ok(())
    }

    pub fn known_pos(&self, name: &str) -> Parsed<Pos> {
        self.inventory.find_pos(name).ok_or_else(|| {
            Problem::new(
                name,
                format!("no word has the part of speech `{name}`"),
                "check its spelling; a lemma goes in quotes",
            )
        })
    }

    fn feature_condition(
        &mut self,
        name: &str,
        words: &mut Words,
        all: &mut Conjunction,
        index: usize,
    ) -> Parsed<()> {
        let features = self.features_named(name)?;
        let mut ahead = words.clone();
        let wanted = comparison(&mut ahead)?;
        let value = ahead.word("a value")?;
        if self.foreseen.iter().any(|name| name == value) {
            self.waiting.push((value.into(), self.pattern.sameness.len()));
            let other = self.element_named(value).unwrap_or(index);
            self.pattern.sameness.push(Sameness {
                elements: [index, other],
                features: features.into_iter().collect(),
                wanted,
            });
            *words = ahead;
            return Ok(());
        }
        let start = words.clone();
        for feature in features {
            *words = start.clone();
            all.conditions
                .push(Condition::Feature { feature, values: parse_values(words, feature, self.inventory)? });
        }
        Ok(())
    }
}

fn starts_context(words: &Words) -> bool {
    Looks::KEYWORDS
        .map(|(keyword, _)| keyword)
        .into_iter()
        .chain(["not"])
        .any(|keyword| words.clone().keyword(keyword))
}

fn no_set(name: &str) -> Problem {
    Problem::new(name, format!("there is no set `{name}`"), format!("write `set {name} = …` above this rule"))
}

fn origin(name: &str) -> Parsed<Origin> {
    let found = Origin::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    let remedy = || format!("use one of: {}", Origin::NAMES.map(|(_, name)| name).join(", "));
    found
        .map(|(origin, _)| *origin)
        .ok_or_else(|| Problem::new(name, format!("`{name}` is not an origin"), remedy()))
}
