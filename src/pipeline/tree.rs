//! Matching a tree pattern: a head and its dependents, each of which stands for its whole phrase.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::matching::{Captures, View, contexts_hold};
use super::word::Word;
use crate::grammar::pattern::{Element, Pattern};

/// Words that move together.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub words: Range<usize>,
    /// The word that tests and changes apply to.
    pub root: usize,
    /// The element that took it.
    pub element: Option<usize>,
}

pub(super) type Blocks = smallvec::SmallVec<[Block; 4]>;

/// The blocks of the phrase whose head is at `position`, in order, if it matches.
pub(super) fn match_tree(
    pattern: &Pattern,
    view: &View<&Word>,
    position: usize,
) -> Option<(Blocks, Captures)> {
    let (Element::Words { test, index, .. }, dependents) = pattern.elements.split_first()? else {
        return None;
    };
    test.holds(&view.get(position)?.facts).then_some(())?;
    let (mut blocks, mut captures) = (phrase(view, position), Captures::default());
    blocks.iter_mut().find(|block| block.root == position)?.element = Some(*index);
    captures.set(*index, position..position + 1);
    // Elements that need a word choose first, so that a catch-all can stand anywhere on the line.
    for required in [true, false] {
        for element in dependents {
            let Element::Words { test, least, most, index } = element else { return None };
            if (*least > 0) != required {
                continue;
            }
            let fits = |block: &&mut Block| {
                block.element.is_none()
                    && block.words.contains(&block.root)
                    && view.get(block.root).is_some_and(|root| test.holds(&root.facts))
            };
            let mut taken = 0;
            for block in blocks.iter_mut().filter(fits).take(*most) {
                block.element = Some(*index);
                if taken == 0 {
                    captures.set(*index, block.root..block.root + 1);
                }
                taken += 1;
            }
            if taken < *least {
                return None;
            }
        }
    }
    let words = blocks.first()?.words.start..blocks.last()?.words.end;
    contexts_hold(pattern, view, &words, &mut captures).then_some((blocks, captures))
}

/// The unbroken stretch around a head that descends from it, as a block for the head and for each dependent.
fn phrase(view: &View<&Word>, head: usize) -> Blocks {
    let positions: FxHashMap<_, _> =
        view.range(0..view.len()).enumerate().map(|(position, word)| (word.id, position)).collect();
    let parent = |position: &usize| positions.get(&view.get(*position)?.head?).copied();
    let root_of = |position: usize| {
        // The bound guards against heads that rules have tied in a loop.
        let mut ancestors = std::iter::successors(Some(position), parent).take(view.len());
        if position == head {
            Some(head)
        } else {
            ancestors.find(|ancestor| parent(ancestor) == Some(head) && *ancestor != head)
        }
    };
    let start = (0..head).rev().take_while(|&position| root_of(position).is_some()).last().unwrap_or(head);
    let mut blocks: Blocks = Blocks::new();
    for (position, root) in (start..view.len()).map_while(|position| Some((position, root_of(position)?))) {
        match blocks.last_mut() {
            Some(block) if block.root == root => block.words.end += 1,
            _ => blocks.push(Block { words: position..position + 1, root, element: None }),
        }
    }
    blocks
}
