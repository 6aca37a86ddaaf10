//! Agreement as part of the search: each variable gets a register, which a hypothesis carries while it is open.

use std::ops::Range;

use super::generate::Generator;
use super::lattice::Lattice;
use super::word::{Agreement, Word};
use crate::grammar::{Features, Language, Value, ValueSet};

const REGISTER_BITS: usize = 4;
const REGISTERS: usize = u64::BITS as usize / REGISTER_BITS;
const FULL: u64 = (1 << REGISTER_BITS) - 1;

/// The values of the variables that are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bindings {
    values: u64,
    known: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpenRegisters(u64);

impl OpenRegisters {
    pub const ALL: Self = Self(!0);
}

impl Bindings {
    #[inline]
    pub fn unify(self, other: Self) -> Option<Self> {
        let clash = (self.values ^ other.values) & self.known & other.known;
        (clash == 0).then_some(Self { values: self.values | other.values, known: self.known | other.known })
    }

    /// Forgets the variables that no later word has, so that more hypotheses merge.
    #[inline]
    pub fn keeping(self, open: OpenRegisters) -> Self {
        Self { values: self.values & open.0, known: self.known & open.0 }
    }

    /// A register holds a value's rank among those that its variable can have.
    pub fn bind(&mut self, variable: &Variable, features: &Features) {
        let (value, shift) = (features.get(variable.agreement.feature), REGISTER_BITS * variable.register);
        if value.is_some() && self.known >> shift & 1 == 0 {
            let rank = if variable.values.contains(value) { variable.values.rank(value) } else { u32::MAX };
            self.values |= u64::from(rank).min(FULL) << shift;
            self.known |= FULL << shift;
        }
    }
}

pub(super) struct Variable {
    pub agreement: Agreement,
    /// What the controller's translations can make it. Any value, if one of them leaves it open.
    pub values: ValueSet,
    /// The stretch of the main path over which some word has it.
    extent: Range<usize>,
    register: usize,
}

pub(super) struct Variables {
    pub all: Vec<Variable>,
    /// For each node of the main path.
    pub open_at: Vec<OpenRegisters>,
}

impl Variables {
    /// If more than [`REGISTERS`] variables are open at once, the rest go unchecked.
    pub fn new(lattice: &Lattice, generator: &mut Generator, target: &Language) -> Self {
        let main = lattice.main.iter().enumerate().map(|(position, &word)| (word, position..position + 1));
        let branches = lattice
            .branches
            .iter()
            .flat_map(|branch| branch.words.iter().map(|&word| (word, branch.replaces.clone())));
        let placed: Vec<(&Word, Range<usize>)> = main.chain(branches).collect();
        let stretch = |extent: &mut Range<usize>, place: &Range<usize>| {
            *extent = extent.start.min(place.start)..extent.end.max(place.end)
        };
        let mut all: Vec<Variable> = Vec::new();
        for (word, place) in &placed {
            for &agreement in word.agreements {
                match all.iter_mut().find(|variable| variable.agreement == agreement) {
                    Some(variable) => stretch(&mut variable.extent, place),
                    None => all.push(Variable {
                        agreement,
                        values: ValueSet::default(),
                        extent: place.clone(),
                        register: 0,
                    }),
                }
            }
        }
        for (word, place) in &placed {
            let mut shown = None;
            for variable in all.iter_mut().filter(|variable| variable.agreement.controller == word.id) {
                stretch(&mut variable.extent, place);
                let shown: &Vec<Features> = shown.get_or_insert_with(|| {
                    let offers = generator.offers_for(word, &[]);
                    generator.offers[offers]
                        .iter()
                        .map(|offer| {
                            target
                                .morphology
                                .agreement_features(&generator.choices[offer.choice as usize].features)
                        })
                        .collect()
                });
                let is_inherited =
                    word.agreements.iter().any(|own| own.feature == variable.agreement.feature);
                let value = |features: &Features| {
                    if is_inherited { Value::NONE } else { features.get(variable.agreement.feature) }
                };
                variable.values = shown.iter().map(value).fold(variable.values, ValueSet::with);
            }
        }
        for variable in all.iter_mut().filter(|variable| {
            variable.values.contains(Value::NONE) || variable.values == ValueSet::default()
        }) {
            variable.values = ValueSet::ANY;
        }
        allocate(&mut all, lattice);
        let mut open_at = vec![OpenRegisters::default(); lattice.main.len() + 1];
        for variable in &all {
            let inside = &mut open_at[variable.extent.start + 1..variable.extent.end];
            inside.iter_mut().for_each(|open| open.0 |= FULL << (REGISTER_BITS * variable.register));
        }
        Self { all, open_at }
    }
}

fn allocate(variables: &mut Vec<Variable>, lattice: &Lattice) {
    variables.sort_by_key(|variable| variable.extent.start);
    // A register rests for the length of any branch that leaves before its variable ends, which could carry a stale value.
    let rests_until = |end: usize| {
        let leaving = lattice.branches.iter().take_while(|branch| branch.replaces.start < end);
        leaving.map(|branch| branch.replaces.end).fold(end, usize::max)
    };
    let mut free_from = [0; REGISTERS];
    variables.retain_mut(|variable| {
        let Some(register) = free_from.iter().position(|&free| free <= variable.extent.start) else {
            return false;
        };
        (variable.register, free_from[register]) = (register, rests_until(variable.extent.end));
        true
    });
}
