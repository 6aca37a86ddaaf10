//! The language models with their weights, scoring a path word by word.

use super::forms::{FormId, Forms};
use super::scores::{Component, Scores};
use crate::grammar::Factor;
use crate::model::lm::{LanguageModel, Scored, State, WordId};

/// The log10 probability that a waiting clitic is expected to cost, so that it competes fairly meanwhile.
const CLITIC_ESTIMATE: f32 = -1.5;

/// By [`Factor`].
pub(super) type FactorStates = [State; Factor::ALL.len()];

/// What the main model and the joining of words need to know of a path so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    state: State,
    pending: Option<FormId>,
    /// What the pending word is expected to add to the score.
    pub expected: f32,
}

impl Past {
    pub fn after(state: State) -> Self {
        Self { state, pending: None, expected: 0.0 }
    }

    #[inline]
    pub fn has_future_of(&self, other: &Self) -> bool {
        self.state == other.state && self.pending == other.pending
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    /// The main model. A pair can have none.
    pub model: Option<&'a LanguageModel>,
    /// Whether the main model is over lemmas, and not words.
    reads_lemmas: bool,
    /// The models beside it, by [`Factor`].
    factors: [Option<&'a LanguageModel>; Factor::ALL.len()],
    has_factors: bool,
    pub weights: &'a Scores,
}

impl<'a> Scorer<'a> {
    pub fn new(
        model: Option<&'a LanguageModel>,
        factors: [Option<&'a LanguageModel>; Factor::ALL.len()],
        weights: &'a Scores,
    ) -> Self {
        Self {
            model,
            reads_lemmas: false,
            factors,
            has_factors: factors.iter().any(Option::is_some),
            weights,
        }
    }

    /// The model over lemmas takes the place of the one over words, and keeps its own as well.
    pub fn over_lemmas(model: &'a LanguageModel, weights: &'a Scores) -> Self {
        let factors = Factor::ALL.map(|factor| (factor == Factor::Lemmas).then_some(model));
        Self { reads_lemmas: true, ..Self::new(Some(model), factors, weights) }
    }

    #[inline]
    pub fn has_factors(&self) -> bool {
        self.has_factors
    }

    fn factors(&self) -> impl Iterator<Item = (Factor, &'a LanguageModel)> + use<'a> {
        Factor::ALL.into_iter().zip(self.factors).filter_map(|(factor, model)| Some((factor, model?)))
    }

    /// The weights of all its models together.
    pub fn scale(&self) -> f32 {
        let components = self.factors().map(|(factor, _)| Component::of(factor));
        components.chain([Component::LanguageModel]).map(|component| self.weights[component].abs()).sum()
    }

    pub fn begin(&self) -> State {
        self.model.map(LanguageModel::begin_sentence).unwrap_or_default()
    }

    pub fn begin_factors(&self) -> FactorStates {
        self.factors.map(|model| model.map(LanguageModel::begin_sentence).unwrap_or_default())
    }

    /// A form as the main model knows it.
    #[inline]
    pub fn word(&self, form: FormId, forms: &Forms) -> WordId {
        if self.reads_lemmas { forms.units(form, Factor::Lemmas)[0] } else { forms.get(form).in_model }
    }

    /// Scores a word, or with `None` the end of the sentence.
    #[inline]
    pub fn score(&self, state: &State, word: Option<WordId>) -> Scored {
        match (self.model, word) {
            (Some(model), Some(word)) => model.score(state, word),
            (Some(model), None) => model.end_sentence(state),
            (None, _) => Scored { log10: 0.0, ngram_length: 0, state: *state },
        }
    }

    pub fn is_unseen(&self, word: WordId) -> bool {
        self.model.is_some() && word == WordId::UNKNOWN
    }

    /// What some words add to the score with nothing before them.
    pub fn estimate(&self, words: &[FormId], forms: &mut Forms) -> f32 {
        let (mut past, mut factors) =
            (Past::after(State::default()), self.has_factors.then(FactorStates::default));
        let score: f32 =
            words.iter().map(|&form| self.feed(&mut past, &mut factors, Some(form), forms)).sum();
        score + past.expected
    }

    /// What the next form adds to a path's score. `None` lets out a word that is waiting.
    #[inline]
    pub fn feed(
        &self,
        past: &mut Past,
        factors: &mut Option<FactorStates>,
        form: Option<FormId>,
        forms: &mut Forms,
    ) -> f32 {
        let mut score = 0.0;
        for emitted in forms.feed(&mut past.pending, form) {
            score += self.weigh(&mut past.state, factors, emitted.form, forms);
        }
        past.expected = match past.pending {
            None => 0.0,
            Some(clitic) if forms.get(clitic).leans() => {
                CLITIC_ESTIMATE * self.weights[Component::LanguageModel]
            }
            Some(word) => self.weigh(&mut past.state.clone(), &mut factors.clone(), word, forms),
        };
        score
    }

    /// What the end of the sentence adds to a path's score.
    pub fn finish(&self, mut past: Past, factors: FactorStates, forms: &mut Forms) -> f32 {
        let mut factors = Some(factors);
        let last = self.feed(&mut past, &mut factors, None, forms);
        let ends = self.factors().map(|(factor, model)| {
            let state = factors.unwrap_or_default()[factor as usize];
            model.end_sentence(&state).log10 * self.weights[Component::of(factor)]
        });
        last + self.score(&past.state, None).log10 * self.weights[Component::LanguageModel]
            + ends.sum::<f32>()
    }

    /// Adds a whole sentence's log10 probability under each factor's model.
    pub fn score_factors(
        &self,
        words: impl Iterator<Item = FormId> + Clone,
        forms: &Forms,
        scores: &mut Scores,
    ) {
        for (factor, model) in self.factors() {
            let mut state = model.begin_sentence();
            let log10: f32 =
                words.clone().map(|form| advance(model, &mut state, forms.units(form, factor))).sum();
            scores[Component::of(factor)] += log10 + model.end_sentence(&state).log10;
        }
    }

    #[inline]
    fn weigh(
        &self,
        state: &mut State,
        factors: &mut Option<FactorStates>,
        form: FormId,
        forms: &Forms,
    ) -> f32 {
        let word = self.word(form, forms);
        let scored = self.score(state, Some(word));
        *state = scored.state;
        let unseen = if self.is_unseen(word) { self.weights[Component::Unseen] } else { 0.0 };
        let mut score =
            scored.log10 * self.weights[Component::LanguageModel] + self.weights[Component::Words] + unseen;
        if let Some(states) = factors {
            for (factor, model) in self.factors() {
                let log10 = advance(model, &mut states[factor as usize], forms.units(form, factor));
                score += log10 * self.weights[Component::of(factor)];
            }
        }
        score
    }
}

/// The log10 probability of some units, which the state moves past.
#[inline]
fn advance(model: &LanguageModel, state: &mut State, units: &[WordId]) -> f32 {
    let score = |&unit: &WordId| {
        let scored = model.score(state, unit);
        *state = scored.state;
        scored.log10
    };
    units.iter().map(score).sum()
}
