//! Proof that a pattern can match nothing.

use super::{Condition, Conjunction, Element, Origin, Pattern, Test};
use crate::grammar::{Feature, PosSet, Value, ValueSet};
use crate::text::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The tests on one word shut each other out.
    Contradiction,
    /// No word has the feature as it is asked for. With the value, if just one would do.
    Lacks(Feature, Option<Value>),
    /// It follows arcs, and there are none.
    NoTree,
}

impl Pattern {
    /// `values` gives those that a word can have of a feature.
    pub fn obstacle(&self, values: &impl Fn(Feature) -> ValueSet, has_tree: bool) -> Option<Obstacle> {
        let contexts = || self.contexts.iter().filter(|context| context.wanted);
        let needs_tree = (self.is_tree && self.elements.iter().skip(1).any(|it| it.required().is_some()))
            || contexts().any(|context| context.looks.follows_arcs());
        let elements = self.elements.iter().chain(contexts().flat_map(|context| &context.elements));
        let unmet = elements.filter_map(Element::required).find_map(|test| {
            let obstacles: Option<Vec<_>> = test.any_of.iter().map(|all| all.obstacle(values)).collect();
            obstacles?.first().copied()
        });
        unmet.or((needs_tree && !has_tree).then_some(Obstacle::NoTree))
    }
}

impl Element {
    fn required(&self) -> Option<&Test> {
        match self {
            Self::Words { test, least: 1.., .. } => Some(test),
            _ => None,
        }
    }
}

impl Conjunction {
    fn obstacle(&self, values: &impl Fn(Feature) -> ValueSet) -> Option<Obstacle> {
        let (mut lemmas, mut forms, mut origins) = (Vec::new(), Vec::new(), Vec::new());
        for condition in &self.conditions {
            match condition {
                Condition::Lemma { any_of, wanted } => lemmas.push((&any_of[..], *wanted)),
                Condition::Form { any_of, wanted } => forms.push((&any_of[..], *wanted)),
                Condition::Origin { any_of, wanted } => origins.push((&any_of[..], *wanted)),
                Condition::Feature { .. } => {}
            }
        }
        let can_spell = |tests: &[(&[Key], bool)]| {
            let named = tests.iter().find(|(_, wanted)| *wanted);
            named.is_none_or(|(keys, _)| keys.iter().any(|key| passes(key, tests)))
        };
        let has_origin = Origin::all().any(|origin| origin != Origin::Learned && passes(&origin, &origins));
        if self.categories == PosSet::EMPTY || !can_spell(&lemmas) || !can_spell(&forms) || !has_origin {
            return Some(Obstacle::Contradiction);
        }
        self.feature_conditions().find_map(|(feature, first)| {
            let conditions = self.feature_conditions().filter(|(tested, _)| *tested == feature);
            let allowed = conditions.fold(first, |allowed, (_, values)| allowed.intersection(values));
            let only = allowed.iter().next().filter(|_| allowed.iter().count() == 1);
            if allowed == ValueSet::default() {
                return Some(Obstacle::Contradiction);
            }
            let possible = values(feature).with(Value::NONE);
            (allowed.intersection(possible) == ValueSet::default()).then_some(Obstacle::Lacks(feature, only))
        })
    }
}

/// Each test is a list, and whether the thing must be in it or not.
fn passes<T: PartialEq>(thing: &T, tests: &[(&[T], bool)]) -> bool {
    tests.iter().all(|(list, wanted)| list.contains(thing) == *wanted)
}
