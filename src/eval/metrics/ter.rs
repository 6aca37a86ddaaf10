//! Translation edit rate (Snover et al. 2006). The fewest edits are too hard to find, so the metric
//! is defined by a greedy search; its limits and tie-breaks here are sacreBLEU's.

use std::cmp::Reverse;
use std::ops::Range;

use super::edit_table::{Band, EditTable};
use super::tokens::{Symbol, Vocabulary, spaced_words};

const MAX_SHIFT_WORDS: usize = 10;
const MAX_SHIFT_DISTANCE: usize = 50;
const MAX_SHIFTS_TRIED: usize = 1000;

#[derive(Clone, Copy, Default)]
pub struct TerStats {
    edits: usize,
    reference_words: usize,
}

impl TerStats {
    pub fn new(reference: &str, hypothesis: &str) -> Self {
        let mut vocabulary = Vocabulary::default();
        let [reference, hypothesis] =
            [reference, hypothesis].map(|line| vocabulary.add_all(spaced_words(&line.to_lowercase())));
        Self { edits: count_edits(&reference, hypothesis), reference_words: reference.len() }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            edits: self.edits + other.edits,
            reference_words: self.reference_words + other.reference_words,
        }
    }

    pub fn score(&self) -> f64 {
        match self.reference_words {
            0 => 100.0 * f64::from(self.edits > 0),
            words => 100.0 * self.edits as f64 / words as f64,
        }
    }
}

/// Edits for every 100 words of the reference.
pub fn sentence_ter(reference: &str, hypothesis: &str) -> f64 {
    TerStats::new(reference, hypothesis).score()
}

fn count_edits(reference: &[Symbol], mut hypothesis: Vec<Symbol>) -> usize {
    let length = hypothesis.len();
    let band = Band::new(length, reference.len());
    let mut forward = EditTable::new(band.clone(), reference.to_vec());
    let mut backward = None;
    let mut changed = 0..length;
    let (mut shifts_made, mut tries_left) = (0, MAX_SHIFTS_TRIED);
    loop {
        forward.fill(hypothesis.iter().copied(), changed.start);
        let alignment = Alignment::trace(&forward, reference, &hypothesis);
        let shifts: Vec<_> = alignment.shifts().take(tries_left).collect();
        tries_left -= shifts.len();
        // The round that reaches the limit makes no shift, so its shifts need no trying.
        if shifts.is_empty() || tries_left == 0 {
            break;
        }
        let backward = backward.get_or_insert_with(|| {
            EditTable::new(band.reversed(), reference.iter().rev().copied().collect())
        });
        backward.fill(hypothesis.iter().rev().copied(), length - changed.end);
        let best = shifts
            .into_iter()
            .map(|shift| (shift.distance_after(&hypothesis, &forward, backward), shift))
            .min()
            .filter(|(distance, _)| *distance < forward.distance());
        let Some((_, shift)) = best else { break };
        let rotation = shift.rotation(length);
        hypothesis[rotation.span.clone()].rotate_left(rotation.by);
        changed = rotation.span;
        shifts_made += 1;
    }
    shifts_made + forward.distance() as usize
}

/// A move of some hypothesis words. Of two that save as many edits, the lesser is made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    words: Reverse<usize>,
    from: usize,
    to: usize,
}

/// A shift as what it does: the first `by` words of `span` go to its end.
struct Rotation {
    span: Range<usize>,
    by: usize,
}

impl Shift {
    fn rotation(self, length: usize) -> Rotation {
        let Self { words: Reverse(words), from, to } = self;
        if to < from {
            Rotation { span: to..from + words, by: from - to }
        } else if to > from + words {
            Rotation { span: from..to, by: words }
        } else {
            // A target within the moved words is where the first of them ends up.
            Rotation { span: from..length.min(to + words), by: words }
        }
    }

    /// Only the rows of the words that move are computed; the two tables have the rest.
    fn distance_after(self, hypothesis: &[Symbol], forward: &EditTable, backward: &EditTable) -> u32 {
        let Rotation { span, by } = self.rotation(hypothesis.len());
        let (front, back) = hypothesis[span.clone()].split_at(by);
        let before = forward.row_after(span.start, back.iter().chain(front).copied());
        let after = backward.row(hypothesis.len() - span.end).iter().rev();
        before.iter().zip(after).map(|(before, after)| before + after).fold(u32::MAX, u32::min)
    }
}

/// The cheapest way to edit the hypothesis into the reference without shifts.
struct Alignment<'a> {
    reference: &'a [Symbol],
    hypothesis: &'a [Symbol],
    reference_wrong: Vec<bool>,
    hypothesis_wrong: Vec<bool>,
    /// For each number of reference words, how many hypothesis words are used up with the last of them.
    consumed: Vec<usize>,
}

impl<'a> Alignment<'a> {
    fn trace(table: &EditTable, reference: &'a [Symbol], hypothesis: &'a [Symbol]) -> Self {
        let (mut row, mut column) = (hypothesis.len(), reference.len());
        let (mut hypothesis_wrong, mut reference_wrong) = (vec![true; row], vec![true; column]);
        let mut consumed = vec![0; column + 1];
        while row > 0 && column > 0 {
            let cost = table.cost(row, column);
            let differs = hypothesis[row - 1] != reference[column - 1];
            consumed[column] = row;
            if cost == table.cost(row - 1, column - 1) + u32::from(differs) {
                (row, column) = (row - 1, column - 1);
                (hypothesis_wrong[row], reference_wrong[column]) = (differs, differs);
            } else if cost == table.cost(row - 1, column) + 1 {
                row -= 1;
            } else {
                column -= 1;
            }
        }
        consumed[..=column].fill(0);
        Self { reference, hypothesis, reference_wrong, hypothesis_wrong, consumed }
    }

    /// The shifts worth trying: those of a phrase that both lines have and that is wrong in both.
    fn shifts(&self) -> impl Iterator<Item = Shift> {
        self.hypothesis.iter().enumerate().flat_map(move |(from, word)| {
            let end = self.reference.len().min(from + MAX_SHIFT_DISTANCE + 1);
            (from.saturating_sub(MAX_SHIFT_DISTANCE)..end)
                .filter(move |&twin| self.reference[twin] == *word)
                .flat_map(move |twin| self.shifts_towards(from, twin))
        })
    }

    fn shifts_towards(&self, from: usize, twin: usize) -> impl Iterator<Item = Shift> {
        let pairs = self.hypothesis[from..].iter().zip(&self.reference[twin..]);
        let shared = pairs.take(MAX_SHIFT_WORDS).take_while(|(left, right)| left == right).count();
        (1..=shared)
            .filter(move |&words| {
                self.hypothesis_wrong[from..from + words].contains(&true)
                    && self.reference_wrong[twin..twin + words].contains(&true)
                    && !(from + 1..=from + words).contains(&self.consumed[twin + 1])
            })
            .flat_map(move |words| {
                let targets = self.consumed[twin..=twin + words].chunk_by(usize::eq);
                targets.map(move |same| Shift { words: Reverse(words), from, to: same[0] })
            })
    }
}
