//! Rank: beam search over the graph with the language model.

use super::agreement::Bindings;
use super::forms::{FormId, Forms};
use super::generate::Generator;
use super::graph::Graph;
use super::scores::{Component, Scores};
use crate::model::lm::{LanguageModel, Scored, State, WordId};

/// The log10 probability that a waiting clitic is expected to cost, so that it competes fairly meanwhile.
const CLITIC_ESTIMATE: f32 = -1.5;
/// How much likelier than its estimate context is allowed to make a step, before it is dropped unscored.
const CONTEXT_GAIN: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub width: usize,
    /// How far behind a node's best a hypothesis may be, in units of the language model's weight.
    pub threshold: f32,
    /// Whether to keep the ways into a hypothesis that lost, for listing candidates.
    pub keeps_losers: bool,
}

impl Beam {
    pub const BEST: Self = Self { width: 5, threshold: 4.5, keeps_losers: false };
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
    state: State,
    bindings: Bindings,
    pending: Option<FormId>,
    /// What the pending word is expected to add to the score.
    expected: f32,
}

impl Hypothesis {
    fn first(state: State) -> Self {
        let arc = Arc { previous: 0, step: 0, score: 0.0, next: None };
        Self { arc, state, bindings: Bindings::default(), pending: None, expected: 0.0 }
    }

    #[inline]
    fn outlook(&self) -> f32 {
        self.arc.score + self.expected
    }
}

/// The language model with its weights. A pair can have none.
#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub model: Option<&'a LanguageModel>,
    pub weights: &'a Scores,
}

impl Scorer<'_> {
    pub fn begin(&self) -> State {
        self.model.map(LanguageModel::begin_sentence).unwrap_or_default()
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

    /// What some words add to the score with nothing before them.
    pub fn estimate(&self, words: &[FormId], forms: &mut Forms) -> f32 {
        let mut alone = Hypothesis::first(State::default());
        words.iter().for_each(|&form| self.feed(&mut alone, Some(form), forms));
        alone.outlook()
    }

    pub fn is_unseen(&self, word: WordId) -> bool {
        self.model.is_some() && word == WordId::UNKNOWN
    }

    #[inline]
    fn feed(&self, hypothesis: &mut Hypothesis, form: Option<FormId>, forms: &mut Forms) {
        for emitted in forms.feed(&mut hypothesis.pending, form) {
            let (score, state) = self.weigh(&hypothesis.state, forms.get(emitted.form).in_model);
            hypothesis.arc.score += score;
            hypothesis.state = state;
        }
        hypothesis.expected = match hypothesis.pending.map(|form| forms.get(form)) {
            None => 0.0,
            Some(clitic) if clitic.leans() => CLITIC_ESTIMATE * self.weights[Component::LanguageModel],
            Some(word) => self.weigh(&hypothesis.state, word.in_model).0,
        };
    }

    #[inline]
    fn weigh(&self, state: &State, word: WordId) -> (f32, State) {
        let Scored { log10, state, .. } = self.score(state, Some(word));
        let unseen = if self.is_unseen(word) { self.weights[Component::Unseen] } else { 0.0 };
        (log10 * self.weights[Component::LanguageModel] + self.weights[Component::Words] + unseen, state)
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
    pub settled: Vec<Hypothesis>,
    pub arcs: Vec<Arc>,
    /// The hypotheses at the last node, each with its score for the whole sentence, the best first.
    pub finals: Vec<(u32, f32)>,
}

impl Search {
    pub fn run(&mut self, graph: &Graph, generator: &mut Generator, scorer: Scorer, beam: Beam) {
        self.reset(graph.node_count, scorer);
        let lm_weight = scorer.weights[Component::LanguageModel];
        let threshold = beam.threshold * lm_weight.abs().max(0.1);
        let slack = threshold + CONTEXT_GAIN * lm_weight.abs();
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
                    for &form in &generator.choices[step.choice as usize].forms {
                        scorer.feed(&mut next, Some(form), &mut generator.forms);
                    }
                    let outlook = next.outlook();
                    if outlook >= stack.best - threshold {
                        stack.best = stack.best.max(outlook);
                        stack.add(next, beam.keeps_losers.then_some(&mut self.arcs));
                    }
                }
            }
        }
        for index in self.settle(graph.last_node, usize::MAX, threshold) {
            let mut last = self.settled[index];
            scorer.feed(&mut last, None, &mut generator.forms);
            self.finals
                .push((index as u32, last.arc.score + scorer.score(&last.state, None).log10 * lm_weight));
        }
        self.finals.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    /// The steps of the best path, in order.
    pub fn best_path(&self) -> Vec<u32> {
        let mut steps = Vec::new();
        let mut index = self.finals.first().map_or(0, |(index, _)| *index);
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
        self.stacks[0].open.push(Hypothesis::first(scorer.begin()));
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
    fn add(&mut self, mut new: Hypothesis, losers: Option<&mut Vec<Arc>>) {
        let same = |old: &&mut Hypothesis| {
            old.state == new.state && old.pending == new.pending && old.bindings == new.bindings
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
