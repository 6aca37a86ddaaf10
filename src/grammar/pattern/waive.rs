//! A pattern less one of its conditions, which shows how near it came to matching.

use std::ops::Range;

use super::{Condition, Conjunction, Context, Element, Facts, Pattern, Test};
use crate::grammar::{Inventory, PosSet, Value};
use crate::text::Text;

/// A match on less evidence than this is chance.
const LEAST_EVIDENCE: u32 = 2;
/// A list of more lemmas than this is a class of words, and says less than naming one.
const SHORT_LIST: usize = 8;

/// One test of an element, as it was written.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub written: Text,
    pub categories: PosSet,
    /// Indexes into its conjunction's.
    pub conditions: Range<usize>,
}

pub struct Waiver {
    pub pattern: Pattern,
    pub waived: Waived,
    /// What was waived, as it was written.
    pub written: Text,
    /// How much more the rest of the pattern asks for than what was waived did.
    pub nearness: i32,
}

pub enum Waived {
    Test { element: usize, test: Test },
    Context { wanted: bool },
    Sameness,
}

impl Waiver {
    /// Whether it lets in another word than the one that the pattern starts with.
    pub fn is_of_first_word(&self) -> bool {
        let Waived::Test { element, .. } = self.waived else { return false };
        matches!(self.pattern.elements.first(), Some(Element::Words { index, .. }) if *index == element)
    }
}

impl Conjunction {
    fn with_terms(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self { categories: PosSet::ALL, conditions: Vec::new(), terms: Vec::new() };
        for (_, term) in self.terms.iter().enumerate().filter(|(index, _)| is_kept(*index)) {
            kept.categories = kept.categories.intersection(term.categories);
            kept.conditions.extend_from_slice(&self.conditions[term.conditions.clone()]);
        }
        kept
    }

    /// Roughly, how rare the words are that pass. A denial says next to nothing.
    fn evidence(&self) -> u32 {
        let of = |condition: &Condition| match condition {
            Condition::Lemma { any_of, wanted: true } | Condition::Form { any_of, wanted: true } => {
                2 + u32::from(any_of.len() <= SHORT_LIST)
            }
            Condition::Feature { values, .. } => (!values.contains(Value::NONE)).into(),
            Condition::Origin { wanted, .. } => (*wanted).into(),
            _ => 0,
        };
        u32::from(self.categories != PosSet::ALL) + self.conditions.iter().map(of).sum::<u32>()
    }
}

fn evidence(elements: &[Element]) -> u32 {
    let of = |element: &Element| match element {
        Element::Words { test, least: 1.., .. } => test.any_of.iter().map(Conjunction::evidence).min(),
        Element::Words { .. } => None,
        Element::Edge => Some(1),
    };
    elements.iter().filter_map(of).sum()
}

impl Test {
    /// What a word has in the respect that this asks about first, in the notation of rules.
    pub fn finding(&self, word: &Facts, lemma: &str, inventory: &Inventory) -> String {
        let conditions = self.any_of.iter().flat_map(|all| &all.conditions);
        let finding = |condition: &Condition| match *condition {
            Condition::Lemma { .. } | Condition::Form { .. } => format!("lemma={lemma}"),
            Condition::Origin { .. } => format!("origin={}", word.origin.name()),
            Condition::Feature { feature, .. } => {
                let value = Some(word.features.get(feature)).filter(|value| value.is_some());
                let value = value.map_or("none", |value| inventory.value_name(feature, value));
                format!("{}={value}", inventory.feature_name(feature))
            }
        };
        conditions
            .map(finding)
            .reduce(|a, b| a + " " + &b)
            .unwrap_or_else(|| format!("pos={}", inventory.pos_name(word.pos)))
    }
}

impl Pattern {
    /// Each way of leaving out one condition that leaves enough to mean something.
    pub fn waivers(&self) -> Vec<Waiver> {
        let mut waivers = Vec::new();
        let mut add = |pattern: Self, waived, written: &Text, cost: u32| {
            let left = pattern.required().map(evidence).sum::<u32>();
            if left >= LEAST_EVIDENCE.max(cost) {
                waivers.push(Waiver {
                    pattern,
                    waived,
                    written: written.clone(),
                    nearness: (left - cost) as i32,
                });
            }
        };
        for element in self.required().flatten() {
            let Element::Words { test, least: 1.., index, .. } = element else { continue };
            for all in &test.any_of {
                for (place, term) in all.terms.iter().enumerate() {
                    let waived = all.with_terms(|other| other == place);
                    let (pattern, cost) = (
                        self.testing(*index, all.with_terms(|other| other != place)),
                        waived.evidence() + u32::from(term.categories != PosSet::ALL),
                    );
                    add(
                        pattern,
                        Waived::Test { element: *index, test: Test { any_of: vec![waived] } },
                        &term.written,
                        cost,
                    );
                }
            }
        }
        for (place, Context { elements, wanted, written, .. }) in self.contexts.iter().enumerate() {
            let mut pattern = self.clone();
            pattern.contexts.remove(place);
            add(
                pattern,
                Waived::Context { wanted: *wanted },
                written,
                u32::from(*wanted) * (1 + evidence(elements)),
            );
        }
        for (place, sameness) in self.sameness.iter().enumerate() {
            let mut pattern = self.clone();
            pattern.sameness.remove(place);
            add(pattern, Waived::Sameness, &sameness.written, 1);
        }
        waivers
    }

    fn required(&self) -> impl Iterator<Item = &[Element]> {
        let contexts = self.contexts.iter().filter(|context| context.wanted);
        [&self.elements[..]].into_iter().chain(contexts.map(|context| &context.elements[..]))
    }

    fn testing(&self, element: usize, all: Conjunction) -> Self {
        let mut pattern = self.clone();
        let in_contexts = pattern.contexts.iter_mut().flat_map(|context| &mut context.elements);
        for known in pattern.elements.iter_mut().chain(in_contexts) {
            match known {
                Element::Words { test, index, .. } if *index == element => test.any_of = vec![all.clone()],
                _ => {}
            }
        }
        pattern
    }
}
