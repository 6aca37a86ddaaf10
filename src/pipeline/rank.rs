//! Rank: beam search over the graph with the language model.

use super::agreement::Bindings;
use super::generate::Generator;
use super::graph::Graph;
use super::scorer::{FactorStates, Past, Scorer};

/// How much likelier than its estimate context is allowed to make a step, before it is dropped unscored.
const CONTEXT_GAIN: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub width: usize,
    /// How far behind a node's best a hypothesis may be, in units of the language models' weight.
    pub threshold: f32,
    /// Whether to keep the ways into a hypothesis that lost, for listing candidates.
    pub keeps_losers: bool,
}

impl Beam {
    pub const BEST: Self = Self { width: 4, threshold: 3.5, keeps_losers: false };
    pub const MIDDLE: Self = Self { width: 10, threshold: 6.0, keeps_losers: true };
    pub const CANDIDATES: Self = Self { width: 40, threshold: 30.0, keeps_losers: true };
}

/// One way into a hypothesis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    /// An index into [`Search::settled`].
    pub previous: u32,
    /// An index into [`Graph::steps`].
    pub step: u32,
    pub score: f32,
    /// An index into [`Search::arcs`] for another way in, which scores no higher than the first.
    pub next: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hypothesis {
    /// The best way in. The first hypothesis has none that means anything.
    pub arc: Arc,
    past: Past,
    /// An index into [`Search::factor_states`], so that a search with no factors does not carry them.
    factors: u32,
    bindings: Bindings,
}

impl Hypothesis {
    #[inline]
    fn outlook(&self) -> f32 {
        self.arc.score + self.past.expected
    }
}

#[derive(Default)]
struct Stack {
    open: Vec<Hypothesis>,
    best: f32,
    /// Where its survivors are in [`Search::settled`], once nothing more can arrive.
    settled: Option<std::ops::Range<usize>>,
}

/// A search's results, and its scratch space for the next.
#[derive(Default)]
pub(super) struct Search {
    stacks: Vec<Stack>,
    factor_states: Vec<FactorStates>,
    pub settled: Vec<Hypothesis>,
    arcs: Vec<Arc>,
    /// The hypotheses at the last node, each with its score for the whole sentence, the best first.
    pub finals: Vec<(u32, f32)>,
}

impl Search {
    pub fn run(&mut self, graph: &Graph, generator: &mut Generator, scorer: Scorer, beam: Beam) {
        self.reset(graph.node_count, scorer);
        let threshold = beam.threshold * scorer.scale().max(0.1);
        let slack = threshold + CONTEXT_GAIN * scorer.scale();
        for edge in &graph.edges {
            let survivors = self.settle(edge.from, beam.width, threshold);
            let (stack, end) = (&mut self.stacks[edge.to], survivors.end);
            for previous in survivors {
                let from = &self.settled[previous];
                for (index, step) in edge.steps.clone().zip(&graph.steps[edge.steps.clone()]) {
                    if from.outlook() + step.estimate < stack.best - slack {
                        break;
                    }
                    // A clash is allowed only where the main path would otherwise have no way on.
                    let is_last_hope = stack.open.is_empty()
                        && previous + 1 == end
                        && index + 1 == edge.steps.end
                        && edge.is_main;
                    let Some(bindings) =
                        from.bindings.unify(step.bindings).or(is_last_hope.then_some(from.bindings))
                    else {
                        continue;
                    };
                    let arc = Arc {
                        previous: previous as u32,
                        step: index as u32,
                        score: from.arc.score + step.score,
                        next: None,
                    };
                    let mut next = Hypothesis { arc, bindings: bindings.keeping(edge.open), ..*from };
                    let mut factors = scorer.has_factors().then(|| self.factor_states[from.factors as usize]);
                    for &form in &generator.choices[step.choice as usize].forms {
                        next.arc.score +=
                            scorer.feed(&mut next.past, &mut factors, Some(form), &mut generator.forms);
                    }
                    let outlook = next.outlook();
                    if outlook >= stack.best - threshold {
                        stack.best = stack.best.max(outlook);
                        if let Some(factors) = factors {
                            next.factors = self.factor_states.len() as u32;
                            self.factor_states.push(factors);
                        }
                        stack.add(next, &self.factor_states, beam.keeps_losers.then_some(&mut self.arcs));
                    }
                }
            }
        }
        for index in self.settle(graph.last_node, usize::MAX, threshold) {
            let Hypothesis { arc, past, factors, .. } = self.settled[index];
            let end = scorer.finish(past, self.factor_states[factors as usize], &mut generator.forms);
            self.finals.push((index as u32, arc.score + end));
        }
        self.finals.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    /// The best first.
    pub fn ways_into<'a>(&'a self, hypothesis: &'a Hypothesis) -> impl Iterator<Item = &'a Arc> {
        std::iter::successors(Some(&hypothesis.arc), |arc| self.arcs.get(arc.next? as usize))
    }

    /// The steps of the best path, in order.
    pub fn best_path(&self) -> Vec<u32> {
        self.path_to(self.finals.first().map_or(0, |(index, _)| *index))
    }

    /// The steps of the best way into a hypothesis, in order.
    pub fn path_to(&self, mut index: u32) -> Vec<u32> {
        let mut steps = Vec::new();
        while index != 0 {
            let arc = &self.settled[index as usize].arc;
            steps.push(arc.step);
            index = arc.previous;
        }
        steps.reverse();
        steps
    }

    fn reset(&mut self, nodes: usize, scorer: Scorer) {
        self.stacks.resize_with(self.stacks.len().max(nodes), Stack::default);
        for stack in &mut self.stacks[..nodes] {
            stack.open.clear();
            (stack.best, stack.settled) = (f32::NEG_INFINITY, None);
        }
        self.settled.clear();
        self.arcs.clear();
        self.finals.clear();
        self.factor_states.clear();
        self.factor_states.push(scorer.begin_factors());
        let (arc, past) = (Arc { previous: 0, step: 0, score: 0.0, next: None }, Past::after(scorer.begin()));
        self.stacks[0].open.push(Hypothesis { arc, past, factors: 0, bindings: Bindings::default() });
    }

    fn settle(&mut self, node: usize, width: usize, threshold: f32) -> std::ops::Range<usize> {
        let stack = &mut self.stacks[node];
        let settle = || {
            stack.open.sort_by(|a, b| b.outlook().total_cmp(&a.outlook()));
            let floor = stack.open.first().map_or(0.0, |best| best.outlook() - threshold);
            let start = self.settled.len();
            self.settled
                .extend(stack.open.iter().take(width).take_while(|hypothesis| hypothesis.outlook() >= floor));
            start..self.settled.len()
        };
        stack.settled.get_or_insert_with(settle).clone()
    }
}

impl Stack {
    /// Hypotheses with the same future merge, and the better one's past is kept first.
    #[inline]
    fn add(&mut self, mut new: Hypothesis, factors: &[FactorStates], losers: Option<&mut Vec<Arc>>) {
        let same = |old: &&mut Hypothesis| {
            old.past.has_future_of(&new.past)
                && old.bindings == new.bindings
                && (old.factors == new.factors
                    || factors[old.factors as usize] == factors[new.factors as usize])
        };
        let Some(old) = self.open.iter_mut().find(same) else { return self.open.push(new) };
        let earlier_losers = old.arc.next;
        if new.arc.score > old.arc.score {
            std::mem::swap(&mut new.arc, &mut old.arc);
        }
        old.arc.next = losers.map(|losers| {
            losers.push(Arc { next: earlier_losers, ..new.arc });
            losers.len() as u32 - 1
        });
    }
}
