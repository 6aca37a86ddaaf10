//! Two-step: one search chooses lemmas and their order, and narrows the graph to their inflections for the next.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::agreement::Bindings;
use super::classifier::{Sighted, classify};
use super::forms::FormId;
use super::generate::Generator;
use super::graph::{Graph, Step};
use super::nbest::paths_within;
use super::rank::{Beam, Search};
use super::scorer::Scorer;
use super::scores::Component;
use crate::grammar::Variant;
use crate::model::clue_weights::ClueWeights;

/// How far behind the best middle string another may be and stay in the lattice.
const LATTICE_MARGIN: f32 = 5.0;
/// The most ways of inflecting one learned phrase that are tried.
const MAX_REFITTINGS: usize = 32;

/// For each edge and source that the first step kept, the best path through it and its place there.
type Kept = FxHashMap<(u32, u32), (Vec<u32>, usize)>;

/// The graph of the second step: the middle language's words in their order, each with all its inflections.
pub(super) fn first_step<'s>(graph: Graph<'s>, generator: &mut Generator, search: &mut Search) -> Graph<'s> {
    let translator = generator.translator;
    let Some(scorer) = translator.middle_scorer() else { return graph };
    let middle = uninflected(&graph, generator, scorer);
    let passes_lattice = translator.uses(Variant::Lattice);
    search.run(&middle, generator, scorer, if passes_lattice { Beam::MIDDLE } else { Beam::BEST });
    let best = search.best_path();
    let mut paths = vec![best.clone()];
    if passes_lattice {
        paths.extend(paths_within(search, LATTICE_MARGIN));
    }
    let mut kept = Kept::default();
    for path in &paths {
        for (place, step) in path.iter().map(|&step| &middle.steps[step as usize]).enumerate() {
            kept.entry((step.edge, step.source)).or_insert_with(|| (path.clone(), place));
        }
    }
    let mut narrowed = graph.with_steps(|steps| {
        let mut inflected = Vec::new();
        for step in steps {
            let Some((path, place)) = kept.get(&(step.edge, step.source)) else { continue };
            let start = inflected.len();
            inflected.push(*step);
            if graph.edge_of(step).word.is_some_and(|word| word.phrases.is_some()) {
                inflected.extend(refittings(step, generator));
            }
            if let Some(weights) = translator.inflecting_classifier() {
                let around = [&path[..*place], &path[place + 1..]].map(|steps| {
                    let choices = steps.iter().map(|&step| middle.steps[step as usize].choice);
                    choices.flat_map(|choice| sighted(choice, generator)).collect::<Vec<_>>()
                });
                inflected[start..].iter_mut().for_each(|step| judge(step, weights, &around, generator));
            }
        }
        inflected
    });
    // The second step must get through by the best string, whatever agreement it meets.
    narrowed.edges.iter_mut().for_each(|edge| edge.is_main = false);
    best.iter().for_each(|&step| narrowed.edges[middle.steps[step as usize].edge as usize].is_main = true);
    narrowed
}

/// The graph with one step for each translation, which agrees with nothing and is read for its lemmas alone.
fn uninflected<'s>(graph: &Graph<'s>, generator: &mut Generator, scorer: Scorer) -> Graph<'s> {
    graph.with_steps(|steps| {
        let mut lemmas: Vec<Step> = Vec::new();
        for step in steps {
            match lemmas.iter_mut().find(|known| known.source == step.source) {
                Some(known) if known.score < step.score => *known = *step,
                Some(_) => {}
                None => lemmas.push(*step),
            }
        }
        for step in &mut lemmas {
            let words = &generator.choices[step.choice as usize].forms;
            step.estimate = step.score + scorer.estimate(words, &mut generator.forms);
            step.bindings = Bindings::default();
        }
        lemmas
    })
}

/// A learned phrase with other endings on its words, those with the fewest changes first.
fn refittings(step: &Step, generator: &mut Generator) -> Vec<Step> {
    let learned = generator.choices[step.choice as usize].forms.clone();
    let mut all: Vec<(SmallVec<[FormId; 4]>, usize)> = vec![(learned.clone(), 0)];
    for (index, &form) in learned.iter().enumerate() {
        let (word, earlier) = (generator.forms.sighted(form), all.len());
        for ending in word.endings.iter().skip(1) {
            let other = generator.forms.word(&ending.spellings[0]);
            all.extend_from_within(..earlier);
            for (forms, changes) in all.iter_mut().rev().take(earlier) {
                (forms[index], *changes) = (other, *changes + 1);
            }
        }
        all.sort_by_key(|(_, changes)| *changes);
        all.truncate(MAX_REFITTINGS);
    }
    let refitted = all.into_iter().skip(1).map(|(forms, changes)| {
        let (choice, [score, estimate]) = generator.refitted(step.choice, forms, changes);
        Step { choice, score: step.score + score, estimate: step.estimate + estimate, ..*step }
    });
    refitted.collect()
}

fn sighted(choice: u32, generator: &mut Generator) -> SmallVec<[Arc<Sighted>; 4]> {
    generator.choices[choice as usize].forms.iter().map(|&form| generator.forms.sighted(form)).collect()
}

/// Scores a step's endings between the words before it and those after.
fn judge(step: &mut Step, weights: &ClueWeights, around: &[Vec<Arc<Sighted>>; 2], generator: &mut Generator) {
    let ([before, after], own) = (around, sighted(step.choice, generator));
    let sentence: Vec<&Sighted> = before.iter().chain(&own).chain(after).map(Arc::as_ref).collect();
    let places = before.len()..before.len() + own.len();
    step.endings = places.filter_map(|place| classify(weights, &sentence, place).first().copied()).sum();
    let score = step.endings * generator.translator.weights()[Component::Endings];
    (step.score, step.estimate) = (step.score + score, step.estimate + score);
}
