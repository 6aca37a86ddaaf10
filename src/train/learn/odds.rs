//! Which of a few options suits a context: a softmax over sparse clues, learned by FTRL-Proximal
//! (McMahan and others, 2013), whose penalty leaves most weights at zero.

use rustc_hash::FxHashMap;

use crate::model::options::SourceKey;

const EPOCHS: usize = 2;
const RATE: f32 = 0.25;
const PENALTY: f32 = 0.9;
const LEAST_SIGHTINGS: u32 = 2;

pub(super) struct Example<'a> {
    pub clues: &'a [SourceKey],
    pub option: usize,
    pub weight: f32,
}

/// What a clue adds to the log10 odds of an option against the first.
pub(super) struct ClueWeight {
    pub clue: SourceKey,
    pub option: usize,
    pub weight: f32,
    pub usefulness: f32,
}

pub(super) struct Odds {
    pub weights: Vec<ClueWeight>,
    /// For each option, its highest log10 odds in any example.
    pub highest: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
struct Coordinate {
    pull: f32,
    root_of_squares: f32,
    weight: f32,
}

impl Coordinate {
    fn learn(&mut self, gradient: f32) {
        let root = (self.root_of_squares.powi(2) + gradient.powi(2)).sqrt();
        self.pull += gradient - (root - self.root_of_squares) / RATE * self.weight;
        self.root_of_squares = root;
        self.weight = -self.pull.signum() * (self.pull.abs() - PENALTY).max(0.0) * RATE / (1.0 + root);
    }
}

/// `priors` has each option's log10 odds against the first, out of context.
pub(super) fn learn(examples: &[Example], priors: &[f32]) -> Odds {
    let mut sightings: FxHashMap<SourceKey, u32> = FxHashMap::default();
    examples.iter().flat_map(|it| it.clues).for_each(|&clue| *sightings.entry(clue).or_default() += 1);
    let clues: Vec<_> = sightings.into_iter().filter(|&(_, count)| count >= LEAST_SIGHTINGS).collect();
    let count = priors.len();
    let rows: FxHashMap<_, _> =
        clues.iter().enumerate().map(|(row, (clue, _))| (*clue, row * count)).collect();
    let rows_of =
        |example: &Example| example.clues.iter().filter_map(|clue| rows.get(clue).copied()).collect();
    let active: Vec<Vec<usize>> = examples.iter().map(rows_of).collect();

    let mut coordinates = vec![Coordinate::default(); clues.len() * count];
    let (mut odds, mut highest) = (priors.to_vec(), vec![f32::MIN; count]);
    for _ in 0..EPOCHS {
        highest.fill(f32::MIN);
        for (example, rows) in examples.iter().zip(&active) {
            for option in 0..count {
                let evidence: f32 = rows.iter().map(|row| coordinates[row + option].weight).sum();
                let log10 = priors[option] + evidence * std::f32::consts::LOG10_E;
                (odds[option], highest[option]) = (10_f32.powf(log10.min(20.0)), highest[option].max(log10));
            }
            let all: f32 = odds.iter().sum();
            for option in 1..count {
                let gradient = example.weight * (odds[option] / all - f32::from(option == example.option));
                rows.iter().for_each(|row| coordinates[row + option].learn(gradient));
            }
        }
    }
    let weight = |(index, coordinate): (usize, &Coordinate)| ClueWeight {
        clue: clues[index / count].0,
        option: index % count,
        weight: coordinate.weight * std::f32::consts::LOG10_E,
        usefulness: (coordinate.weight * coordinate.root_of_squares).abs(),
    };
    let weights = coordinates.iter().enumerate().filter(|(_, it)| it.weight != 0.0).map(weight).collect();
    Odds { weights, highest }
}
