//! Which of the factor models a translator's strategy puts to use, and for what.

use super::scorer::Scorer;
use super::{Component, Strategy, Translator};
use crate::grammar::{Factor, Variant};
use crate::model::clue_weights::ClueWeights;
use crate::model::lm::LanguageModel;
use crate::model::options::OptionTable;

impl Component {
    pub(super) fn of(factor: Factor) -> Self {
        match factor {
            Factor::Lemmas => Self::Lemmas,
            Factor::Tags => Self::Tags,
            Factor::Morphemes => Self::Morphemes,
        }
    }
}

impl Translator {
    /// The strategies that the pair has the models for.
    pub fn strategies(&self) -> impl Iterator<Item = Strategy> + use<> {
        let usable = Strategy::ALL.map(|it| self.lacks(it).is_none().then_some(it));
        usable.into_iter().flatten()
    }

    /// Those of them that differ with no memory.
    pub fn distinct_strategies(&self) -> impl Iterator<Item = Strategy> + use<> {
        self.strategies().filter(|strategy| strategy.weighed_as() == *strategy)
    }

    /// What the strategy needs and the pair has not got. It then translates without.
    pub fn missing_model(&self) -> Option<&'static str> {
        let models = self.models();
        if self.uses(Variant::Gaps) && models.gaps.is_none() {
            Some("phrases with gaps")
        } else if self.uses(Variant::Classifier) && models.endings.is_none() {
            Some("a classifier of endings")
        } else {
            self.lacks(self.strategy())
        }
    }

    fn lacks(&self, strategy: Strategy) -> Option<&'static str> {
        match strategy {
            Strategy::Factored if self.models().factors.iter().all(Option::is_none) => {
                Some("a language model over lemmas, tags or morphemes")
            }
            Strategy::TwoStep if self.factor_model(Factor::Lemmas).is_none() => {
                Some("a language model over lemmas")
            }
            _ => None,
        }
    }

    pub(super) fn uses(&self, variant: Variant) -> bool {
        self.strategy() == Strategy::TwoStep && self.variants().has(variant)
    }

    pub(super) fn factor_model(&self, factor: Factor) -> Option<&LanguageModel> {
        self.models().factors[factor as usize].as_deref()
    }

    /// The factor's model, if the search that settles the words ranks by it.
    pub(super) fn ranking_model(&self, factor: Factor) -> Option<&LanguageModel> {
        let is_used = match self.strategy() {
            Strategy::Factored => true,
            // The second step keeps what the first thought of each string.
            Strategy::TwoStep => factor == Factor::Lemmas,
            Strategy::Hybrid | Strategy::Example => self.pair().manifest.ranks_by.contains(&factor),
            Strategy::Rules | Strategy::Direct | Strategy::Statistical => false,
        };
        self.factor_model(factor).filter(|_| is_used)
    }

    /// For the search that settles the words.
    pub(super) fn scorer(&self) -> Scorer<'_> {
        let by_lemmas = self.inflecting_classifier().and_then(|_| self.middle_scorer());
        by_lemmas.unwrap_or_else(|| {
            Scorer::new(self.language_model(), Factor::ALL.map(|it| self.ranking_model(it)), self.weights())
        })
    }

    /// For the first of two steps, if there are two.
    pub(super) fn middle_scorer(&self) -> Option<Scorer<'_>> {
        let model = self.factor_model(Factor::Lemmas).filter(|_| self.strategy() == Strategy::TwoStep)?;
        Some(Scorer::over_lemmas(model, self.weights()))
    }

    pub(super) fn gaps(&self) -> Option<&OptionTable> {
        self.models().gaps.as_deref().filter(|_| self.uses(Variant::Gaps))
    }

    pub(super) fn inflecting_classifier(&self) -> Option<&ClueWeights> {
        self.models().endings.as_deref().filter(|_| self.uses(Variant::Classifier))
    }

    /// The classifier, and the log10 odds at which it corrects an ending.
    pub(super) fn ending_corrector(&self) -> Option<(&ClueWeights, f32)> {
        let least_odds =
            self.pair().manifest.corrects_endings.filter(|_| self.strategy().uses_learned_options());
        self.models().endings.as_deref().zip(least_odds)
    }
}
