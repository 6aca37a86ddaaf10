//! Analyse: every reading of one spelling, in the source language and, for close pairs, in the target.

use std::sync::Arc;

use super::Translator;
use super::reading::{Part, Reading, Verbatim};
use crate::grammar::morphology::{Analysis, Lexeme, ListedWord};
use crate::grammar::pattern::{Facts, Origin};
use crate::grammar::{Author, Entry, Language, Pos};
use crate::model::lm::WordId;
use crate::text::{Key, TokenKind};

/// The unigram log10 probabilities between which a word goes from rare to frequent.
const RAREST: f32 = -7.0;
const FREQUENT: f32 = -4.0;
/// Enough for the user's entry to beat other readings that nothing in the context favours.
const USERS_ENTRY: f32 = 2.0;

const STANDARD_MARGIN: f32 = 0.6;

/// A spelling to analyse, and how far it is from what was typed.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub text: &'a str,
    pub cost: f32,
    pub is_as_typed: bool,
}

impl Translator {
    /// From 0 for the language model's rarest words to 1 for its common ones. `None` if it lacks the word.
    pub(super) fn frequency(&self, word: &str) -> Option<f32> {
        let model = self.language_model()?;
        let word = model.word(&self.pair().target.folding().plain(word));
        (word != WordId::UNKNOWN)
            .then(|| ((model.unigram(word) - RAREST) / (FREQUENT - RAREST)).clamp(0.0, 1.0))
    }

    /// Whether the target's language model has seen a word.
    pub fn is_attested(&self, word: &str) -> bool {
        self.frequency(word).is_some()
    }

    fn frequency_prior(&self, word: &str) -> f32 {
        let priors = &self.pair().manifest.priors;
        self.frequency(word).map_or(priors.unattested, |frequency| priors.frequent * frequency)
    }

    /// Adds the readings over listed stems.
    pub(super) fn analyse<'t>(&'t self, spelling: Spelling, readings: &mut Vec<Reading<'t>>) {
        let pair = self.pair();
        // A respelling that the target's text never shows is not worth reading as a target word.
        let is_plausible = |_: &&Language| {
            spelling.is_as_typed || self.language_model().is_none() || self.is_attested(spelling.text)
        };
        let standard = pair
            .lender()
            .filter(is_plausible)
            .map(|target| forgiving(target, spelling.text, None))
            .unwrap_or_default();
        for analysis in forgiving(&pair.source, spelling.text, pair.lender()) {
            let says_no_more = |other: &Analysis| {
                Arc::ptr_eq(&other.lexeme, &analysis.lexeme)
                    && other.is_exact >= analysis.is_exact
                    && other.features.includes(&analysis.features)
            };
            let is_also_standard = analysis.is_borrowed && standard.iter().any(says_no_more);
            let senses = self.senses(&analysis.lexeme.lemma, analysis.lexeme.pos);
            if !(is_also_standard && senses.is_empty()) {
                readings.extend(self.source_reading(analysis, senses, spelling));
            }
        }
        // A standard word is written as it stands, so only the likeliest ways of reading it matter.
        let is_outdone = |analysis: &Analysis| {
            standard.iter().any(|other| {
                Arc::ptr_eq(&other.lexeme, &analysis.lexeme)
                    && other.is_exact >= analysis.is_exact
                    && other.weight > analysis.weight + STANDARD_MARGIN
            })
        };
        readings.extend(
            standard
                .iter()
                .filter(|analysis| !is_outdone(analysis))
                .map(|analysis| self.standard_reading(analysis.clone(), spelling)),
        );
    }

    /// Adds the readings that take an unknown stem out of the source language's affixes.
    pub(super) fn guess<'t>(&'t self, spelling: Spelling, readings: &mut Vec<Reading<'t>>) {
        let guesses = self
            .pair()
            .source
            .morphology
            .guess(spelling.text)
            .into_iter()
            .filter(|guess| guess.is_exact && guess.affix_count > 0);
        readings.extend(guesses.filter_map(|guess| self.source_reading(guess, Vec::new(), spelling)));
    }

    /// The word as it stands, with what the target language's guesser can tell of it.
    pub(super) fn unlisted_reading(&self, spelling: Spelling) -> Reading<'_> {
        let pair = self.pair();
        let guesses = pair.lender().map(|target| target.morphology.guess(spelling.text)).unwrap_or_default();
        let likeliest =
            guesses.into_iter().filter(|guess| guess.is_exact).max_by(|a, b| a.weight.total_cmp(&b.weight));
        let mut reading = match likeliest {
            Some(guess) => self.standard_reading(guess, spelling),
            None => Reading::of_part(
                Part::copied(spelling.text, TokenKind::Word, Origin::Unknown, pair.source.folding()),
                0.0,
            ),
        };
        let priors = &pair.manifest.priors;
        let (origin, prior) = match self.frequency(spelling.text).filter(|_| pair.lender().is_some()) {
            Some(frequency) => {
                (Origin::Standard, priors.standard + priors.unattested + priors.frequent * frequency)
            }
            None => (Origin::Unknown, priors.unknown),
        };
        reading.host.facts.origin = origin;
        reading.host.starts_multiword = self.starts_multiword(&reading.host.facts);
        Reading { prior: prior - spelling.cost, is_as_typed: spelling.is_as_typed, ..reading }
    }

    /// A word's entries. Unless conditions will choose among them, the user's shut out the rest.
    pub(super) fn senses(&self, lemma: &str, pos: Pos) -> Vec<&Entry> {
        let mut senses: Vec<&Entry> = self.pair().dictionary.senses(lemma, pos).collect();
        if senses.iter().any(|entry| entry.author == Author::User && entry.when.is_none()) {
            senses.retain(|entry| entry.author == Author::User);
        }
        senses
    }

    fn source_reading<'t>(
        &'t self,
        analysis: Analysis,
        senses: Vec<&'t Entry>,
        spelling: Spelling,
    ) -> Option<Reading<'t>> {
        let (pair, lexeme) = (self.pair(), &analysis.lexeme);
        let priors = &pair.manifest.priors;
        let host_spelling = pair.source.morphology.host_spelling(&analysis);
        let (origin, itself, prior) = if let Some(first) = senses.first() {
            let likeliest = senses.iter().map(|entry| entry.score).fold(f32::MIN, f32::max);
            let bonus = if first.author == Author::User { USERS_ENTRY } else { likeliest };
            (Origin::Dictionary, None, priors.dictionary + bonus)
        } else if lexeme.is_guess {
            (Origin::Guessed, Some(self.guessed_translation(lexeme)), self.frequency_prior(&host_spelling))
        } else {
            let lent = if analysis.is_borrowed {
                lexeme
            } else {
                pair.lender()?.lexicon.find(&lexeme.lemma, lexeme.pos).next()?
            };
            let frequency =
                self.frequency(&host_spelling).or_else(|| Some(self.frequency(&lexeme.lemma)? / 2.0));
            (
                Origin::Borrowed,
                Some(lent.clone()),
                priors.borrowed + priors.frequent * frequency.unwrap_or(0.0),
            )
        };
        let facts = self.host_facts(&pair.source, &analysis, origin, &host_spelling);
        let starts_multiword = self.starts_multiword(&facts);
        let host = Part {
            facts,
            lemma: lexeme.lemma.clone(),
            senses,
            itself,
            verbatim: None,
            starts_multiword,
            learned: None,
            transliterations: Box::default(),
            roles: Default::default(),
        };
        Some(self.reading(host, prior, analysis, spelling))
    }

    /// A guessed stem carries over into the target's guessing class of the same name.
    fn guessed_translation(&self, guess: &Lexeme) -> Arc<Lexeme> {
        let pair = self.pair();
        let class = pair.source.morphology.class_name(guess);
        let word = ListedWord { lemma: &guess.lemma, pos: guess.pos, class, ..Default::default() };
        pair.target
            .morphology
            .in_class(&word)
            .unwrap_or_else(|| pair.target.morphology.infer(&guess.lemma, guess.pos))
            .into()
    }

    fn standard_reading(&self, analysis: Analysis, spelling: Spelling) -> Reading<'_> {
        let (pair, morphology) = (self.pair(), &self.pair().target.morphology);
        let host_spelling = morphology.host_spelling(&analysis);
        let facts = self.host_facts(&pair.target, &analysis, Origin::Standard, &host_spelling);
        let is_bare = morphology.clitics_of(&analysis).next().is_none();
        let whole = if is_bare { host_spelling.clone() } else { morphology.spelling(&analysis) };
        let is_untouched = analysis.is_exact && spelling.is_as_typed && is_bare;
        let text = if is_untouched { pair.target.folding().lemma(spelling.text) } else { host_spelling };
        let host = Part {
            starts_multiword: self.starts_multiword(&facts),
            learned: None,
            transliterations: Box::default(),
            roles: Default::default(),
            facts,
            lemma: analysis.lexeme.lemma.clone(),
            senses: Vec::new(),
            itself: Some(analysis.lexeme.clone()),
            verbatim: Some(Verbatim { text, kind: TokenKind::Word, is_clitic: false }),
        };
        let prior = pair.manifest.priors.standard + self.frequency_prior(&whole);
        Reading { is_in_target: true, ..self.reading(host, prior, analysis, spelling) }
    }

    fn reading<'t>(&self, host: Part<'t>, prior: f32, analysis: Analysis, spelling: Spelling) -> Reading<'t> {
        let priors = &self.pair().manifest.priors;
        // A respelling has paid for its letters already, and may have had no way to write the exact ones.
        let looseness = match (analysis.is_exact, spelling.is_as_typed) {
            (true, _) => 0.0,
            (false, true) => priors.loose_spelling,
            (false, false) => priors.loose_spelling / 3.0,
        };
        Reading {
            clitics: None,
            host,
            prior: prior + analysis.weight + priors.affix * f32::from(analysis.affix_count) + looseness
                - spelling.cost,
            is_in_target: false,
            is_as_typed: analysis.is_exact && spelling.is_as_typed,
            analysis: Some(analysis),
        }
    }

    fn host_facts(&self, language: &Language, analysis: &Analysis, origin: Origin, host: &str) -> Facts {
        let Lexeme { pos, key: lemma, .. } = *analysis.lexeme;
        let clitics = language.morphology.clitics_of(analysis).map(|(_, clitic)| clitic.feature).collect();
        let features = analysis.features.without(clitics);
        Facts { pos, origin, lemma, form: self.pair().source.folding().key(host), features }
    }

    pub(super) fn starts_multiword(&self, facts: &Facts) -> bool {
        let starts = |key: Key| self.pair().dictionary.starting_with(key).next().is_some();
        starts(facts.lemma) || (facts.form != facts.lemma && starts(facts.form))
    }
}

/// A word's readings. If none is exact, those that only lack or add optional marks count as exact.
fn forgiving(language: &Language, word: &str, lender: Option<&Language>) -> Vec<Analysis> {
    let (mut analyses, folding) = (language.analyse(word, lender), language.folding());
    if analyses.iter().all(|analysis| !analysis.is_exact) {
        for analysis in &mut analyses {
            analysis.is_exact = folding.differ_by_loose_marks(&language.morphology.spelling(analysis), word);
        }
    }
    analyses
}
