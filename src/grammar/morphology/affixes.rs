//! Tries of the runs of prefixes and of suffixes, for stripping them from a word.
//!
//! A language can have hundreds of thousands of runs, so a trie grows only where words lead it. Runs are built from
//! the word's edge inwards, by undoing joins.

use std::sync::{Mutex, OnceLock, PoisonError};

use smallvec::{SmallVec, smallvec};

use super::Morphology;
use super::joins::Joins;
use super::paradigm::{MAX_SLOTS, Paradigm, ParadigmId, Row, SILENT, Slot};
use crate::grammar::{FeatureSet, Features};
use crate::text::{Folding, Text};

/// The most runs of prefixes, or of suffixes, that one paradigm may have.
pub(super) const MAX_CHAINS: usize = 500_000;
/// Stands for a stem whose edge no join names.
const ANY_STEM: &str = "\0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Prefix,
    Suffix,
}

/// A run of affixes: which of its spellings each slot has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chain {
    pub paradigm: ParadigmId,
    pub spellings: [u8; MAX_SLOTS],
}

/// Those past its width share bits with earlier ones, which only lets more through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ParadigmSet(u64);

impl ParadigmSet {
    pub fn of(paradigm: ParadigmId) -> Self {
        Self(1 << (paradigm.index() % 64))
    }

    /// `None` if they have nothing in common.
    pub fn shared(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|shared| shared.0 != 0)
    }
}

/// The chains that are written alike and hide the same edge of the stem.
#[derive(Debug)]
pub(super) struct Stripping {
    /// What a join took off the stem, to be put back before it is looked up.
    pub restore: Text,
    pub restore_loose: Text,
    pub paradigms: ParadigmSet,
    /// In paradigm order.
    chains: Vec<Chain>,
}

impl Stripping {
    pub fn of(&self, paradigm: ParadigmId) -> &[Chain] {
        let onward = &self.chains[self.chains.partition_point(|chain| chain.paradigm < paradigm)..];
        &onward[..onward.iter().take_while(|chain| chain.paradigm == paradigm).count()]
    }
}

/// The outer affixes of some runs.
#[derive(Clone, Debug)]
struct Opening {
    chain: Chain,
    slots_left: usize,
    /// What the word shows of them.
    written: Text,
    /// What their joins took off whatever comes next inwards.
    hidden: Text,
    /// The features that they can have together, as far as the slots that are left test them.
    bundles: SmallVec<[Features; 1]>,
}

#[derive(Debug, Default)]
struct Node {
    /// Those that lead here, until it has grown.
    openings: Mutex<Vec<Opening>>,
    grown: OnceLock<Growth>,
}

#[derive(Debug, Default)]
struct Growth {
    strippings: Vec<Stripping>,
    letters: Vec<char>,
    children: Vec<Node>,
}

/// The roots of a morphology's two tries.
#[derive(Debug, Default)]
pub(super) struct Affixes([Node; 2]);

impl Morphology {
    /// Each way of stripping one side of a word, whose letters come from that side on, with the bytes that it takes.
    pub(super) fn strippings(
        &self,
        side: Side,
        mut letters: impl Iterator<Item = char>,
    ) -> impl Iterator<Item = (usize, &Stripping)> {
        let grower = Grower { paradigms: &self.paradigms, folding: &self.folding, side };
        let root = grower.grown(&self.affixes.0[side as usize], 0);
        let path = std::iter::successors(Some((0, 0, root)), move |&(depth, bytes, node)| {
            let letter = letters.next()?;
            let child = &node.children[node.letters.iter().position(|&known| known == letter)?];
            Some((depth + 1, bytes + letter.len_utf8(), grower.grown(child, depth + 1)))
        });
        path.flat_map(|(_, bytes, node)| node.strippings.iter().map(move |stripping| (bytes, stripping)))
    }
}

impl Side {
    /// An inner and an outer piece in the order of writing, or the reverse.
    fn arranged<T>(self, first: T, second: T) -> [T; 2] {
        if self == Self::Prefix { [second, first] } else { [first, second] }
    }

    fn joined(self, inner: &str, outer: &str) -> Text {
        self.arranged(inner, outer).into_iter().collect()
    }

    fn without_outer<'a>(self, text: &'a str, piece: &str) -> Option<&'a str> {
        if self == Self::Prefix { text.strip_prefix(piece) } else { text.strip_suffix(piece) }
    }

    fn without_inner<'a>(self, text: &'a str, piece: &str) -> Option<&'a str> {
        if self == Self::Prefix { text.strip_suffix(piece) } else { text.strip_prefix(piece) }
    }

    /// A paradigm's slots from the stem outwards, and the joins between them.
    fn template(self, paradigm: &Paradigm) -> (&[usize], &Joins) {
        match self {
            Self::Prefix => (&paradigm.prefix_slots, &paradigm.prefix_joins),
            Self::Suffix => (&paradigm.suffix_slots, &paradigm.suffix_joins),
        }
    }

    fn spellings(self, slot: &Slot) -> &[Text] {
        if self == Self::Prefix { &slot.prefixes } else { &slot.suffixes }
    }

    fn spelling(self, row: &Row) -> u8 {
        if self == Self::Prefix { row.prefix } else { row.suffix }
    }
}

#[derive(Clone, Copy)]
struct Grower<'a> {
    paradigms: &'a [Paradigm],
    folding: &'a Folding,
    side: Side,
}

impl Grower<'_> {
    #[inline]
    fn grown(self, node: &Node, depth: usize) -> &Growth {
        node.grown.get_or_init(|| {
            let openings = std::mem::take(&mut *node.openings.lock().unwrap_or_else(PoisonError::into_inner));
            self.grow(if depth == 0 { self.empty_openings() } else { openings }, depth)
        })
    }

    fn empty_openings(self) -> Vec<Opening> {
        let opening = |(id, paradigm)| Opening {
            chain: Chain { paradigm: ParadigmId(id), spellings: [0; MAX_SLOTS] },
            slots_left: self.side.template(paradigm).0.len(),
            written: Text::default(),
            hidden: Text::default(),
            bundles: smallvec![Features::default()],
        };
        (0..).zip(self.paradigms).map(opening).collect()
    }

    /// Lengthens each opening until it is a whole run, or has more than `depth` letters.
    fn grow(self, mut openings: Vec<Opening>, depth: usize) -> Growth {
        let (mut letters, mut onward, mut runs) = (Vec::new(), Vec::<Vec<Opening>>::new(), Vec::new());
        // Joins can multiply a paradigm's runs without limit, and those past it are not read.
        let mut made = 0;
        while let Some(opening) = openings.pop() {
            let loose = self.folding.loose(&opening.written);
            let mut shown = loose.chars().filter(|&letter| letter != SILENT);
            match if self.side == Side::Prefix { shown.nth(depth) } else { shown.nth_back(depth) } {
                Some(letter) => match letters.iter().position(|&known| known == letter) {
                    Some(child) => onward[child].push(opening),
                    None => {
                        letters.push(letter);
                        onward.push(vec![opening]);
                    }
                },
                None if opening.slots_left > 0 && made > MAX_CHAINS => {}
                None if opening.slots_left > 0 => {
                    let waiting = openings.len();
                    self.lengthen(&opening, &mut openings);
                    made += openings.len() - waiting;
                }
                None if self.is_written_so(&opening) => runs.push((opening.chain, opening.hidden)),
                None => {}
            }
        }
        let node = |openings| Node { openings: Mutex::new(openings), grown: OnceLock::new() };
        Growth { strippings: self.gather(runs), letters, children: onward.into_iter().map(node).collect() }
    }

    /// Adds the next slot inwards, in each spelling and after each join that could have changed it.
    fn lengthen(self, opening: &Opening, longer: &mut Vec<Opening>) {
        let (side, paradigm) = (self.side, &self.paradigms[opening.chain.paradigm.index()]);
        let (order, joins) = side.template(paradigm);
        let Some((&slot, inner_slots)) = order[..opening.slots_left].split_last() else { return };
        let inner_rows = inner_slots.iter().flat_map(|&inner| &paradigm.slots[inner].rows);
        let tested = inner_rows.fold(FeatureSet::default(), |all, row| all.union(row.present));
        let spellings = side.spellings(&paradigm.slots[slot]);
        let mut viable = vec![SmallVec::<[Features; 1]>::new(); spellings.len()];
        for row in &paradigm.slots[slot].rows {
            for bundle in opening.bundles.iter().filter(|bundle| bundle.agrees_with(&row.features)) {
                let bundle = bundle.overlaid(&row.features).only(tested);
                let bundles = &mut viable[usize::from(side.spelling(row))];
                if !bundles.contains(&bundle) {
                    bundles.push(bundle);
                }
            }
        }
        for ((index, affix), bundles) in (0..=u8::MAX).zip(spellings).zip(viable) {
            if bundles.is_empty() {
                continue;
            }
            let mut chain = opening.chain;
            chain.spellings[slot] = index;
            let changed = joins.0.iter().filter(|_| !affix.is_empty()).filter_map(|join| {
                let [inner, outer] = side.arranged(&join.left, &join.right);
                Some((inner.as_str(), side.joined(&join.result, side.without_inner(affix, outer)?)))
            });
            for (taken, surface) in changed.chain([("", affix.clone())]) {
                let (shown, hidden) = match side.without_outer(&surface, &opening.hidden) {
                    Some(shown) => (shown, taken.into()),
                    None => match side.without_outer(&opening.hidden, &surface) {
                        Some(further) => ("", side.joined(further, taken)),
                        None => continue,
                    },
                };
                let (written, bundles) = (side.joined(shown, &opening.written), bundles.clone());
                longer.push(Opening { chain, slots_left: inner_slots.len(), written, hidden, bundles });
                if longer.len() > 2 * MAX_CHAINS {
                    return;
                }
            }
        }
    }

    /// Undoing takes no notice of which join comes first, so a whole run is spelled again to be sure.
    fn is_written_so(self, run: &Opening) -> bool {
        let paradigm = &self.paradigms[run.chain.paradigm.index()];
        let (order, joins) = self.side.template(paradigm);
        let gives_it = |edge: &str| {
            let spelled = order.iter().fold(Text::from(edge), |inner, &slot| {
                let affix =
                    &self.side.spellings(&paradigm.slots[slot])[usize::from(run.chain.spellings[slot])];
                let [left, right] = self.side.arranged(&inner, affix);
                joins.join(left, right)
            });
            spelled.trim_matches('\0') == run.written
        };
        gives_it(&run.hidden) || (run.hidden.is_empty() && gives_it(ANY_STEM))
    }

    fn gather(self, mut runs: Vec<(Chain, Text)>) -> Vec<Stripping> {
        runs.sort_by_cached_key(|(chain, edge)| {
            let (order, _) = self.side.template(&self.paradigms[chain.paradigm.index()]);
            let outwards: SmallVec<[u8; MAX_SLOTS]> =
                order.iter().map(|&slot| chain.spellings[slot]).collect();
            (chain.paradigm, outwards, edge.clone())
        });
        runs.dedup();
        let mut strippings = Vec::<Stripping>::new();
        for (chain, restore) in runs {
            let paradigms = ParadigmSet::of(chain.paradigm);
            match strippings.iter_mut().find(|stripping| stripping.restore == restore) {
                Some(stripping) => {
                    stripping.paradigms.0 |= paradigms.0;
                    stripping.chains.push(chain);
                }
                None => {
                    let restore_loose = self.folding.loose(&restore);
                    strippings.push(Stripping { restore, restore_loose, paradigms, chains: vec![chain] });
                }
            }
        }
        strippings
    }
}
