//! Matching a tree pattern: a head and its dependents, each of which stands for its whole phrase.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::matching::{Captures, View, contexts_hold};
use super::word::Word;
use crate::grammar::pattern::{Element, Looks, Pattern};

/// Words that move together.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub words: Range<usize>,
    /// The word that tests and changes apply to.
    pub root: usize,
    /// The element that took it.
    pub element: Option<usize>,
}

pub(super) type Blocks = SmallVec<[Block; 4]>;

/// The blocks of the phrase whose head is at `position`, in order, if it matches.
pub(super) fn match_tree(
    pattern: &Pattern,
    view: &View<&Word>,
    position: usize,
) -> Option<(Blocks, Captures)> {
    let (Element::Words { test, index, .. }, dependents) = pattern.elements.split_first()? else {
        return None;
    };
    let head = view.get(position)?;
    (test.holds(&head.facts) && has_dependents(dependents, view, head)).then_some(())?;
    let mut captures = Captures::default();
    captures.set(*index, position..position + 1);
    // Contexts that follow arcs from the head need no phrase either.
    let is_decided_early = pattern.sameness.is_empty()
        && pattern.contexts.iter().all(|context| !matches!(context.looks, Looks::Back | Looks::Ahead));
    (!is_decided_early || contexts_hold(pattern, view, &(position..position + 1), &mut captures))
        .then_some(())?;
    let mut blocks = phrase(view, position);
    blocks.iter_mut().find(|block| block.root == position)?.element = Some(*index);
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
    (is_decided_early || contexts_hold(pattern, view, &words, &mut captures)).then_some((blocks, captures))
}

/// Whether the head has, somewhere, a dependent for each element that needs one. It spares laying out the phrase.
fn has_dependents(elements: &[Element], view: &View<&Word>, head: &Word) -> bool {
    elements.iter().all(|element| match element {
        Element::Words { test, least: 1.., .. } => {
            view.words().any(|word| word.head == Some(head.id) && test.holds(&word.facts))
        }
        _ => true,
    })
}

/// The unbroken stretch around a head that descends from it, as a block for the head and for each dependent.
fn phrase(view: &View<&Word>, head: usize) -> Blocks {
    let ids = view.words().map(|word| word.id.0 as usize + 1).max().unwrap_or(0);
    let mut positions: SmallVec<[Option<u16>; 256]> = smallvec![None; ids];
    (0..).zip(view.words()).for_each(|(position, word)| positions[word.id.0 as usize] = Some(position));
    let parent =
        |position: usize| Some(usize::from((*positions.get(view.get(position)?.head?.0 as usize)?)?));
    let root_of = |mut position: usize| {
        // The bound guards against heads that rules have tied in a loop.
        for _ in 0..view.len() {
            let above = if position == head { head } else { parent(position)? };
            if above == head {
                return Some(position);
            }
            position = above;
        }
        None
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
