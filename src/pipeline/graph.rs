//! The search graph: the lattice with each word's choices.

use std::ops::Range;

use smallvec::SmallVec;

use super::agreement::{Bindings, OpenRegisters, Variables};
use super::generate::Generator;
use super::lattice::Lattice;
use super::scores::Scores;
use super::source::Source;
use super::word::Word;
use crate::grammar::Language;

/// Taking one choice for one word.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// An index into [`Graph::edges`].
    pub edge: u32,
    /// An index into the generator's choices.
    pub choice: u32,
    /// Which of its word's sources the choice is from.
    pub source: u32,
    pub score: f32,
    /// The score with what the language model makes of its words out of context.
    pub estimate: f32,
    pub bindings: Bindings,
    /// The classifier's log10 probability of its endings, if it is the classifier that inflects.
    pub endings: f32,
    /// How like the confirmed segments its words are.
    pub echo: f32,
}

pub(super) struct Edge<'s> {
    pub from: usize,
    pub to: usize,
    /// `None` on a branch that has no words.
    pub word: Option<&'s Word<'s>>,
    /// The scores of the branch that it enters.
    pub entered: Option<&'s Scores>,
    /// The best estimate first.
    pub steps: Range<usize>,
    /// The registers still needed after it.
    pub open: OpenRegisters,
    pub is_main: bool,
}

/// Node 0 is the start and `last_node` the end. Every edge into a node comes before any edge out of it.
pub(super) struct Graph<'s> {
    pub edges: Vec<Edge<'s>>,
    pub steps: Vec<Step>,
    pub node_count: usize,
    pub last_node: usize,
}

impl<'s> Graph<'s> {
    pub fn new(
        lattice: &mut Lattice<'s>,
        generator: &mut Generator,
        target: &Language,
        weights: &Scores,
    ) -> Self {
        lattice.branches.sort_by_cached_key(|branch| branch.replaces.start);
        let variables = Variables::new(lattice, generator, target);
        let last_node = lattice.main.len();
        let edges = Vec::with_capacity(last_node + 2 * lattice.branches.len());
        let mut graph = Self {
            steps: Vec::with_capacity(3 * edges.capacity()),
            edges,
            node_count: last_node + 1,
            last_node,
        };
        let edge = |from: usize, to: usize, word: Option<&'s Word<'s>>| {
            let open = variables.open_at.get(to).copied().unwrap_or(OpenRegisters::ALL);
            Edge { from, to, word, entered: None, steps: 0..0, open, is_main: false }
        };
        let mut branches = lattice.branches.iter().peekable();
        for (position, &word) in lattice.main.iter().enumerate() {
            graph.add(
                Edge { is_main: true, ..edge(position, position + 1, Some(word)) },
                &variables,
                generator,
                target,
                weights,
            );
            while let Some(branch) = branches.next_if(|branch| branch.replaces.start == position) {
                let (mut from, mut entered) = (position, Some(&*lattice.arena.alloc(branch.scores)));
                for index in 0..branch.words.len().max(1) {
                    let is_last = index + 1 >= branch.words.len();
                    let to = if is_last { branch.replaces.end } else { graph.node_count };
                    graph.node_count += usize::from(!is_last);
                    graph.add(
                        Edge { entered: entered.take(), ..edge(from, to, branch.words.get(index).copied()) },
                        &variables,
                        generator,
                        target,
                        weights,
                    );
                    from = to;
                }
            }
        }
        graph
    }

    /// The same edges, each with the steps that `replace` gives for its own.
    pub fn with_steps(&self, mut replace: impl FnMut(&[Step]) -> Vec<Step>) -> Self {
        let (mut edges, mut steps) = (Vec::with_capacity(self.edges.len()), Vec::new());
        for edge in &self.edges {
            let start = steps.len();
            steps.extend(replace(&self.steps[edge.steps.clone()]));
            steps[start..].sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
            edges.push(Edge { steps: start..steps.len(), ..*edge });
        }
        Self { edges, steps, ..*self }
    }

    pub fn edge_of(&self, step: &Step) -> &Edge<'s> {
        &self.edges[step.edge as usize]
    }

    /// The word that a step translates, and where that translation comes from.
    pub fn origin_of(&self, step: &Step) -> Option<(&'s Word<'s>, Source<'s>)> {
        let word = self.edge_of(step).word?;
        Some((word, Source::of(word).nth(step.source as usize)?))
    }

    fn add(
        &mut self,
        edge: Edge<'s>,
        variables: &Variables,
        generator: &mut Generator,
        target: &Language,
        weights: &Scores,
    ) {
        let (start, score) = (self.steps.len(), edge.entered.map_or(0.0, |scores| scores.dot(weights)));
        let blank = Step {
            edge: self.edges.len() as u32,
            choice: 0,
            source: 0,
            score,
            estimate: score,
            bindings: Bindings::default(),
            endings: 0.0,
            echo: 0.0,
        };
        if let Some(word) = edge.word {
            let controlled: SmallVec<[_; 4]> =
                variables.all.iter().filter(|variable| variable.agreement.controller == word.id).collect();
            let obeyed = word.agreements.iter().filter_map(|agreement| {
                variables.all.iter().find(|variable| variable.agreement == *agreement)
            });
            let obeyed: SmallVec<[_; 4]> = obeyed.collect();
            let possible: SmallVec<[_; 4]> =
                obeyed.iter().map(|variable| (variable.agreement.feature, variable.values)).collect();
            let offers = generator.offers_for(word, &possible);
            for offer in &generator.offers[offers] {
                let mut step = Step {
                    choice: offer.choice,
                    source: offer.source,
                    score: score + offer.score,
                    estimate: score + offer.estimate,
                    ..blank
                };
                let choice = &generator.choices[offer.choice as usize];
                for variable in
                    obeyed.iter().filter(|variable| choice.agrees_in.contains(variable.agreement.feature))
                {
                    step.bindings.bind(variable, &choice.features);
                }
                if !controlled.is_empty() {
                    let shown = target.morphology.agreement_features(&choice.features);
                    controlled.iter().for_each(|variable| step.bindings.bind(variable, &shown));
                }
                self.steps.push(step);
            }
        } else {
            self.steps.push(blank);
        }
        self.edges.push(Edge { steps: start..self.steps.len(), ..edge });
    }
}
