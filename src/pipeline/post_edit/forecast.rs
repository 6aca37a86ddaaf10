//! Forecasts whether the translator will use a wording again, and learns how far they tend to.
//!
//! One translator keeps to their terms and another varies them, and the engine is oftener right in one pair than
//! in another. So each confirmed segment also tests the forecasts that the earlier ones gave for it.

use std::ops::Range;

use smallvec::SmallVec;

use super::lesson::Lesson;
use super::lessons::Lessons;
use super::temper::Temper;
use super::wording::is_same_wording;
use crate::grammar::Phrase;
use crate::model::options::SourceKey;

const SIGHTINGS: usize = 12;
const WORDINGS: usize = 4;
/// What an old sighting is worth beside a fresh one.
const STALE: f32 = 0.08;
/// Each later sighting of the same word leaves an earlier one this much of its weight.
const SUPERSEDED: f32 = 0.85;
/// How many sightings the engine's own opinion is worth.
const DOUBT: f32 = 0.6;
/// How far a sighting whose wording was not found counts against the rest.
const UNFOUND: f32 = 0.25;
/// How far the first weights may be wrong, as a variance against that of an outcome.
const UNCERTAINTY: f32 = 0.03;

const CLUES: usize = 9;
pub(super) type Clues = [f32; CLUES];

/// Those of a wording that was used once, just now, and the forecasts for it over which constancy grows.
const JUST_USED: Clues = [1.0, 0.6, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.5];
const CONSTANT: Range<f32> = 0.05..0.25;

/// A linear forecast of how much likelier a wording is than the engine's own, by recursive least squares.
#[derive(Clone)]
pub(super) struct Habits {
    /// What has been added to the first weights.
    changes: Clues,
    covariance: [Clues; CLUES],
}

impl Default for Habits {
    fn default() -> Self {
        let row = |row| std::array::from_fn(|column| if row == column { UNCERTAINTY } else { 0.0 });
        Self { changes: [0.0; CLUES], covariance: std::array::from_fn(row) }
    }
}

fn dot(a: &Clues, b: &Clues) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Habits {
    /// From 0 for a translator who is no likelier to repeat a wording than to use the engine's, to 1 for one who is.
    pub fn constancy(&self, temper: &Temper) -> f32 {
        let forecast = self.forecast(&JUST_USED, temper);
        ((forecast - CONSTANT.start) / (CONSTANT.end - CONSTANT.start)).clamp(0.0, 1.0)
    }

    fn forecast(&self, clues: &Clues, temper: &Temper) -> f32 {
        dot(&temper.first_weights, clues) + dot(&self.changes, clues)
    }

    fn learn(&mut self, clues: &Clues, error: f32) {
        let direction = self.covariance.each_ref().map(|row| dot(row, clues));
        let scale = 1.0 + dot(&direction, clues);
        for ((weight, row), own) in self.changes.iter_mut().zip(&mut self.covariance).zip(direction) {
            *weight += own * error / scale;
            row.iter_mut().zip(direction).for_each(|(cell, other)| *cell -= own * other / scale);
        }
    }
}

/// A wording that was confirmed for a source word.
pub(super) struct Precedent<'a> {
    pub phrase: &'a Phrase,
    /// Of all the word's sightings, with the fresh ones counting most.
    pub share: f32,
    /// From about -1 to 1: its odds less those of the engine's own wording. `None` if it is the engine's own.
    pub advantage: Option<f32>,
    /// How far it is the word's latest wording, and from a correction.
    pub correction: f32,
    clues: Clues,
}

#[derive(Default)]
struct Tally {
    weight: f32,
    sightings: usize,
    /// The most that any of its sightings has of each.
    certainty: f32,
    freshness: f32,
    correction: f32,
    is_known: bool,
}

impl Lessons {
    /// The commonest first.
    pub(super) fn precedents(&self, key: SourceKey, temper: &Temper) -> SmallVec<[Precedent<'_>; WORDINGS]> {
        let mut tallies = SmallVec::<[(&Phrase, Tally); 8]>::new();
        let (mut total, mut standing, mut latest) = (DOUBT, 1.0, None);
        for sighting in self.of_term(key).take(SIGHTINGS) {
            let (lesson, wordings) = (sighting.lesson, &sighting.seen.wordings);
            let weight = standing * lesson.weight() * sighting.freshness(STALE);
            let found = wordings.iter().map(|wording| wording.probability).sum::<f32>().min(1.0);
            total += weight * (found + UNFOUND * (1.0 - found));
            for wording in wordings {
                let place = tallies.iter().position(|(known, _)| is_same_wording(known, &wording.phrase));
                let place = place.unwrap_or_else(|| {
                    tallies.push((&wording.phrase, Tally::default()));
                    tallies.len() - 1
                });
                let tally = &mut tallies[place].1;
                tally.weight += weight * wording.probability;
                tally.sightings += 1;
                tally.certainty = tally.certainty.max(wording.probability);
                tally.freshness = tally.freshness.max(sighting.freshness(0.0));
                tally.correction += f32::from(latest.is_none()) * lesson.closeness * wording.probability;
                tally.is_known |= wording.is_known;
            }
            // A correction supersedes as much as the several fresh translations that it is worth.
            standing *= SUPERSEDED.powf(found * lesson.weight());
            latest.get_or_insert(sighting.seen);
        }
        let Some(latest) = latest else { return SmallVec::new() };
        let is_engines =
            |phrase: &Phrase| latest.drafted.as_ref().is_some_and(|it| is_same_wording(it, phrase));
        let kept =
            tallies.iter().find(|(phrase, _)| is_engines(phrase)).map_or(0.0, |(_, it)| it.weight / total);
        tallies.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
        let precedents = tallies.into_iter().take(WORDINGS).map(|(phrase, tally)| {
            let share = tally.weight / total;
            let clues = [
                1.0,
                share,
                kept,
                tally.certainty,
                tally.freshness * tally.certainty,
                f32::from(tally.sightings > 1),
                f32::from(latest.is_guessed) * tally.certainty,
                tally.correction,
                f32::from(tally.is_known),
            ];
            let advantage = (!is_engines(phrase)).then(|| self.habits.forecast(&clues, temper));
            Precedent { phrase, share, advantage, correction: tally.correction, clues }
        });
        precedents.collect()
    }

    /// The habits, once the forecasts have been tried on one more segment.
    pub(super) fn habits_after(&self, lesson: &Lesson, temper: &Temper) -> Habits {
        let mut habits = self.habits.clone();
        for (key, seen) in &lesson.terms {
            let Some(drafted) = &seen.drafted else { continue };
            let is_used =
                |phrase| f32::from(seen.wordings.iter().any(|it| is_same_wording(&it.phrase, phrase)));
            for precedent in self.precedents(*key, temper) {
                if precedent.advantage.is_some() && !is_same_wording(precedent.phrase, drafted) {
                    let forecast = habits.forecast(&precedent.clues, temper);
                    habits.learn(&precedent.clues, is_used(precedent.phrase) - is_used(drafted) - forecast);
                }
            }
        }
        habits
    }
}
