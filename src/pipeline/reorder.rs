//! The word orders that go into two-step's search: the rules' usual one alone, or a lattice of several.

use std::ops::Range;

use super::lattice::Lattice;
use super::phrases::is_settled;
use super::scores::{Component, Scores};
use super::word::Word;
use crate::grammar::Pos;

/// Two phrases change places only if they are this short together.
const MAX_MOVED_WORDS: usize = 12;

/// Drops the alternatives that put words in another order than the main path's.
pub(super) fn keep_one_order(lattice: &mut Lattice) {
    let main = &lattice.main;
    lattice.branches.retain(|branch| {
        let place = |word: &&Word| main[branch.replaces.clone()].iter().position(|usual| usual.id == word.id);
        branch.words.iter().filter_map(place).is_sorted()
    });
}

/// Lets neighbouring dependents of one head change places, each with all that hangs from it.
pub(super) fn add_orders(lattice: &mut Lattice) {
    let (main, mut moves) = (&lattice.main, Vec::new());
    let heads: Vec<_> =
        main.iter().map(|word| main.iter().position(|other| Some(other.id) == word.head)).collect();
    let phrases: Vec<_> =
        (0..main.len()).filter_map(|root| Some((root, phrase(main, &heads, root)?))).collect();
    for (first_root, first) in &phrases {
        let follows = |(root, second): &&(usize, Range<usize>)| {
            second.start == first.end && heads[*root] == heads[*first_root] && heads[*root].is_some()
        };
        let seconds = phrases.iter().filter(follows).map(|(_, second)| second);
        for second in seconds.filter(|second| second.end - first.start <= MAX_MOVED_WORDS) {
            moves.push((first.start..second.end, [&main[second.clone()], &main[first.clone()]].concat()));
        }
    }
    for (replaces, words) in moves {
        let scores = Scores::only(Component::Distance, replaces.len() as f32);
        lattice.add_branch(replaces, words, scores);
    }
}

/// The stretch of a word and its descendants, if it is unbroken, has content, and is free to move.
fn phrase(main: &[&Word], heads: &[Option<usize>], root: usize) -> Option<Range<usize>> {
    // Rules can tie heads in a loop.
    let is_under = |word: &usize| {
        std::iter::successors(Some(*word), |&word| heads[word])
            .take(MAX_MOVED_WORDS)
            .any(|above| above == root)
    };
    let near = root.saturating_sub(MAX_MOVED_WORDS)..main.len().min(root + MAX_MOVED_WORDS);
    let stretch = near.clone().find(is_under)?..near.rev().find(is_under)? + 1;
    let is_free = |word: &&Word| !is_settled(word) && word.facts.pos != Pos::PUNCTUATION;
    (main[root].facts.pos.is_content()
        && stretch.clone().all(|word| is_under(&word))
        && main[stretch.clone()].iter().all(is_free))
    .then_some(stretch)
}
