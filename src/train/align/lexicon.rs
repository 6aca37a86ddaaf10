//! Which words translate which. Both directions share one set of counts.
//!
//! Probabilities are held as ratios to the word's plain frequency, so that each level can back off
//! to the one before. A link's own count is left out of its estimate: otherwise a rare word would
//! confirm whatever it was first linked to.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::PieceState;
use super::bitext::{Bitext, FORM, LEVELS, SOURCE, STEM, TARGET, Token};

/// Taken from each count and given to the level before, which keeps translations few.
const DISCOUNT: f32 = 0.85;
/// How many links the level before counts for besides.
const PRIOR_LINKS: f32 = 1.0;
/// The share of a link's own count that is left out.
const LEFT_OUT: f32 = 0.9;
/// How many links a dictionary entry counts for.
const ENTRY_LINKS: f32 = 2.0;
/// How likely a word that the corpus says nothing about is to translate as itself.
const COGNATE_PROBABILITY: f32 = 0.3;
/// The higher, the more words are left with no link.
const UNLINKED_WEIGHT: f32 = 0.25;
const LEAST_UNLINKED_SHARE: f32 = 0.01;

pub struct Lexicon {
    /// Coarsest first.
    levels: Vec<Level>,
}

struct Level {
    /// For each source class, its expected links to each target class.
    links: Vec<FxHashMap<u32, f32>>,
    classes: [Vec<Class>; 2],
}

#[derive(Clone, Copy, Default)]
struct Class {
    tokens: f32,
    /// The reciprocal of its share of the tokens.
    rarity: f32,
    links: f32,
    /// What discounting takes from its links.
    discounted: f32,
}

/// How one word's ratios at a level are mixed from its counts and from the level before.
#[derive(Clone, Copy, Default)]
struct Mixture {
    rarity: f32,
    per_count: f32,
    backoff: f32,
}

/// The ratios of one piece.
#[derive(Default)]
pub struct Emissions {
    /// With the words of each side as states: a row for each word of the other side.
    pub linked: [Vec<f32>; 2],
    /// For each word of each side.
    pub unlinked: [Vec<f32>; 2],
    own_counts: Vec<f32>,
    own_links: Vec<f32>,
    mixtures: [Vec<[Mixture; LEVELS]>; 2],
}

impl Lexicon {
    pub fn estimate(bitext: &Bitext, states: &[PieceState]) -> Self {
        Self {
            levels: (0..LEVELS).into_par_iter().map(|level| Level::count(bitext, states, level)).collect(),
        }
    }

    pub fn fill(&self, words: [&[Token]; 2], state: &PieceState, emissions: &mut Emissions) {
        let [rows, columns] = words.map(<[Token]>::len);
        for side in [SOURCE, TARGET] {
            self.mix(side, words[side], state, emissions);
            emissions.linked[side].resize(rows * columns, 0.0);
        }
        let Emissions { linked: [to_source, to_target], own_counts, mixtures, .. } = emissions;
        own_counts.clear();
        own_counts.resize(rows * columns, 0.0);
        for cell in &state.expected {
            let [source, target] = cell.positions();
            own_counts[source * columns + target] += cell.weight * LEFT_OUT;
        }

        for (row, (source, of_source)) in words[SOURCE].iter().zip(&mixtures[SOURCE]).enumerate() {
            let links: [_; LEVELS] =
                std::array::from_fn(|level| &self.levels[level].links[source.classes[level] as usize]);
            for (column, (target, of_target)) in words[TARGET].iter().zip(&mixtures[TARGET]).enumerate() {
                let own = own_counts[row * columns + column];
                let (mut given_source, mut given_target, mut is_seen) = (1.0, 1.0, true);
                for level in 0..LEVELS {
                    let (of_source, of_target) = (of_source[level], of_target[level]);
                    given_source *= of_source.backoff;
                    given_target *= of_target.backoff;
                    // Classes that were never linked have no members that were.
                    let count = is_seen.then(|| links[level].get(&target.classes[level])).flatten();
                    is_seen = count.is_some();
                    if let Some(count) = count {
                        let others = (count - own).max(0.0);
                        let kept = others - DISCOUNT * others.min(1.0);
                        given_source += kept * of_source.per_count * of_target.rarity;
                        given_target += kept * of_target.per_count * of_source.rarity;
                    }
                }
                to_source[column * rows + row] = given_source;
                to_target[row * columns + column] = given_target;
            }
        }

        for cell in &state.cognates {
            let [source, target] = cell.positions();
            let (of_source, of_target) = (mixtures[SOURCE][source][FORM], mixtures[TARGET][target][FORM]);
            let likeness = COGNATE_PROBABILITY * cell.weight;
            to_source[target * rows + source] += likeness * of_source.backoff * of_target.rarity;
            to_target[source * columns + target] += likeness * of_target.backoff * of_source.rarity;
        }
    }

    /// Works out what depends on one word alone.
    fn mix(&self, side: usize, words: &[Token], state: &PieceState, emissions: &mut Emissions) {
        let Emissions { own_links, mixtures, unlinked, .. } = emissions;
        own_links.clear();
        own_links.resize(words.len(), 0.0);
        state.expected.iter().for_each(|cell| own_links[cell.positions()[side]] += cell.weight);
        mixtures[side].clear();
        unlinked[side].clear();
        for (word, own) in words.iter().zip(own_links.iter()) {
            let mut unlinked_share = 0.5;
            mixtures[side].push(std::array::from_fn(|level| {
                let class = self.levels[level].classes[side][word.classes[level] as usize];
                let others = (class.links - own).max(0.0);
                unlinked_share = ((class.tokens - 1.0 - others).max(0.0) + PRIOR_LINKS * unlinked_share)
                    / (class.tokens - 1.0 + PRIOR_LINKS);
                let links = (class.links - own * LEFT_OUT).max(0.0);
                let per_count = (links + PRIOR_LINKS).recip();
                let discounted = class.discounted * links / class.links.max(f32::EPSILON);
                Mixture { rarity: class.rarity, per_count, backoff: (discounted + PRIOR_LINKS) * per_count }
            }));
            unlinked[side].push(UNLINKED_WEIGHT * unlinked_share.max(LEAST_UNLINKED_SHARE));
        }
    }
}

impl Level {
    fn count(bitext: &Bitext, states: &[PieceState], level: usize) -> Self {
        let mut classes = bitext.sides.each_ref().map(|side| {
            let class = |&tokens: &u32| Class {
                tokens: tokens as f32,
                rarity: side.token_count() as f32 / tokens.max(1) as f32,
                ..Class::default()
            };
            side.counts[level].iter().map(class).collect::<Vec<_>>()
        });
        let mut links = vec![FxHashMap::default(); classes[SOURCE].len()];
        let mut add = |[source, target]: [&Token; 2], weight: f32| {
            *links[source.classes[level] as usize].entry(target.classes[level]).or_insert(0.0) += weight;
        };
        for (piece, state) in bitext.pieces.iter().zip(states) {
            let words = bitext.words(piece);
            for cell in &state.expected {
                add([SOURCE, TARGET].map(|side| &words[side][cell.positions()[side]]), cell.weight);
            }
        }
        if (STEM..FORM).contains(&level) {
            bitext.entries.iter().for_each(|entry| add(entry.each_ref(), ENTRY_LINKS));
        }
        for (source, row) in links.iter().enumerate() {
            for (&target, &count) in row {
                for (classes, class) in classes.iter_mut().zip([source, target as usize]) {
                    classes[class].links += count;
                    classes[class].discounted += DISCOUNT * count.min(1.0);
                }
            }
        }
        Self { links, classes }
    }
}
