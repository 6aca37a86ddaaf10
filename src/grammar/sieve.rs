//! Tells, from a few table look-ups a word, which rules could match at a place, so that most are never tried.

use rustc_hash::FxHashMap;

use super::features::MAX_VALUES;
use super::pattern::{Element, Facts, Looks, Origin, Pattern, Test};
use super::{Feature, Pos};
use crate::text::Key;

/// A rule's first word rules out far more places than its neighbours do, so it gets the wider set.
const WIDE: usize = 12;
const NARROW: usize = 4;

/// Rules past its width share bits with earlier ones, which only lets more through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for RuleSet<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> RuleSet<WORDS> {
    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.0 = std::array::from_fn(|word| operation(self.0[word], other.0[word]));
    }

    #[inline]
    pub fn contains(&self, rule: usize) -> bool {
        self.0[rule / 64 % WORDS] >> (rule % 64) & 1 == 1
    }

    fn insert(&mut self, rule: usize) {
        self.0[rule / 64 % WORDS] |= 1 << (rule % 64);
    }

    /// The rules below `count` that it may hold, in order.
    pub fn iter(self, count: usize) -> impl Iterator<Item = usize> {
        let rules = (0..count.div_ceil(64)).flat_map(move |word| {
            super::features::bits(self.0[word % WORDS]).map(move |bit| 64 * word + usize::from(bit))
        });
        rules.filter(move |&rule| rule < count)
    }
}

/// The rules that a word could be the first word of, or stand just before or just after the first word of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    pub first: RuleSet<WIDE>,
    pub before: RuleSet<NARROW>,
    pub after: RuleSet<NARROW>,
}

impl Roles {
    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.first.combine(&other.first, &operation);
        self.before.combine(&other.before, &operation);
        self.after.combine(&other.after, &operation);
    }

    pub fn add(&mut self, other: &Self) {
        self.combine(other, |a, b| a | b);
    }

    /// The rules that could start at the middle one of three words.
    #[inline]
    pub fn between([before, first, after]: [&Self; 3]) -> RuleSet<WIDE> {
        RuleSet(std::array::from_fn(|word| {
            before.before.0[word % NARROW] & first.first.0[word] & after.after.0[word % NARROW]
        }))
    }
}

#[derive(Debug, Default)]
struct ByKey {
    listed: FxHashMap<Key, Roles>,
    any: Roles,
}

#[derive(Debug, Default)]
pub struct Sieve {
    by_pos: Vec<Roles>,
    by_origin: Vec<Roles>,
    by_lemma: ByKey,
    by_form: ByKey,
    by_value: Vec<(Feature, Vec<Roles>)>,
    /// The roles of what lies beyond either end of a sentence.
    pub beyond: Roles,
}

/// Adds a rule to one of the three sets.
type Role = fn(&mut Roles, usize);

impl Sieve {
    /// Rules are numbered in the order given.
    pub(super) fn new<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Self {
        let roles: [Role; 3] = [
            |roles, rule| roles.before.insert(rule),
            |roles, rule| roles.first.insert(rule),
            |roles, rule| roles.after.insert(rule),
        ];
        let needs: Vec<_> = patterns
            .enumerate()
            .flat_map(|(rule, pattern)| {
                roles.into_iter().zip(needs(pattern)).map(move |(role, test)| (rule, role, test))
            })
            .collect();
        let those = |allows: &dyn Fn(&Test) -> bool| {
            let mut roles = Roles::default();
            needs
                .iter()
                .filter(|(.., test)| test.is_none_or(allows))
                .for_each(|(rule, role, _)| role(&mut roles, *rule));
            roles
        };
        let by_key = |keys: fn(&Test) -> Option<Vec<Key>>| {
            let mut by_key = ByKey { any: those(&|test| keys(test).is_none()), ..Default::default() };
            for (rule, role, test) in &needs {
                test.and_then(keys)
                    .into_iter()
                    .flatten()
                    .for_each(|key| role(by_key.listed.entry(key).or_insert(by_key.any), *rule));
            }
            by_key
        };
        let tested = needs
            .iter()
            .filter_map(|(.., test)| *test)
            .fold(Default::default(), |all, test| test.features().union(all));
        let by_value = |feature| {
            let mut table = vec![those(&|test| !test.features().contains(feature)); MAX_VALUES + 1];
            for (rule, role, test) in needs.iter().filter_map(|&(rule, role, test)| {
                Some((rule, role, test.filter(|test| test.features().contains(feature))?))
            }) {
                test.values(feature)
                    .iter()
                    .for_each(|value| role(&mut table[usize::from(value.code())], rule));
            }
            (feature, table)
        };
        let mut by_pos = vec![those(&|_| false); Pos::all().count()];
        for (rule, role, test) in needs.iter().filter_map(|&(rule, role, test)| Some((rule, role, test?))) {
            let categories = test.categories();
            Pos::all()
                .filter(|&pos| categories.contains(pos))
                .for_each(|pos| role(&mut by_pos[pos.index()], rule));
        }
        Self {
            by_pos,
            by_origin: Origin::all().map(|origin| those(&|test| test.allows_origin(origin))).collect(),
            by_lemma: by_key(Test::lemmas),
            by_form: by_key(Test::forms),
            by_value: super::FeatureSet::iter(tested).map(by_value).collect(),
            beyond: those(&|_| false),
        }
    }

    pub fn roles(&self, word: &Facts) -> Roles {
        let mut roles = self.by_pos[word.pos.index()];
        let mut narrow = |other: &Roles| roles.combine(other, |a, b| a & b);
        narrow(&self.by_origin[word.origin as usize]);
        for (table, key) in [(&self.by_lemma, word.lemma), (&self.by_form, word.form)] {
            narrow(table.listed.get(&key).unwrap_or(&table.any));
        }
        for (feature, table) in &self.by_value {
            narrow(&table[usize::from(word.features.get(*feature).code())]);
        }
        roles
    }
}

/// What a pattern needs of the word before its first, of its first, and of the word after that.
fn needs(pattern: &Pattern) -> [Option<&Test>; 3] {
    fn required(element: Option<&Element>) -> Option<&Test> {
        match element? {
            Element::Words { test, least: 1.., .. } => Some(test),
            _ => None,
        }
    }
    let context = |looks| {
        let contexts = pattern.contexts.iter().filter(|context| context.wanted && context.looks == looks);
        contexts.into_iter().find_map(|context| required(context.elements.first()))
    };
    let first = required(pattern.elements.first());
    match &pattern.elements[..] {
        _ if pattern.is_tree => [None, first, None],
        [Element::Words { least: 1, most: 1, .. }] => [context(Looks::Back), first, context(Looks::Ahead)],
        [Element::Words { least: 1, most: 1, .. }, second, ..] => {
            [context(Looks::Back), first, required(Some(second))]
        }
        _ => [context(Looks::Back), first, None],
    }
}
