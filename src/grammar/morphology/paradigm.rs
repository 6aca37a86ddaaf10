//! Slot templates: the affixes of a kind of word, in their order around the stem.

use serde::Serialize;
use smallvec::SmallVec;

use super::Joins;
use crate::grammar::{Feature, FeatureSet, Features, Value, ValueSet};
use crate::text::Text;

pub(super) const MAX_SLOTS: usize = 12;
/// Slots that nothing ties together multiply out, so a search among them stops at either of these.
const MAX_COMBINATIONS: usize = 100_000;
const MAX_ROWS_TRIED: usize = 10_000_000;
/// Of the readings of one spelling, and of the forms for one set of features.
pub(super) const MAX_RIVALS: usize = 1_000;
/// Joins see this mark in an affix, but it is never written.
pub(super) const SILENT: char = '~';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParadigmId(pub(super) u16);

impl ParadigmId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// One spelling of one morpheme. A circumfix has both a prefix and a suffix.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// Indexes into the slot's distinct spellings, in which 0 is the empty one.
    pub prefix: u8,
    pub suffix: u8,
    pub features: Features,
    pub present: FeatureSet,
    /// In an optional slot, the row is generated only when this feature is asked for.
    pub trigger: Option<Feature>,
    pub weight: f32,
    /// Read, but never written.
    pub is_variant: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub name: Text,
    pub prefixes: Vec<Text>,
    pub suffixes: Vec<Text>,
    pub rows: Vec<Row>,
}

/// The row taken in each slot.
pub(super) type Choice = [u16; MAX_SLOTS];

#[derive(Clone, Debug, Default)]
pub(super) struct Paradigm {
    pub name: Text,
    pub slots: Vec<Slot>,
    /// Indexes into `slots`, from the stem outwards.
    pub prefix_slots: Vec<usize>,
    pub suffix_slots: Vec<usize>,
    pub prefix_joins: Joins,
    pub suffix_joins: Joins,
    /// The first is the lemma unless a class says otherwise, and serves the rows that name no stem.
    pub stems: Vec<StemName>,
    /// What generation assumes when it is not told.
    pub defaults: Features,
    /// Paradigms of the lending language whose stems take these affixes too.
    pub borrows: Vec<Text>,
    /// What its rows tell apart.
    pub features: FeatureSet,
    pub values: Vec<(Feature, ValueSet)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct StemName {
    pub name: Value,
    /// The stem that stands in when a word lacks this one.
    pub like: Option<Value>,
}

/// A piece of a word, for display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Morph {
    pub form: String,
    /// The slot that it fills, or `stem`.
    pub slot: String,
}

impl Paradigm {
    /// The stem that a combination of rows is built on.
    pub fn stem_of(&self, features: &Features) -> Value {
        Some(features.get(Feature::STEM)).filter(|stem| stem.is_some()).unwrap_or(self.stems[0].name)
    }

    fn prefix(&self, slot: usize, choice: &Choice) -> &str {
        &self.slots[slot].prefixes[self.slots[slot].rows[choice[slot] as usize].prefix as usize]
    }

    fn suffix(&self, slot: usize, choice: &Choice) -> &str {
        &self.slots[slot].suffixes[self.slots[slot].rows[choice[slot] as usize].suffix as usize]
    }

    /// Spells a form. `keep_prefix` can leave out the prefixes of some slots.
    pub fn assemble(&self, stem: &str, choice: &Choice, keep_prefix: impl Fn(&Row) -> bool) -> Text {
        let mut word = Text::from(stem);
        for suffix in
            self.suffix_slots.iter().map(|&slot| self.suffix(slot, choice)).filter(|s| !s.is_empty())
        {
            word = self.suffix_joins.join(&word, suffix);
        }
        for &slot in &self.prefix_slots {
            let prefix = self.prefix(slot, choice);
            if !prefix.is_empty() && keep_prefix(&self.slots[slot].rows[choice[slot] as usize]) {
                word = self.prefix_joins.join(prefix, &word);
            }
        }
        if word.contains(SILENT) && !stem.contains(SILENT) {
            word.retain(|letter| letter != SILENT);
        }
        word
    }

    pub fn morphs(&self, stem: &str, choice: &Choice) -> Vec<Morph> {
        let name = |slot: usize| self.slots[slot].name.as_str();
        let prefixes = self.prefix_slots.iter().rev().map(|&slot| (self.prefix(slot, choice), name(slot)));
        let suffixes = self.suffix_slots.iter().map(|&slot| (self.suffix(slot, choice), name(slot)));
        let pieces = prefixes.chain([(stem, "stem")]).chain(suffixes).filter(|(form, _)| !form.is_empty());
        pieces.map(|(form, slot)| Morph { form: form.replace(SILENT, ""), slot: slot.into() }).collect()
    }

    /// Visits every way of taking one allowed row from each slot whose features agree with each other and
    /// with `given`.
    pub fn combinations(
        &self,
        given: &Features,
        allowed: impl Fn(usize, &Row) -> bool,
        mut visit: impl FnMut(&Combination),
    ) {
        let mut rows: SmallVec<[SmallVec<[u16; 16]>; MAX_SLOTS]> = SmallVec::new();
        for (index, slot) in self.slots.iter().enumerate() {
            let fitting = (0..)
                .zip(&slot.rows)
                .filter(|(_, row)| allowed(index, row) && row.features.agrees_with(given));
            rows.push(fitting.map(|(row, _)| row).collect());
            if rows[index].is_empty() {
                return;
            }
        }
        let mut spare = Allowance { combinations: MAX_COMBINATIONS, rows: MAX_ROWS_TRIED };
        self.extend(&rows, 0, &Combination::default(), &mut spare, &mut visit);
    }

    fn extend(
        &self,
        rows: &[SmallVec<[u16; 16]>],
        slot: usize,
        so_far: &Combination,
        spare: &mut Allowance,
        visit: &mut impl FnMut(&Combination),
    ) -> Option<()> {
        let Some(candidates) = rows.get(slot) else {
            spare.combinations = spare.combinations.checked_sub(1)?;
            visit(so_far);
            return Some(());
        };
        spare.rows = spare.rows.checked_sub(candidates.len())?;
        for &index in candidates {
            let row = &self.slots[slot].rows[index as usize];
            if row.features.agrees_with(&so_far.features) {
                let mut next = Combination {
                    features: so_far.features.overlaid(&row.features),
                    present: so_far.present.union(row.present),
                    weight: so_far.weight + row.weight,
                    choice: so_far.choice,
                };
                next.choice[slot] = index;
                self.extend(rows, slot + 1, &next, spare, visit)?;
            }
        }
        Some(())
    }
}

struct Allowance {
    combinations: usize,
    rows: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Combination {
    pub choice: Choice,
    pub features: Features,
    pub present: FeatureSet,
    pub weight: f32,
}
