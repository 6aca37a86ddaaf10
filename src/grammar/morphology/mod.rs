//! One description of a language's words that both analyses and generates. See `docs/morphology.md`.

mod affixes;
mod analyse;
mod budget;
mod class;
mod generate;
mod joins;
mod overlay;
mod paradigm;
mod parse;
mod parse_class;
mod parse_paradigm;
mod plans;
mod reclassing;
mod sandhi;
mod shape;

pub use analyse::{Analysis, Lookup};
pub use class::{Lexeme, ListedWord, Stem};
pub use generate::Form;
pub use joins::Joins;
pub use paradigm::{Morph, ParadigmId};
pub(super) use reclassing::Reclassing;
pub use sandhi::Sandhi;

use self::affixes::Affixes;
use self::class::Class;
use self::paradigm::{MAX_SLOTS, Paradigm};
use self::plans::Plans;
use super::{Feature, FeatureSet, Features, Pos, Value, ValueSet};
use crate::text::{Folding, Text};

/// An affix that is a word of its own in the syntax.
#[derive(Clone, Debug)]
pub struct Clitic {
    pub feature: Feature,
    pub value: Value,
    pub lemma: Text,
    pub pos: Pos,
}

/// A word that is written onto the next one.
#[derive(Clone, Debug)]
pub struct Leaning {
    pub form: Text,
    /// How it is written before a number, a sign or another script.
    pub alone: Text,
}

/// Words with these features make others agree as if they had those.
#[derive(Clone, Debug)]
struct AgreementShift {
    when: Vec<(Feature, ValueSet)>,
    then: Features,
}

#[derive(Debug)]
pub struct Morphology {
    folding: Folding,
    /// The first is the paradigm of words that never change.
    paradigms: Vec<Paradigm>,
    classes: Vec<Class>,
    /// In the order in which they stand before their host.
    pub clitics: Vec<Clitic>,
    pub leaning: Vec<Leaning>,
    /// Changes where a leaning word meets its host.
    pub word_joins: Joins,
    /// Changes between words that stay apart. A word takes the first that applies to it.
    pub sandhi: Vec<Sandhi>,
    shifts: Vec<AgreementShift>,
    /// Features that only tie slots together, and that no reading shows.
    internal: FeatureSet,
    affixes: Affixes,
    /// By the spellings of the prefixes and of the suffixes.
    readings: Plans<(ParadigmId, [[u8; MAX_SLOTS]; 2])>,
    /// By the features asked for.
    writings: Plans<(ParadigmId, Features)>,
}

impl Morphology {
    pub fn folding(&self) -> &Folding {
        &self.folding
    }

    /// The features that words agreeing with a word take from it.
    pub fn agreement_features(&self, features: &Features) -> Features {
        let fits =
            |shift: &&AgreementShift| shift.when.iter().all(|(f, values)| values.contains(features.get(*f)));
        self.shifts.iter().filter(fits).fold(*features, |shown, shift| shown.overlaid(&shift.then))
    }

    /// The values of a feature that a lexeme's forms tell apart.
    pub fn distinctions(&self, lexeme: &Lexeme, feature: Feature) -> ValueSet {
        self.paradigm(lexeme.paradigm)
            .values
            .iter()
            .find(|(own, _)| *own == feature)
            .map(|(_, values)| *values)
            .unwrap_or_default()
    }

    /// The features that its paradigms and classes speak of, as against those that rules use for themselves.
    pub fn features(&self) -> FeatureSet {
        let inherent = self.classes.iter().map(|class| class.features.present().union(class.when.present()));
        self.paradigms
            .iter()
            .map(|paradigm| paradigm.features)
            .chain(inherent)
            .fold(FeatureSet::default(), FeatureSet::union)
            .without(self.internal)
    }

    /// The features that some form of a lexeme shows.
    pub fn inflects_for(&self, lexeme: &Lexeme) -> FeatureSet {
        self.paradigm(lexeme.paradigm).features
    }

    /// The blocks that inflect a lexeme, each as its kind and name: its class, its paradigm and the slots.
    pub fn parts_of(&self, lexeme: &Lexeme) -> Vec<(&'static str, &str)> {
        let (class, paradigm) =
            (lexeme.class.map(|_| self.class_name(lexeme)), self.paradigm(lexeme.paradigm));
        let own = (lexeme.paradigm != ParadigmId::default()).then_some(("paradigm", paradigm.name.as_str()));
        let slots = paradigm.slots.iter().map(|slot| ("slot", slot.name.as_str()));
        class.map(|name| ("class", name)).into_iter().chain(own).chain(slots).collect()
    }

    fn paradigm(&self, id: ParadigmId) -> &Paradigm {
        &self.paradigms[id.index()]
    }
}
