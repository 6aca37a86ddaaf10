//! Parts of speech and morphological features, as small numbers with their names kept aside.

mod inventory;

use std::hash::{Hash, Hasher};

pub use inventory::Inventory;

pub const MAX_FEATURES: usize = 64;
/// One bit a value, and one for "no value".
pub const MAX_VALUES: usize = 63;
const MAX_CATEGORIES: usize = 128;

/// The Universal Dependencies tags, which every pair has.
pub const UNIVERSAL_TAGS: [&str; 17] = [
    "X", "PUNCT", "NUM", "SYM", "NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "ADP", "PRON", "DET", "CCONJ",
    "SCONJ", "PART", "INTJ",
];

/// A part of speech.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(u8);

impl Pos {
    pub const OTHER: Self = Self(0);
    pub const PUNCTUATION: Self = Self(1);
    pub const NUMBER: Self = Self(2);
    pub const SYMBOL: Self = Self(3);
    pub const NOUN: Self = Self(4);
    pub const NAME: Self = Self(5);
    pub const VERB: Self = Self(6);
    pub const AUXILIARY: Self = Self(7);
    pub const PRONOUN: Self = Self(11);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..MAX_CATEGORIES as u8).map(Self)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it is NOUN, VERB, ADJ or ADV.
    pub fn is_open_class(self) -> bool {
        matches!(UNIVERSAL_TAGS.get(usize::from(self.0)), Some(&("NOUN" | "VERB" | "ADJ" | "ADV")))
    }

    /// Whether it is an open class, or PROPN.
    pub fn is_content(self) -> bool {
        self.is_open_class() || self == Self::NAME
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PosSet(u128);

impl PosSet {
    pub const ALL: Self = Self(!0);
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.0 >> pos.0 & 1 == 1
    }

    pub fn with(self, pos: Pos) -> Self {
        Self(self.0 | 1 << pos.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn complement(self) -> Self {
        Self(!self.0)
    }

    pub fn first(self) -> Pos {
        Pos(self.0.trailing_zeros() as u8 % MAX_CATEGORIES as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(u8);

impl Feature {
    /// Which of a lexeme's stems a form is built on. Never shown as a feature.
    pub const STEM: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// One value of a feature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u8);

impl Value {
    pub const NONE: Self = Self(0);

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    pub fn code(self) -> u8 {
        self.0
    }
}

/// Some values of one feature, possibly [`Value::NONE`] among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueSet(u64);

impl ValueSet {
    pub const ANY: Self = Self(!1);

    #[inline]
    pub fn contains(self, value: Value) -> bool {
        self.0 >> value.0 & 1 == 1
    }

    pub fn with(self, value: Value) -> Self {
        Self(self.0 | 1 << value.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn complement(self) -> Self {
        Self(!self.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// How many of its values come before this one.
    pub fn rank(self, value: Value) -> u32 {
        (self.0 & ((1 << value.0) - 1)).count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Value> {
        bits(self.0).map(Value)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet(u64);

impl FeatureSet {
    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature.0 & 1 == 1
    }

    pub fn with(self, feature: Feature) -> Self {
        Self(self.0 | 1 << feature.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        bits(self.0).map(Feature)
    }
}

impl FromIterator<Feature> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        features.into_iter().fold(Self::default(), Self::with)
    }
}

pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(bit)
    })
}

/// At most one value for each feature. A byte a feature, so that unifying is a few vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features([u8; MAX_FEATURES]);

impl Default for Features {
    fn default() -> Self {
        Self([0; MAX_FEATURES])
    }
}

impl Hash for Features {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl Features {
    /// The code of each feature's value.
    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub fn get(&self, feature: Feature) -> Value {
        Value(self.0[feature.0 as usize % MAX_FEATURES])
    }

    #[inline]
    pub fn set(&mut self, feature: Feature, value: Value) {
        self.0[feature.0 as usize % MAX_FEATURES] = value.0;
    }

    /// Whether no feature has one value here and another there.
    #[inline]
    pub fn agrees_with(&self, other: &Self) -> bool {
        let clashes = self.0.iter().zip(&other.0).map(|(&a, &b)| (a != 0) & (b != 0) & (a != b));
        !clashes.fold(false, |any, clash| any | clash)
    }

    /// Whether every value of `other` is here too.
    pub fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(true, |all, (&a, &b)| all & ((b == 0) | (a == b)))
    }

    /// These features, with those of `other` in place of or beside them.
    #[inline]
    pub fn overlaid(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| if other.0[i] != 0 { other.0[i] } else { self.0[i] }))
    }

    pub fn present(&self) -> FeatureSet {
        // Eight at a time: a value is below 128, so adding 127 sets its top bit unless it is zero.
        let flags =
            |eight: &[u8; 8]| (u64::from_le_bytes(*eight) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
        let gathered =
            self.0.as_chunks().0.iter().map(|eight| flags(eight).wrapping_mul(0x0002_0408_1020_4081) >> 56);
        FeatureSet(gathered.rev().fold(0, |set, byte| set << 8 | byte))
    }

    pub fn only(&self, kept: FeatureSet) -> Self {
        let mut only = Self::default();
        kept.iter().for_each(|feature| only.set(feature, self.get(feature)));
        only
    }

    pub fn without(mut self, dropped: FeatureSet) -> Self {
        dropped.iter().for_each(|feature| self.set(feature, Value::NONE));
        self
    }
}
