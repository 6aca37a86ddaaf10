//! Tries of every run of prefixes and of suffixes, for stripping them from a word.

use smallvec::SmallVec;

use super::paradigm::{MAX_SLOTS, Paradigm, ParadigmId, Row, SILENT};
use crate::grammar::{FeatureSet, Features};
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
                Builder { trie: &mut trie, paradigm, side, folding }.extend(
                    0,
                    chain,
                    &[Features::default()],
                    "",
                    "",
                );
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
    /// `written` is the stem's `edge` with the affixes so far joined onto it, and `bundles` are the features
    /// that those can have together.
    fn extend(&mut self, depth: usize, mut chain: Chain, bundles: &[Features], edge: &str, written: &str) {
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
        let later_rows = order[depth + 1..].iter().flat_map(|&later| &paradigm.slots[later].rows);
        let tested_later = later_rows.fold(FeatureSet::default(), |all, row| all.union(row.present));
        for (index, affix) in spellings.iter().enumerate() {
            let is_used =
                |row: &&Row| index == usize::from(if side == Side::Prefix { row.prefix } else { row.suffix });
            let mut viable: SmallVec<[Features; 4]> = SmallVec::new();
            for row in paradigm.slots[slot].rows.iter().filter(is_used) {
                for bundle in bundles.iter().filter(|bundle| bundle.agrees_with(&row.features)) {
                    let bundle = bundle.overlaid(&row.features).only(tested_later);
                    if !viable.contains(&bundle) {
                        viable.push(bundle);
                    }
                }
            }
            if viable.is_empty() {
                continue;
            }
            chain.spellings[slot] = index as u8;
            let (left, right) = inward(written, affix.as_str());
            self.extend(depth + 1, chain, &viable, edge, &joins.join(left, right));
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
                        self.extend(
                            depth + 1,
                            chain,
                            &viable,
                            "",
                            joins.join(left, right).trim_matches('\0'),
                        );
                    }
                } else if joins.find(left, right).is_some_and(|found| std::ptr::eq(found, join)) {
                    self.extend(depth + 1, chain, &viable, edge, &joins.join(left, right));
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
