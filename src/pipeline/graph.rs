//! The search graph: the lattice with each word's choices, and agreement packed into registers.

use std::ops::Range;

use smallvec::SmallVec;

use super::generate::{Generator, Source};
use super::lattice::Lattice;
use super::scores::Scores;
use super::word::{Agreement, Word};
use crate::grammar::{Features, Language};

const REGISTERS: usize = 16;

/// The values of the agreement variables that are open, a byte each. Zero is "not yet known".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bindings {
    values: u128,
    known: u128,
}

impl Bindings {
    #[inline]
    pub fn unify(self, other: Self) -> Option<Self> {
        let clash = (self.values ^ other.values) & self.known & other.known;
        (clash == 0).then_some(Self { values: self.values | other.values, known: self.known | other.known })
    }

    /// Forgets the variables that no later word has, so that more hypotheses merge.
    #[inline]
    pub fn keeping(self, open: OpenRegisters) -> Self {
        Self { values: self.values & open.0, known: self.known & open.0 }
    }

    fn bind(&mut self, register: usize, variable: &Agreement, features: &Features) {
        let value = features.get(variable.feature);
        if value.is_some() && self.known >> (8 * register) & 1 == 0 {
            self.values |= u128::from(value.code()) << (8 * register);
            self.known |= 0xff << (8 * register);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpenRegisters(u128);

/// Taking one choice for one word.
#[derive(Clone, Copy)]
pub(super) struct Step<'s> {
    /// `None` on a branch that has no words.
    pub word: Option<(&'s Word<'s>, Source<'s>)>,
    pub choice: u32,
    /// The scores of the branch that this step enters.
    pub entered: Option<&'s Scores>,
    pub score: f32,
    pub bindings: Bindings,
}

pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    /// The best first.
    pub steps: Range<usize>,
    /// The registers still needed after it.
    pub open: OpenRegisters,
    pub is_main: bool,
}

/// Node 0 is the start and `last_node` the end. Every edge into a node comes before any edge out of it.
pub(super) struct Graph<'s> {
    pub edges: Vec<Edge>,
    pub steps: Vec<Step<'s>>,
    pub node_count: usize,
    pub last_node: usize,
}

struct Variable {
    agreement: Agreement,
    /// The stretch of the main path over which some word has it.
    extent: Range<usize>,
    register: usize,
}

impl<'s> Graph<'s> {
    pub fn new(
        lattice: &mut Lattice<'s>,
        generator: &mut Generator,
        target: &Language,
        weights: &Scores,
    ) -> Self {
        lattice.branches.sort_by_key(|branch| branch.replaces.start);
        let variables = allocate(lattice);
        let last_node = lattice.main.len();
        let open_at = |node: usize| {
            let open = variables
                .iter()
                .filter(|variable| variable.extent.start < node && node < variable.extent.end);
            OpenRegisters(open.fold(0, |mask, variable| mask | 0xff << (8 * variable.register)))
        };
        let mut graph = Self {
            edges: Vec::with_capacity(2 * last_node),
            steps: Vec::with_capacity(8 * last_node),
            node_count: last_node + 1,
            last_node,
        };
        let mut branches = lattice.branches.iter().peekable();
        let entry = |entered: Option<&'s Scores>| Step {
            word: None,
            choice: 0,
            entered,
            score: entered.map_or(0.0, |scores| scores.dot(weights)),
            bindings: Bindings::default(),
        };
        let mut add_edge =
            |graph: &mut Self, nodes: Range<usize>, word: Option<&'s Word<'s>>, entry: Step<'s>| {
                let start = graph.steps.len();
                let is_main = word
                    .zip(lattice.main.get(nodes.start))
                    .is_some_and(|(word, main)| std::ptr::eq(word, *main));
                match word {
                    Some(word) => graph.add_steps(word, entry, &variables, generator, target),
                    None => graph.steps.push(entry),
                }
                graph.steps[start..].sort_by(|a, b| b.score.total_cmp(&a.score));
                let open = if nodes.end <= last_node { open_at(nodes.end) } else { OpenRegisters(!0) };
                graph.edges.push(Edge {
                    from: nodes.start,
                    to: nodes.end,
                    steps: start..graph.steps.len(),
                    open,
                    is_main,
                });
            };
        for (position, &word) in lattice.main.iter().enumerate() {
            add_edge(&mut graph, position..position + 1, Some(word), entry(None));
            while let Some(branch) = branches.next_if(|branch| branch.replaces.start == position) {
                let (mut from, mut step) = (position, entry(Some(lattice.arena.alloc(branch.scores))));
                for index in 0..branch.words.len().max(1) {
                    let is_last = index + 1 >= branch.words.len();
                    let to = if is_last { branch.replaces.end } else { graph.node_count };
                    graph.node_count += usize::from(!is_last);
                    add_edge(&mut graph, from..to, branch.words.get(index).copied(), step);
                    (from, step) = (to, entry(None));
                }
            }
        }
        for variable in &variables {
            if lattice.main[variable.extent.start].id != variable.agreement.controller {
                graph.drop_hopeless_steps(variable);
            }
        }
        graph
    }

    /// Words before their controller could fill the beam with values that none of its choices has.
    fn drop_hopeless_steps(&mut self, variable: &Variable) {
        let value = |step: &Step| 1_u64 << (step.bindings.values >> (8 * variable.register)) as u8;
        let controls =
            |step: &Step| step.word.is_some_and(|(word, _)| word.id == variable.agreement.controller);
        let edges = self.edges.iter().map(|edge| &self.steps[edge.steps.clone()]);
        let possible = edges
            .filter(|steps| steps.first().is_some_and(controls))
            .flatten()
            .fold(0, |all, step| all | value(step));
        // Bit 0 is for no value, which agrees with any.
        if possible == 0 || possible & 1 == 1 {
            return;
        }
        for edge in &mut self.edges {
            let steps = &mut self.steps[edge.steps.clone()];
            if steps
                .first()
                .and_then(|step| step.word)
                .is_some_and(|(word, _)| word.agreements.contains(&variable.agreement))
            {
                let is_hopeless = |step: &Step| value(step) & (possible | 1) == 0;
                steps.sort_by_key(is_hopeless);
                edge.steps.end = edge.steps.start + steps.partition_point(|step| !is_hopeless(step));
            }
        }
    }

    fn add_steps(
        &mut self,
        word: &'s Word<'s>,
        entry: Step<'s>,
        variables: &[Variable],
        generator: &mut Generator,
        target: &Language,
    ) {
        let controlled: SmallVec<[_; 4]> =
            variables.iter().filter(|variable| variable.agreement.controller == word.id).collect();
        let obeyed: SmallVec<[_; 4]> =
            variables.iter().filter(|variable| word.agreements.contains(&variable.agreement)).collect();
        for source in Source::of(word) {
            for index in generator.choices_for(word, source) {
                let choice = &generator.choices[index as usize];
                let mut step = Step {
                    word: Some((word, source)),
                    choice: index,
                    score: entry.score + choice.score,
                    ..entry
                };
                for variable in
                    obeyed.iter().filter(|variable| choice.agrees_in.contains(variable.agreement.feature))
                {
                    step.bindings.bind(variable.register, &variable.agreement, &choice.features);
                }
                if !controlled.is_empty() {
                    let shown = target.morphology.agreement_features(&choice.features);
                    controlled.iter().for_each(|variable| {
                        step.bindings.bind(variable.register, &variable.agreement, &shown)
                    });
                }
                self.steps.push(step);
            }
        }
    }
}

/// Gives each agreement variable a register. If more than [`REGISTERS`] are open at once, the rest go unchecked.
fn allocate(lattice: &Lattice) -> Vec<Variable> {
    let placed = || {
        let main = lattice.main.iter().enumerate().map(|(position, word)| (word, position..position + 1));
        main.chain(
            lattice
                .branches
                .iter()
                .flat_map(|branch| branch.words.iter().map(|word| (word, branch.replaces.clone()))),
        )
    };
    let stretch = |extent: &mut Range<usize>, place: &Range<usize>| {
        *extent = extent.start.min(place.start)..extent.end.max(place.end)
    };
    let mut variables: Vec<Variable> = Vec::new();
    for (word, place) in placed() {
        for &agreement in word.agreements {
            match variables.iter_mut().find(|variable| variable.agreement == agreement) {
                Some(variable) => stretch(&mut variable.extent, &place),
                None => variables.push(Variable { agreement, extent: place.clone(), register: 0 }),
            }
        }
    }
    for (word, place) in placed() {
        let controlled = variables.iter_mut().filter(|variable| variable.agreement.controller == word.id);
        controlled.for_each(|variable| stretch(&mut variable.extent, &place));
    }
    variables.sort_by_key(|variable| variable.extent.start);
    // A register rests for the length of any branch that leaves before its variable ends, which could carry a stale value.
    let rests_until = |end: usize| {
        lattice
            .branches
            .iter()
            .filter(|branch| branch.replaces.start < end)
            .map(|branch| branch.replaces.end)
            .fold(end, usize::max)
    };
    let mut free_from = [0; REGISTERS];
    variables.retain_mut(|variable| {
        let Some(register) = free_from.iter().position(|&free| free <= variable.extent.start) else {
            return false;
        };
        (variable.register, free_from[register]) = (register, rests_until(variable.extent.end));
        true
    });
    variables
}
