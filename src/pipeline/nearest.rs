//! The path through the search graph that comes nearest to a wanted translation, however badly it scores.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Worker;
use super::agreement::Bindings;
use super::forms::{FormId, Forms};
use super::generate::Generator;
use super::graph::Graph;
use super::source::Source;
use super::trace::Candidate;
use crate::grammar::Location;
use crate::text::{Folding, Span, Text, TokenKind, tokenise};

const BEAM: usize = 48;
/// A word in its place earns 1. These are for a word that is like the wanted one, at most, and for one out of place.
const ALIKE: f32 = 0.6;
const MISPLACED: f32 = 0.2;
/// For a word too many or too few.
const GAP: f32 = 0.4;
/// The share of the model's own score, which only breaks ties.
const MODEL: f32 = 1e-3;

pub struct Nearest {
    pub candidate: Candidate,
    /// Each entry that reached the search, with its tokens.
    pub offered: Vec<(Range<usize>, Location)>,
}

/// What of a text counts when it is compared with a wanted one: its words, spelled loosely.
pub fn compared_words<'a>(text: &'a str, folding: &'a Folding) -> impl Iterator<Item = (Span, Text)> + 'a {
    let words = tokenise(text).filter(|token| token.kind != TokenKind::Punctuation);
    words.map(|token| (token.span, folding.loose(token.span.of(text))))
}

/// The share of the longer word's letters that the two have in common at their starts and ends.
pub fn likeness(a: &str, b: &str) -> f32 {
    let lengths = [a, b].map(|word| word.chars().count());
    let start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
    (start + end).min(lengths[0].min(lengths[1])) as f32 / lengths[0].max(lengths[1]).max(1) as f32
}

impl Worker<'_> {
    pub fn nearest(&mut self, text: &str, wanted: &str) -> Nearest {
        let pair = self.translator.pair();
        let folding = pair.target.folding();
        let wanted: Vec<_> = compared_words(wanted, folding).map(|(_, word)| word).collect();
        let mut nearest = Nearest { candidate: Candidate::default(), offered: Vec::new() };
        let (mut first_token, mut reached) = (0, 0);
        let rest = self.sentences(text, |gap, mut sentence| {
            let graph = sentence.explainer.graph;
            let mut follower = Follower { wanted: &wanted, folding, moves: FxHashMap::default() };
            let found = follower.run(graph, sentence.generator, reached);
            let (path, end) = found.unwrap_or_else(|| (sentence.best_path(), reached));
            let [revised, plain] = [true, false].map(|revises| sentence.rescore(path.clone(), revises));
            let shared =
                |text| compared_words(text, folding).filter(|(_, word)| wanted.contains(word)).count();
            let rescored =
                if shared(&revised.joined.text) > shared(&plain.joined.text) { revised } else { plain };
            let candidate = sentence.explainer.candidate(&rescored, sentence.generator, sentence.scorer);
            nearest.candidate.append(gap, &candidate, first_token);
            for word in graph.edges.iter().filter_map(|edge| edge.word) {
                let tokens = word.tokens.range();
                nearest.offered.extend(Source::of(word).filter_map(|source| match source {
                    Source::Entry(entry) => Some((
                        tokens.start + first_token..tokens.end + first_token,
                        pair.dictionary.location(entry),
                    )),
                    _ => None,
                }));
            }
            (first_token, reached) = (first_token + sentence.explainer.tokens.len(), end);
        });
        nearest.candidate.text += rest;
        nearest
    }
}

#[derive(Clone, Copy)]
struct State {
    /// How many of the wanted words are behind it.
    reached: usize,
    pending: Option<FormId>,
    bindings: Bindings,
    gain: f32,
    /// The state before it, and the step from there.
    from: Option<(usize, u32)>,
}

struct Follower<'a> {
    wanted: &'a [Text],
    folding: &'a Folding,
    /// For each word of a form, the wanted words that it can stand for, and what that earns.
    moves: FxHashMap<FormId, Vec<Vec<(usize, f32)>>>,
}

impl Follower<'_> {
    /// The best path from some way into the wanted words, and how far into them it gets.
    fn run(&mut self, graph: &Graph, generator: &mut Generator, reached: usize) -> Option<(Vec<u32>, usize)> {
        let (mut open, mut settled) = (vec![Vec::new(); graph.node_count], Vec::new());
        let mut survivors: Vec<Option<Range<usize>>> = vec![None; graph.node_count];
        open[0].push(State { reached, pending: None, bindings: Bindings::default(), gain: 0.0, from: None });
        for edge in &graph.edges {
            let starts = survivors[edge.from].get_or_insert_with(|| {
                let start = settled.len();
                prune(&mut open[edge.from]);
                settled.append(&mut open[edge.from]);
                start..settled.len()
            });
            for previous in starts.clone() {
                for (index, step) in edge.steps.clone().zip(&graph.steps[edge.steps.clone()]) {
                    let from: State = settled[previous];
                    let Some(bindings) = from.bindings.unify(step.bindings) else { continue };
                    let (bindings, gain) = (bindings.keeping(edge.open), from.gain + MODEL * step.estimate);
                    let mut states =
                        vec![State { bindings, gain, from: Some((previous, index as u32)), ..from }];
                    for &form in &generator.choices[step.choice as usize].forms {
                        self.feed(&mut states, Some(form), &mut generator.forms);
                    }
                    open[edge.to].append(&mut states);
                }
                if open[edge.to].len() > 8 * BEAM {
                    prune(&mut open[edge.to]);
                }
            }
        }
        let ends = open[graph.last_node].iter().flat_map(|&state| {
            let mut states = vec![state];
            self.feed(&mut states, None, &mut generator.forms);
            states
        });
        let worth = |state: &State| state.gain + GAP * state.reached as f32 / 2.0;
        let last = ends.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let steps = std::iter::successors(last.from, |&(previous, _)| settled[previous].from);
        let mut path: Vec<_> = steps.map(|(_, step)| step).collect();
        path.reverse();
        Some((path, last.reached))
    }

    /// The states must all have the same word pending.
    fn feed(&mut self, states: &mut Vec<State>, form: Option<FormId>, forms: &mut Forms) {
        let (mut pending, wanted, folding) = (states[0].pending, self.wanted, self.folding);
        for emitted in forms.feed(&mut pending, form) {
            let moves = |(_, word): (Span, Text)| {
                let earned = |(place, wanted): (usize, &Text)| match likeness(&word, wanted) {
                    _ if word == wanted => Some((place, 1.0)),
                    share => (share >= 0.5).then_some((place, ALIKE * share)),
                };
                wanted.iter().enumerate().filter_map(earned).collect()
            };
            let words = || compared_words(&forms.get(emitted.form).text, folding).map(moves).collect();
            for moves in &*self.moves.entry(emitted.form).or_insert_with(words) {
                let is_wanted = moves.iter().any(|(_, earned)| *earned > ALIKE);
                for index in 0..states.len() {
                    let state = states[index];
                    states[index].gain += if is_wanted { MISPLACED - GAP } else { -GAP };
                    states.extend(moves.iter().filter(|(place, _)| *place >= state.reached).take(3).map(
                        |&(place, earned)| State {
                            reached: place + 1,
                            gain: state.gain + earned - GAP * (place - state.reached) as f32,
                            ..state
                        },
                    ));
                }
                prune(states);
            }
        }
        states.iter_mut().for_each(|state| state.pending = pending);
    }
}

/// Keeps the best, and of those with the same future only one.
fn prune(states: &mut Vec<State>) {
    states.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let mut kept = 0;
    for index in 0..states.len() {
        let future = |state: &State| (state.reached, state.pending, state.bindings);
        if kept < BEAM && states[..kept].iter().all(|better| future(better) != future(&states[index])) {
            states[kept] = states[index];
            kept += 1;
        }
    }
    states.truncate(kept);
}
