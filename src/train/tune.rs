//! Tuning the weights of the score by k-best batch MIRA (Cherry and Foster, 2012), for chrF++ and BLEU together.

use std::ops::{Add, Sub};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::corpora::ParallelCorpus;
use super::progress::{Cancelled, Progress};
use crate::eval::metrics::{BleuReference, BleuStats, ChrfReference, ChrfStats};
use crate::pipeline::{Component, Scores, Translator};
use crate::text::Key;

const ROUNDS: usize = 6;
const CANDIDATES: usize = 80;
const EPOCHS: usize = 25;
/// The largest step that one sentence can take, which keeps the weights from chasing it.
const MAX_STEP: f32 = 0.006;
/// How many units of score one point of a sentence's gain is worth as a margin.
const MARGIN: f32 = 0.25;
const LEAST_SPREAD: f32 = 0.05;
const POLISH_STEPS: [f32; 6] = [0.8, -0.8, 0.35, -0.35, 0.15, -0.15];
/// A smaller gain than this, in points, is taken for noise.
const LEAST_GAIN: f64 = 0.02;
const REVISION_STEPS: [(Component, f32); 3] =
    [(Component::Revisions, 1.0), (Component::RevisionOdds, 2.0), (Component::RevisionLetters, 0.2)];
const LEAST_UNIT: f32 = 0.05;
const BLEU_SHARE: f64 = 0.25;
/// chrF++ alone rewards padding, so output whose length is off by more than this pays for it.
const LENGTH_TOLERANCE: f64 = 0.03;
const LENGTH_COST: f64 = 40.0;

/// What the metrics need to know of some translations. It adds up over sentences.
#[derive(Clone, Copy, Default)]
struct Statistics {
    chrf: ChrfStats,
    bleu: BleuStats,
    letters: i64,
    reference_letters: i64,
}

impl Statistics {
    fn quality(&self) -> f64 {
        let excess =
            (self.letters as f64 / self.reference_letters.max(1) as f64 - 1.0).abs() - LENGTH_TOLERANCE;
        (1.0 - BLEU_SHARE) * self.chrf.score() + BLEU_SHARE * self.bleu.score()
            - LENGTH_COST * excess.max(0.0)
    }
}

impl Add for Statistics {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            chrf: self.chrf + other.chrf,
            bleu: self.bleu + other.bleu,
            letters: self.letters + other.letters,
            reference_letters: self.reference_letters + other.reference_letters,
        }
    }
}

impl Sub for Statistics {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            chrf: self.chrf - other.chrf,
            bleu: self.bleu - other.bleu,
            letters: self.letters - other.letters,
            reference_letters: self.reference_letters - other.reference_letters,
        }
    }
}

struct Candidate {
    scores: Scores,
    statistics: Statistics,
}

/// A tuning sentence with every candidate found for it so far.
struct Sentence<'a> {
    set: usize,
    source: &'a str,
    chrf: ChrfReference,
    bleu: BleuReference,
    reference_letters: i64,
    candidates: Vec<Candidate>,
    seen: FxHashSet<(Key, Key)>,
}

impl Sentence<'_> {
    fn statistics(&self, text: &str) -> Statistics {
        Statistics {
            chrf: self.chrf.stats(text),
            bleu: self.bleu.stats(text),
            letters: text.chars().count() as i64,
            reference_letters: self.reference_letters,
        }
    }

    fn best_by(&self, score: impl Fn(usize, &Candidate) -> f32) -> usize {
        let scored =
            self.candidates.iter().enumerate().map(|(index, candidate)| (index, score(index, candidate)));
        scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(index, _)| index)
    }
}

/// The weights under which the translator did best on the tuning sets, starting from its own.
pub fn tune(
    translator: &Translator,
    sets: &[ParallelCorpus],
    progress: &Progress,
) -> Result<Scores, Cancelled> {
    progress.step(format!("Tuning the {} strategy", translator.strategy()));
    let mut sentences = sentences(sets);
    let (mut weights, mut best) = (*translator.weights(), (f64::MIN, *translator.weights()));
    for round in 0..=ROUNDS {
        progress.advance(round, ROUNDS + 1)?;
        let count = if round == ROUNDS { 1 } else { CANDIDATES };
        let quality =
            decode(&translator.clone().with_weights(weights), &mut sentences, sets, count, progress)?;
        if quality > best.0 {
            best = (quality, weights);
        }
        if round < ROUNDS {
            weights = optimise(&sentences, sets, weights, progress)?;
        }
    }
    Ok(best.1)
}

/// The translator's weights with those of revision set by a pattern search. Revisions are made after the
/// candidates are listed, so each trial translates the sets afresh.
pub fn tune_revisions(
    translator: &Translator,
    sets: &[ParallelCorpus],
    progress: &Progress,
) -> Result<Scores, Cancelled> {
    progress.step("Tuning the revisions");
    let mut sentences = sentences(sets);
    let mut quality =
        |weights| decode(&translator.clone().with_weights(weights), &mut sentences, sets, 1, progress);
    let mut best = (quality(*translator.weights())?, *translator.weights());
    for (component, length) in
        [1.0, 0.5].into_iter().flat_map(|scale| REVISION_STEPS.map(|(it, length)| (it, scale * length)))
    {
        for step in [length, -length] {
            let start = best.0;
            loop {
                let (mut trial, bounds) = (best.1, component.bounds());
                trial[component] = (trial[component] + step).clamp(*bounds.start(), *bounds.end());
                let found = quality(trial)?;
                if found <= best.0 {
                    break;
                }
                best = (found, trial);
            }
            if best.0 > start {
                break;
            }
        }
    }
    Ok(best.1)
}

fn sentences(sets: &[ParallelCorpus]) -> Vec<Sentence<'_>> {
    let pairs =
        sets.iter().enumerate().flat_map(|(set, corpus)| corpus.pairs.iter().map(move |pair| (set, pair)));
    let mut sentences: Vec<_> = pairs
        .map(|(set, pair)| Sentence {
            set,
            source: &pair.source,
            chrf: ChrfReference::new(&pair.target),
            bleu: BleuReference::new(&pair.target),
            reference_letters: pair.target.chars().count() as i64,
            candidates: Vec::new(),
            seen: FxHashSet::default(),
        })
        .collect();
    // Mixed once and for all, so that no set has the last word.
    sentences.sort_by_cached_key(|sentence| xxhash_rust::xxh3::xxh3_64(sentence.source.as_bytes()));
    sentences
}

/// Adds each sentence's candidates to those it has, and returns the quality of the translations.
fn decode(
    translator: &Translator,
    sentences: &mut [Sentence],
    sets: &[ParallelCorpus],
    count: usize,
    progress: &Progress,
) -> Result<f64, Cancelled> {
    let translated = sentences.par_iter_mut().with_min_len(64).map_init(
        || translator.worker(),
        |worker, sentence| {
            progress.check()?;
            let found = worker.candidates(sentence.source, count);
            for candidate in &found {
                if sentence
                    .seen
                    .insert((Key::of(&candidate.text), Key::of(&format!("{:?}", candidate.scores))))
                {
                    sentence.candidates.push(Candidate {
                        scores: candidate.scores,
                        statistics: sentence.statistics(&candidate.text),
                    });
                }
            }
            Ok((sentence.set, sentence.statistics(&found[0].text)))
        },
    );
    Ok(overall(&totals(translated.collect::<Result<Vec<_>, Cancelled>>()?, sets), sets))
}

fn totals(chosen: impl IntoIterator<Item = (usize, Statistics)>, sets: &[ParallelCorpus]) -> Vec<Statistics> {
    let mut totals = vec![Statistics::default(); sets.len()];
    chosen.into_iter().for_each(|(set, statistics)| totals[set] = totals[set] + statistics);
    totals
}

/// Each set counts by its number of sentences.
fn overall(totals: &[Statistics], sets: &[ParallelCorpus]) -> f64 {
    totals.iter().zip(sets).map(|(total, set)| total.quality() * set.pairs.len() as f64).sum()
}

fn optimise(
    sentences: &[Sentence],
    sets: &[ParallelCorpus],
    start: Scores,
    progress: &Progress,
) -> Result<Scores, Cancelled> {
    let choose = |weights: &Scores| -> Vec<usize> {
        sentences
            .par_iter()
            .map(|sentence| sentence.best_by(|_, candidate| candidate.scores.dot(weights)))
            .collect()
    };
    let totals_of = |chosen: &[usize]| {
        totals(sentences.iter().zip(chosen).map(|(s, &index)| (s.set, s.candidates[index].statistics)), sets)
    };
    let spreads = spreads(sentences);
    let (mut weights, mut average, mut updates) = (start, start, 0.0);
    for _ in 0..EPOCHS {
        progress.check()?;
        // A candidate's gain is what it would add to its whole set, as that stands under the averaged weights.
        let chosen = choose(&average);
        let background = totals_of(&chosen);
        let gains = sentences.par_iter().zip(&chosen).map(|(sentence, &current)| {
            let (total, own) = (background[sentence.set], sentence.candidates[current].statistics);
            let (base, scale) = (total.quality(), sets[sentence.set].pairs.len() as f64);
            let gain = |candidate: &Candidate| {
                MARGIN * (((total - own + candidate.statistics).quality() - base) * scale) as f32
            };
            sentence.candidates.iter().map(gain).collect::<Vec<_>>()
        });
        for (sentence, gains) in sentences.iter().zip(gains.collect::<Vec<_>>()) {
            step(sentence, &gains, &spreads, &mut weights);
            updates += 1.0;
            Component::all().for_each(|component| {
                average[component] += (weights[component] - average[component]) / updates
            });
        }
    }
    let unit = average[Component::LanguageModel];
    Component::all().for_each(|component| average[component] /= unit);
    // MIRA follows a bound on the gain. A few short steps on the gain itself finish the job.
    let mut best = overall(&totals_of(&choose(&average)), sets);
    for (component, length) in
        POLISH_STEPS.into_iter().flat_map(|length| Component::all().map(move |component| (component, length)))
    {
        progress.check()?;
        let (mut trial, bounds) = (average, component.bounds());
        trial[component] =
            (trial[component] + length / spreads[component].sqrt()).clamp(*bounds.start(), *bounds.end());
        let quality = if trial == average { best } else { overall(&totals_of(&choose(&trial)), sets) };
        if quality > best + LEAST_GAIN * sentences.len() as f64 {
            (best, average) = (quality, trial);
        }
    }
    Ok(average)
}

/// How much each component differs between a sentence's candidates. Steps are scaled by it, so that components
/// counted in large units, such as letters, do not swamp the rest.
fn spreads(sentences: &[Sentence]) -> Scores {
    let (mut squares, mut count) = (Scores::default(), 1.0);
    for sentence in sentences {
        for candidate in &sentence.candidates {
            Component::all().for_each(|component| {
                squares[component] +=
                    (candidate.scores[component] - sentence.candidates[0].scores[component]).powi(2)
            });
            count += 1.0;
        }
    }
    Component::all().for_each(|component| squares[component] = squares[component] / count + LEAST_SPREAD);
    squares
}

/// Moves the weights towards a good candidate that scores well, and away from a bad one that does.
fn step(sentence: &Sentence, gains: &[f32], spreads: &Scores, weights: &mut Scores) {
    let [hope, fear] = [1.0, -1.0]
        .map(|sign| sentence.best_by(|index, candidate| candidate.scores.dot(weights) + sign * gains[index]));
    let mut difference = Scores::default();
    for component in Component::all() {
        difference[component] =
            sentence.candidates[hope].scores[component] - sentence.candidates[fear].scores[component];
    }
    let loss = gains[hope] - gains[fear] - difference.dot(weights);
    let mut direction = difference;
    Component::all().for_each(|component| direction[component] /= spreads[component]);
    let size = (loss / direction.dot(&difference).max(f32::EPSILON)).clamp(0.0, MAX_STEP);
    Component::all().for_each(|component| weights[component] += size * direction[component]);
    // The language model's weight is the unit of the others, and of their bounds.
    let unit = weights[Component::LanguageModel].max(LEAST_UNIT);
    for component in Component::all() {
        let bounds = component.bounds();
        weights[component] = weights[component].clamp(unit * bounds.start(), unit * bounds.end());
    }
}
