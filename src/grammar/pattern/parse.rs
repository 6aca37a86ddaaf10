//! Reading patterns from the lines of a rule.

use rustc_hash::FxHashMap;

use super::{
    Condition, Conjunction, Context, Element, Looks, MAX_ELEMENTS, MAX_REPEAT, MAX_SET_MEMBERS, Origin,
    Pattern, Sameness, Term, Test,
};
use crate::grammar::notation::Words;
use crate::grammar::{Feature, Inventory, Parsed, Pos, PosSet, Problem, Value, ValueSet};
use crate::text::{Folding, Key, Text};

/// Repeated elements multiply the ways in which a pattern can match.
const MAX_REPEATED_ELEMENTS: usize = 3;

/// The lemma sets and feature groups that rule files have named so far.
#[derive(Clone, Debug, Default)]
pub(in crate::grammar) struct Vocabulary {
    pub sets: FxHashMap<Text, Vec<Key>>,
    pub groups: FxHashMap<Text, Vec<Feature>>,
    /// What to write in place of the words that rules name.
    pub words: FxHashMap<Text, Text>,
}

/// Builds one pattern from the lines of one rule.
pub(in crate::grammar) struct PatternParser<'a> {
    pub vocabulary: &'a Vocabulary,
    pub folding: &'a Folding,
    pub inventory: &'a mut Inventory,
    pub pattern: Pattern,
    /// What is left of [`MAX_SET_MEMBERS`].
    pub spare_members: usize,
    /// By capture index. An element with no name has an empty one.
    names: Vec<Text>,
    /// Names that later elements will have, and the tests that wait for them.
    foreseen: Vec<Text>,
    waiting: Vec<(Text, usize)>,
    repeated: usize,
}

/// `=A|B` or `!=A|B`, where `none` is the lack of a value and `any` is every value.
pub(in crate::grammar) fn parse_values(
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
            spare_members: MAX_SET_MEMBERS,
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
        let (start, wanted) = (words.clone(), !words.keyword("not"));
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
        self.pattern.contexts.push(Context { elements, looks, wanted, written: words.since(&start).into() });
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
            let mut all = Conjunction { categories: PosSet::ALL, conditions: Vec::new(), terms: Vec::new() };
            while !words.is_empty()
                && !words.starts_with(")")
                && !starts_context(words)
                && !words.clone().keyword("or")
            {
                let (start, first) = (words.clone(), all.conditions.len());
                let categories = self.condition(words, &mut all, index)?;
                let (written, conditions) = (words.since(&start).into(), first..all.conditions.len());
                all.categories = all.categories.intersection(categories);
                all.terms.push(Term { written, categories, conditions });
            }
            any_of.push(all);
            if !words.keyword("or") {
                return Ok(Test { any_of });
            }
        }
    }

    /// Returns the parts of speech that it allows.
    fn condition(&mut self, words: &mut Words, all: &mut Conjunction, index: usize) -> Parsed<PosSet> {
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
            return self.feature_condition(key, words, all, index).map(|()| PosSet::ALL);
        }
        let wanted =
            if words.starts_with("=") || words.starts_with("!=") { comparison(words)? } else { true };
        let names = words.alternatives("a value")?;
        let keys = || names.iter().map(|name| self.folding.key(name)).collect();
        let condition = match key {
            "lemma" => Condition::Lemma { any_of: keys(), wanted },
            "form" => Condition::Form { any_of: keys(), wanted },
            "in" => {
                let mut any_of = Vec::new();
                for name in names {
                    let set = self.vocabulary.sets.get(name).ok_or_else(|| no_set(name))?;
                    self.spare_members = self.spare_members.checked_sub(set.len()).ok_or_else(|| {
                        let message = format!("the rules test over {MAX_SET_MEMBERS} members of sets in all");
                        Problem::new(name, message, "give the words a feature, and test that")
                    })?;
                    any_of.extend_from_slice(set);
                }
                Condition::Lemma { any_of, wanted }
            }
            "origin" => Condition::Origin {
                any_of: names.iter().map(|name| origin(name)).collect::<Parsed<_>>()?,
                wanted,
            },
            _ => {
                let set = names
                    .iter()
                    .try_fold(PosSet::EMPTY, |set, name| self.known_pos(name).map(|pos| set.with(pos)))?;
                return Ok(if wanted { set } else { set.complement() });
            }
        };
        all.conditions.push(condition);
        Ok(PosSet::ALL)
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
                written: [name, ahead.since(words)].into_iter().collect(),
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
