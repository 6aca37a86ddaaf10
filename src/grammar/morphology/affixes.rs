//! Tries of every run of prefixes and of suffixes, for stripping them from a word.

use super::paradigm::{MAX_SLOTS, Paradigm, ParadigmId, SILENT};
use crate::text::{Folding, Text};

/// The most runs of prefixes, or of suffixes, that one paradigm may have.
pub(super) const MAX_CHAINS: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Prefix,
    Suffix,
}

/// A run of affixes: which of its spellings each slot has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    pub paradigm: ParadigmId,
    pub spellings: [u8; MAX_SLOTS],
}

/// The chains that are written alike and hide the same edge of the stem.
#[derive(Debug)]
pub(super) struct Stripping {
    /// What a join took off the stem, to be put back before it is looked up.
    pub restore: Text,
    pub restore_loose: Text,
    /// In paradigm order.
    pub chains: Vec<Chain>,
}

impl Stripping {
    pub fn of(&self, paradigm: ParadigmId) -> &[Chain] {
        let start = self.chains.partition_point(|chain| chain.paradigm < paradigm);
        &self.chains[start..self.chains.partition_point(|chain| chain.paradigm <= paradigm)]
    }
}

#[derive(Debug, Default)]
struct Node {
    children: Vec<(char, u32)>,
    strippings: Vec<Stripping>,
}

#[derive(Debug)]
pub(super) struct Trie {
    nodes: Vec<Node>,
}

#[derive(Debug)]
pub(super) struct Affixes {
    pub prefixes: Trie,
    /// Keyed from the end of the word.
    pub suffixes: Trie,
}

impl Affixes {
    pub fn new(paradigms: &[Paradigm], folding: &Folding) -> Self {
        let [prefixes, suffixes] = [Side::Prefix, Side::Suffix].map(|side| {
            let mut trie = Trie { nodes: vec![Node::default()] };
            for (id, paradigm) in (0..).zip(paradigms) {
                let chain = Chain { paradigm: ParadigmId(id), spellings: [0; MAX_SLOTS] };
                Builder { trie: &mut trie, paradigm, side, folding }.extend(0, chain, "", "");
            }
            trie
        });
        Self { prefixes, suffixes }
    }
}

impl Trie {
    /// Each way of stripping the start of `letters`, with the number of bytes that it takes.
    pub fn strippings(
        &self,
        mut letters: impl Iterator<Item = char>,
    ) -> impl Iterator<Item = (usize, &Stripping)> {
        let path = std::iter::successors(Some((0, &self.nodes[0])), move |(bytes, node)| {
            let letter = letters.next()?;
            let (_, child) = node.children.iter().find(|(known, _)| *known == letter)?;
            Some((bytes + letter.len_utf8(), &self.nodes[*child as usize]))
        });
        path.flat_map(|(bytes, node)| node.strippings.iter().map(move |stripping| (bytes, stripping)))
    }

    fn node_for(&mut self, letters: impl Iterator<Item = char>) -> &mut Node {
        let mut node = 0;
        for letter in letters {
            node = match self.nodes[node].children.iter().find(|(known, _)| *known == letter) {
                Some(&(_, child)) => child as usize,
                None => {
                    let child = self.nodes.len();
                    self.nodes[node].children.push((letter, child as u32));
                    self.nodes.push(Node::default());
                    child
                }
            };
        }
        &mut self.nodes[node]
    }
}

struct Builder<'a> {
    trie: &'a mut Trie,
    paradigm: &'a Paradigm,
    side: Side,
    folding: &'a Folding,
}

impl Builder<'_> {
    /// `written` is the stem's `edge` with the affixes so far joined onto it.
    fn extend(&mut self, depth: usize, mut chain: Chain, edge: &str, written: &str) {
        let paradigm = self.paradigm;
        let (order, joins) = match self.side {
            Side::Prefix => (&paradigm.prefix_slots, &paradigm.prefix_joins),
            Side::Suffix => (&paradigm.suffix_slots, &paradigm.suffix_joins),
        };
        let Some(&slot) = order.get(depth) else { return self.insert(chain, edge, written) };
        let side = self.side;
        let inward = |inner, affix| if side == Side::Prefix { (affix, inner) } else { (inner, affix) };
        let spellings = if side == Side::Prefix {
            &paradigm.slots[slot].prefixes
        } else {
            &paradigm.slots[slot].suffixes
        };
        for (index, affix) in spellings.iter().enumerate() {
            let is_used = |row: &super::paradigm::Row| {
                index == usize::from(if side == Side::Prefix { row.prefix } else { row.suffix })
            };
            if !paradigm.slots[slot].rows.iter().any(is_used) {
                continue;
            }
            chain.spellings[slot] = index as u8;
            let (left, right) = inward(written, affix.as_str());
            self.extend(depth + 1, chain, edge, &joins.join(left, right));
            if !written.is_empty() || affix.is_empty() {
                continue;
            }
            // This affix touches the stem, so each join that could apply there gives a chain of its own.
            for join in &joins.0 {
                let edge = if side == Side::Prefix { &join.right } else { &join.left };
                let (left, right) = inward(edge.as_str(), affix.as_str());
                if edge.is_empty() {
                    let (left, right) = inward("\0", affix.as_str());
                    if joins.find(left, right).is_some_and(|found| std::ptr::eq(found, join)) {
                        self.extend(depth + 1, chain, "", joins.join(left, right).trim_matches('\0'));
                    }
                } else if joins.find(left, right).is_some_and(|found| std::ptr::eq(found, join)) {
                    self.extend(depth + 1, chain, edge, &joins.join(left, right));
                }
            }
        }
    }

    fn insert(&mut self, chain: Chain, edge: &str, written: &str) {
        let mut loose = self.folding.loose(written);
        loose.retain(|letter| letter != SILENT);
        let node = match self.side {
            Side::Prefix => self.trie.node_for(loose.chars()),
            Side::Suffix => self.trie.node_for(loose.chars().rev()),
        };
        match node.strippings.iter_mut().find(|stripping| stripping.restore == edge) {
            Some(stripping) => stripping.chains.push(chain),
            None => node.strippings.push(Stripping {
                restore: edge.into(),
                restore_loose: self.folding.loose(edge),
                chains: vec![chain],
            }),
        }
    }
}
