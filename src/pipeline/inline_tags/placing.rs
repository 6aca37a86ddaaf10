//! Choosing each tag's place among the words of a translation.

use std::ops::Range;

use crate::text::{Span, Tag, TagKind};

/// A pair takes in this many stray words to reach one more of its own.
const STRAYS_A_WORD: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub byte: usize,
    pub tag: Tag,
}

/// A word of the translation, and what it translates.
pub(super) struct Link {
    pub source: Option<Span>,
    pub target: Span,
}

/// A tag alone, or a pair.
struct Node {
    tag: Tag,
    source: Span,
    is_pair: bool,
    parent: Option<usize>,
}

/// Orders the tags that come at one byte: first those that end a word, from the inside out, and then those that
/// start one, from the outside in.
type Rank = (bool, isize, bool, usize);

/// The marks with their bytes in the target, in order.
pub(super) fn place(source: &str, marks: &[Mark], links: &[Link], target_bytes: usize) -> Vec<Mark> {
    let nodes = tree(marks);
    // The innermost pair that has taken each word, and the words and depth that each node leaves to its children.
    let mut owners: Vec<Option<usize>> = vec![None; links.len()];
    let mut scopes: Vec<(Option<usize>, Range<usize>, isize)> = Vec::new();
    let mut placed: Vec<(usize, Rank, Tag)> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let (owner, words, depth) =
            node.parent.map_or((None, 0..links.len(), 0), |parent| scopes[parent].clone());
        let close = Tag { kind: TagKind::Close, ..node.tag };
        let (before, after) = source.split_at(node.source.start_byte);
        let is_free = |at: usize| owners[at] == owner;
        // The raised ending of `1st` is no reason to raise a whole word.
        let is_ending = before.ends_with(char::is_numeric) && after.starts_with(char::is_alphabetic);
        let window = || {
            let best = |is_strict| best_window(node.source, links, words.clone(), is_free, is_strict);
            let free = words.clone().filter(|&at| is_free(at));
            let loose = || best(false).or_else(|| substitute(node.source, links, free));
            best(true).or_else(|| (!is_ending).then(loose).flatten())
        };
        if let Some(window) = (!node.source.range().is_empty()).then(window).flatten() {
            placed.push((links[window.start].target.start_byte, (true, depth, true, index), node.tag));
            placed.push((links[window.end - 1].target.end_byte, (false, -depth - 1, true, index), close));
            owners[window.clone()].fill(Some(index));
            scopes.push((Some(index), window, depth + 1));
            continue;
        }
        let leads = before.is_empty() || (before.ends_with(char::is_whitespace) && !after.is_empty());
        let byte = match nearest(node.source.start_byte, &links[words.clone()], leads) {
            _ if owner.is_none() && after.is_empty() => target_bytes,
            _ if owner.is_none() && before.is_empty() => 0,
            Some(word) if leads => word.start_byte,
            word => word.map_or(target_bytes, |word| word.end_byte),
        };
        let rank = (leads, if leads { depth } else { -depth }, false, index);
        placed.push((byte, rank, node.tag));
        // A pair that finds no word stays, empty.
        placed.extend(node.is_pair.then_some((byte, rank, close)));
        scopes.push((owner, words, depth));
    }
    placed.sort_by_key(|&(byte, rank, _)| (byte, rank));
    placed.into_iter().map(|(byte, _, tag)| Mark { byte, tag }).collect()
}

/// Parents come before their children. A tag that pairs with none is alone.
fn tree(marks: &[Mark]) -> Vec<Node> {
    let (mut nodes, mut open) = (Vec::<Node>::new(), Vec::<usize>::new());
    for &Mark { byte, tag } in marks {
        match open.pop_if(|&mut last| tag.kind == TagKind::Close && nodes[last].tag.number == tag.number) {
            Some(last) => (nodes[last].source.end_byte, nodes[last].is_pair) = (byte, true),
            None => {
                nodes.push(Node {
                    tag,
                    source: (byte..byte).into(),
                    is_pair: false,
                    parent: open.last().copied(),
                });
                open.extend((tag.kind == TagKind::Open).then_some(nodes.len() - 1));
            }
        }
    }
    nodes
}

/// The run of free words that best covers what a pair enclosed. Unless `is_strict`, a word counts that only
/// partly comes from there.
fn best_window(
    pair: Span,
    links: &[Link],
    words: Range<usize>,
    is_free: impl Fn(usize) -> bool,
    is_strict: bool,
) -> Option<Range<usize>> {
    let (mut best, mut best_score, mut start, mut score) = (None, 0, words.start, 0);
    for at in words {
        let gain = links[at].source.map_or(0, |word| {
            let overlaps = word.start_byte < pair.end_byte && pair.start_byte < word.end_byte;
            let is_inside = pair.start_byte <= word.start_byte && word.end_byte <= pair.end_byte;
            match overlaps {
                true if is_inside || !is_strict => 2 * STRAYS_A_WORD + 1,
                true => 0,
                false => -2,
            }
        });
        if score == 0 {
            start = at;
        }
        score = if is_free(at) { (score + gain).max(0) } else { 0 };
        if score > best_score {
            (best, best_score) = (Some(start..at + 1), score);
        }
    }
    best
}

/// For a pair whose words have gone, a word with no link or else the translation of the nearest, so that a link
/// still has something to click on.
fn substitute(pair: Span, links: &[Link], free: impl Iterator<Item = usize>) -> Option<Range<usize>> {
    let distance = |&at: &usize| links[at].source.map(|word| word.start_byte.abs_diff(pair.end_byte));
    free.min_by_key(distance).map(|at| at..at + 1)
}

/// The first word that translates what follows a byte if `leads`, and otherwise the last for what precedes it.
fn nearest(byte: usize, links: &[Link], leads: bool) -> Option<Span> {
    let distance = |link: &&Link| {
        link.source.map_or((true, usize::MAX), |word| match leads {
            true => (word.end_byte <= byte, word.start_byte.abs_diff(byte)),
            false => (word.start_byte >= byte, word.end_byte.abs_diff(byte)),
        })
    };
    let found =
        if leads { links.iter().min_by_key(distance) } else { links.iter().rev().min_by_key(distance) };
    found.map(|link| link.target)
}
