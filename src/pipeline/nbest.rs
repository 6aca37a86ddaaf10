//! Listing a search's paths from the best down, passing over those that spell the same words.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::generate::Choice;
use super::graph::Graph;
use super::rank::Search;

/// The end of a path, from some hypothesis on.
struct Tail {
    hypothesis: u32,
    /// The step that leaves the hypothesis, and the tail that follows it.
    onward: Option<(u32, usize)>,
    spelling: u64,
}

/// The score of the best whole path with a tail.
#[derive(PartialEq)]
struct Ranked {
    total: f32,
    tail: usize,
}

impl Eq for Ranked {}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        // On a tie the newest goes first, so that one path is finished before another is begun.
        self.total.total_cmp(&other.total).then(self.tail.cmp(&other.tail))
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// A* from the end of the sentence, with each hypothesis's own score as the exact estimate.
pub(super) struct Paths {
    tails: Vec<Tail>,
    open: BinaryHeap<Ranked>,
    seen: FxHashSet<(u32, u64)>,
}

impl Paths {
    pub fn new(search: &Search) -> Self {
        Self {
            tails: search
                .finals
                .iter()
                .map(|&(hypothesis, _)| Tail { hypothesis, onward: None, spelling: 0 })
                .collect(),
            open: search
                .finals
                .iter()
                .enumerate()
                .map(|(tail, &(_, total))| Ranked { total, tail })
                .collect(),
            seen: FxHashSet::default(),
        }
    }

    /// The steps of the next best path.
    pub fn next(&mut self, search: &Search, graph: &Graph, choices: &[Choice]) -> Option<Vec<u32>> {
        loop {
            let Ranked { total, tail } = self.open.pop()?;
            let Tail { hypothesis, spelling, onward } = self.tails[tail];
            if !self.seen.insert((hypothesis, spelling)) {
                continue;
            } else if hypothesis == 0 {
                return Some(
                    std::iter::successors(onward, |&(_, next)| self.tails[next].onward)
                        .map(|(step, _)| step)
                        .collect(),
                );
            }
            let best = &search.settled[hypothesis as usize].arc;
            for arc in search.ways_into(&search.settled[hypothesis as usize]) {
                let forms = &choices[graph.steps[arc.step as usize].choice as usize].forms;
                let spelling = forms
                    .iter()
                    .rev()
                    .fold(spelling, |later, form| FxBuildHasher.hash_one((later, form, 1_u8)));
                self.open.push(Ranked { total: total - (best.score - arc.score), tail: self.tails.len() });
                self.tails.push(Tail { hypothesis: arc.previous, onward: Some((arc.step, tail)), spelling });
            }
        }
    }
}

/// For each step that is on a path within `margin` of the best, the best path through it. The best come first.
pub(super) fn paths_within(search: &Search, margin: f32) -> Vec<Vec<u32>> {
    // For each hypothesis, the least that a path through it loses, and how that path goes on.
    let mut onward: Vec<(f32, Option<(u32, usize)>)> = vec![(f32::INFINITY, None); search.settled.len()];
    search.finals.iter().for_each(|&(last, total)| onward[last as usize].0 = search.finals[0].1 - total);
    let mut close = Vec::new();
    // A hypothesis is settled after all that lead to it.
    for (index, hypothesis) in search.settled.iter().enumerate().skip(1).rev() {
        for arc in search.ways_into(hypothesis) {
            let loss = onward[index].0 + hypothesis.arc.score - arc.score;
            close.extend((loss <= margin).then_some((loss, arc, index)));
            if loss < onward[arc.previous as usize].0 {
                onward[arc.previous as usize] = (loss, Some((arc.step, index)));
            }
        }
    }
    close.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut paths, mut covered) = (Vec::new(), FxHashSet::default());
    for (_, arc, index) in close {
        if !covered.contains(&arc.step) {
            let mut path = search.path_to(arc.previous);
            let rest = std::iter::successors(Some((arc.step, index)), |&(_, next)| onward[next].1);
            path.extend(rest.map(|(step, _)| step));
            covered.extend(path.iter().copied());
            paths.push(path);
        }
    }
    paths
}

/// The `count` best ways of taking one candidate for each sentence, given each sentence's totals, best first.
pub(super) fn combine(totals: &[Vec<f32>], count: usize) -> Vec<Vec<usize>> {
    // A combination is what it loses against the best, and the few sentences where it differs.
    let mut best: Vec<(f32, Vec<(usize, usize)>)> = vec![(0.0, Vec::new())];
    for (sentence, totals) in totals.iter().enumerate() {
        let earlier = best.len();
        for (rank, total) in totals.iter().enumerate().skip(1) {
            // At least (index + 1) × (rank + 1) - 1 combinations beat each of these.
            for index in 0..earlier.min(count / (rank + 1)) {
                let (loss, differences) = &best[index];
                best.push((loss + (totals[0] - total), [&differences[..], &[(sentence, rank)]].concat()));
            }
        }
        best.sort_by(|a, b| a.0.total_cmp(&b.0));
        best.truncate(count.max(1));
    }
    let ranks = |(_, differences): (f32, Vec<(usize, usize)>)| {
        let mut ranks = vec![0; totals.len()];
        differences.into_iter().for_each(|(sentence, rank)| ranks[sentence] = rank);
        ranks
    };
    best.into_iter().map(ranks).collect()
}
