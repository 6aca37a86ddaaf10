//! The translator: a compiled pair with its models and settings, which threads share and nothing changes.

use std::sync::Arc;

use super::identify::{Treatment, identify};
use super::parse::Parser;
use super::post_edit::Lessons;
use super::reading::TokenReadings;
use super::scores::{Component, Scores};
use super::steering::AmendedParses;
use super::{Models, Strategy};
use crate::grammar::{Diagnostic, FeatureSet, GrammarError, Library, Location, Pair, Variants};
use crate::model::lm::LanguageModel;
use crate::model::revisions::RevisionModel;

/// A compiled pair with its models and settings. Threads share it, nothing changes it, and cloning is cheap.
#[derive(Clone)]
pub struct Translator {
    pair: Arc<Pair>,
    models: Models,
    pub(super) lessons: Lessons,
    parser: Option<Arc<Parser>>,
    amended: Arc<AmendedParses>,
    strategy: Strategy,
    /// In place of the manifest's.
    variants: Option<Variants>,
    weights: Scores,
}

impl Translator {
    pub fn new(mut pair: Pair, models: Models) -> Self {
        for (name, _) in pair
            .manifest
            .weights
            .iter()
            .filter(|(name, weight)| Component::named(name).is_none() || !weight.is_finite())
        {
            pair.diagnostics.push(Diagnostic {
                location: Location { file: format!("lexicons/pairs/{}/pair.ron", pair.name).into(), line: 1 },
                column: 1,
                message: format!("`{name}` is not a score with a finite weight"),
                remedy: format!(
                    "use one of: {}",
                    Component::all().map(Component::name).collect::<Vec<_>>().join(", ")
                ),
            });
        }
        let parser = models.syntax.clone().map(|model| Parser::new(model, &mut pair.inventory).into());
        Self {
            pair: pair.into(),
            models,
            parser,
            amended: Arc::default(),
            lessons: Lessons::default(),
            strategy: Strategy::default(),
            variants: None,
            weights: Scores::default(),
        }
        .with_strategy(Strategy::default())
    }

    /// The translator after an edit to the lexicons, reusing all that did not change.
    pub fn rebuilt(&self, library: &Library) -> Result<Self, GrammarError> {
        let rebuilt = Self::new(self.pair.recompile(library)?, self.models.clone());
        let (amended, lessons) = (self.amended.clone(), self.lessons.clone());
        Ok(Self { amended, lessons, ..rebuilt }.with_strategy(self.strategy))
    }

    pub fn with_amended_parses(&self, amended: AmendedParses) -> Self {
        Self { amended: amended.into(), ..self.clone() }
    }

    pub fn amended_parses(&self) -> &AmendedParses {
        &self.amended
    }

    /// Takes the strategy's tuned weights, and over them any that the pair's manifest sets.
    pub fn with_strategy(&self, strategy: Strategy) -> Self {
        let mut weights = Scores::default_weights();
        let borrowed = || self.models.weights.get(&Strategy::default()).filter(|_| strategy.needs_factors());
        let tuned = self.models.weights.get(&strategy.weighed_as()).or_else(borrowed);
        for (name, &weight) in tuned.into_iter().flatten().chain(&self.pair.manifest.weights) {
            if let Some(component) = Component::named(name).filter(|_| weight.is_finite()) {
                weights[component] = weight;
            }
        }
        Self { strategy, weights, ..self.clone() }
    }

    /// The parser stays as it is.
    pub fn with_models(&self, models: Models) -> Self {
        Self { models, ..self.clone() }.with_strategy(self.strategy)
    }

    pub(super) fn with_lessons(&self, lessons: Lessons) -> Self {
        Self { lessons, ..self.clone() }
    }

    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// How the two-step strategy is run.
    pub fn with_variants(self, variants: Variants) -> Self {
        Self { variants: Some(variants), ..self }
    }

    pub fn variants(&self) -> Variants {
        self.variants.unwrap_or(self.pair.manifest.two_step)
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    pub fn with_weights(self, weights: Scores) -> Self {
        Self { weights, ..self }
    }

    /// The compiled lexicons, with the faulty lines that were left out of them.
    pub fn pair(&self) -> &Pair {
        &self.pair
    }

    pub fn language_model(&self) -> Option<&LanguageModel> {
        self.models.language_model.as_deref()
    }

    pub fn weights(&self) -> &Scores {
        &self.weights
    }

    pub(super) fn parser(&self) -> Option<&Parser> {
        self.parser.as_deref().filter(|_| self.strategy.uses_dictionary())
    }

    pub(super) fn revisions(&self) -> Option<&RevisionModel> {
        let applies = self.strategy.uses_learned_options() && self.strategy.uses_dictionary();
        self.models.revisions.as_deref().filter(|_| applies)
    }

    /// The features that place a source word in its tree, and that no target word inflects for.
    pub(super) fn syntactic_features(&self) -> FeatureSet {
        self.parser()
            .into_iter()
            .flat_map(|parser| [parser.relation, parser.fine_tag, parser.side.map(|(side, _)| side)])
            .flatten()
            .collect()
    }

    /// A parsed sentence is all in the source language.
    pub(super) fn treatments(&self, tokens: &[&TokenReadings]) -> Vec<Treatment> {
        match self.parser() {
            Some(_) => vec![Treatment::Translate; tokens.len()],
            None => identify(tokens, self),
        }
    }
}
