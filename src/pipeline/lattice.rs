//! A sentence under transfer: one main path of words, and side branches that can stand for stretches of it.
//!
//! Every rewriting runs on the main path and then in each branch. When it changes words that a branch only
//! partly covers, the branch grows to cover them all, so that each branch stays a whole alternative.

use std::ops::Range;

use bumpalo::Bump;
use smallvec::SmallVec;

use super::identify::Treatment;
use super::matching::View;
use super::reading::{Part, TokenReadings};
use super::scores::{Component, Scores};
use super::tag::Tagged;
use super::word::{Firing, Tokens, Word, WordId};
use crate::grammar::Sieve;

/// A branch is for a local alternative. One that grows past this many words is dropped.
const MAX_BRANCH_WORDS: usize = 14;
const MAX_BRANCHES_A_WORD: usize = 4;
/// Rules that keep inserting words stop firing at this length.
pub(super) const MAX_WORDS: usize = 2000;

pub(super) type Words<'s> = SmallVec<[&'s Word<'s>; 4]>;

#[derive(Clone, Debug)]
pub(super) struct Branch<'s> {
    /// The stretch of the main path that it stands for. Never empty.
    pub replaces: Range<usize>,
    pub words: Words<'s>,
    /// What taking it adds to a candidate's scores.
    pub scores: Scores,
    /// The rewriting that made it, which must not see it again.
    made_in_pass: u32,
}

pub(super) struct Alternative<'s> {
    pub words: Words<'s>,
    pub weight: f32,
}

pub(super) struct Rewrite<'s> {
    pub replaces: Range<usize>,
    /// The usual output first.
    pub alternatives: SmallVec<[Alternative<'s>; 2]>,
    /// Blocks that the usual output moves untouched, each with its offset there. Their branches move with them.
    pub carried: SmallVec<[(Range<usize>, usize); 2]>,
    /// Whether the user asked for it, so that no other reading may avoid it.
    pub is_binding: bool,
    /// Whether its output may hold further matches.
    pub looks_inside: bool,
}

/// The main path as a transfer rule left it.
pub(super) struct Pass<'s> {
    /// An index into the transfer rules. `None` before the first.
    pub rule: Option<usize>,
    pub words: Vec<&'s Word<'s>>,
}

pub(super) struct Lattice<'s> {
    pub arena: &'s Bump,
    pub main: Vec<&'s Word<'s>>,
    pub branches: Vec<Branch<'s>>,
    /// Firings that wrote nothing, and so are in no word's history.
    pub silent_firings: Vec<&'s Firing<'s>>,
    /// Kept only once it has been begun.
    pub history: Vec<Pass<'s>>,
    pub next_id: u32,
    pass: u32,
}

impl<'s> Lattice<'s> {
    pub fn new(
        arena: &'s Bump,
        tokens: &[&'s TokenReadings<'s>],
        treatments: &[Treatment],
        tagged: &[Tagged],
    ) -> Self {
        let (main, next_id) = (Vec::with_capacity(2 * tokens.len()), tokens.len() as u32);
        let mut lattice = Self {
            arena,
            main,
            branches: Vec::new(),
            silent_firings: Vec::new(),
            history: Vec::new(),
            next_id,
            pass: 0,
        };
        for (index, token) in tokens.iter().enumerate() {
            if treatments[index] != Treatment::Translate {
                let words = lattice.words_of(index, token, None, &[], &token.as_typed);
                lattice.main.extend(words);
                continue;
            }
            let start = lattice.main.len();
            for weighed in tagged[index].iter().filter(|weighed| weighed.is_kept) {
                let reading = &token.readings[weighed.reading];
                let words = lattice.words_of(
                    index,
                    token,
                    Some(weighed.reading as u8),
                    reading.clitics(),
                    &reading.host,
                );
                if lattice.main.len() == start {
                    lattice.main.extend(words);
                } else {
                    let scores = Scores::only(Component::Reading, weighed.score - tagged[index][0].score);
                    lattice.branches.push(Branch {
                        replaces: start..lattice.main.len(),
                        words,
                        scores,
                        made_in_pass: 0,
                    });
                }
            }
        }
        lattice
    }

    fn words_of(
        &mut self,
        index: usize,
        token: &TokenReadings,
        reading: Option<u8>,
        clitics: &'s [Part<'s>],
        host: &'s Part<'s>,
    ) -> Words<'s> {
        let mut words = Words::new();
        for part in clitics.iter().chain([host]) {
            let is_host = words.len() == clitics.len();
            self.next_id += u32::from(!is_host);
            let id = WordId(if is_host { index as u32 } else { self.next_id });
            let word =
                Word::new(id, Tokens { first: index as u16, last: index as u16 }, part.facts, &part.roles);
            let opens_token = words.is_empty().then_some(token.key);
            words.push(self.arena.alloc(Word {
                opens_token,
                reading,
                part: Some(part),
                senses: &part.senses,
                ..word
            }));
        }
        words
    }

    /// Works out the roles of the main path's words afresh, once the parser has given them their features.
    pub fn sift(&mut self, sieve: &Sieve) {
        for word in &mut self.main {
            *word = self.arena.alloc(Word { roles: self.arena.alloc(sieve.roles(&word.facts)), ..**word });
        }
    }

    pub fn begin_history(&mut self) {
        self.history.push(Pass { rule: None, words: self.main.clone() });
    }

    /// Notes what a rule has made of the main path, if that is anything new.
    #[inline]
    pub fn record(&mut self, rule: usize) {
        let addresses =
            |words: &[&'s Word<'s>]| words.iter().map(|&word| std::ptr::from_ref(word)).collect::<Vec<_>>();
        if self.history.last().is_some_and(|last| addresses(&last.words) != addresses(&self.main)) {
            self.history.push(Pass { rule: Some(rule), words: self.main.clone() });
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &'s Word<'s>> {
        self.main.iter().chain(self.branches.iter().flat_map(|branch| &branch.words)).copied()
    }

    /// Applies `find` at every word that `may_start` lets through, left to right. A match can start up to `reach` words before a branch.
    pub fn rewrite(
        &mut self,
        reach: usize,
        may_start: impl Fn(&Word) -> bool,
        mut find: impl FnMut(&View<&'s Word<'s>>, usize) -> Option<Rewrite<'s>>,
    ) {
        self.pass += 1;
        let (mut position, mut looks_inside) = (0, false);
        while position < self.main.len() {
            match may_start(self.main[position]).then(|| find(&View::whole(&self.main), position)).flatten() {
                Some(rewrite) if self.has_room_for(&rewrite) => {
                    (position, looks_inside) = (rewrite.resume_at(), rewrite.looks_inside);
                    self.rewrite_main(rewrite);
                }
                _ => position += 1,
            }
        }
        for index in 0..self.branches.len() {
            let branch = &self.branches[index];
            let earliest = branch.replaces.start.saturating_sub(reach);
            let first = self.main[earliest..branch.replaces.start].iter().position(|word| may_start(word));
            let own = || Some(branch.replaces.start + branch.words.iter().position(|word| may_start(word))?);
            if let Some(first) = first.map(|offset| earliest + offset).or_else(own)
                && (looks_inside || branch.made_in_pass != self.pass)
            {
                self.rewrite_branch(index, first, &mut |view, position| {
                    may_start(view.get(position)?).then(|| find(view, position))?
                });
            }
        }
        self.branches.retain(|branch| branch.words.len() <= MAX_BRANCH_WORDS);
    }

    fn has_room_for(&self, rewrite: &Rewrite) -> bool {
        (1..=MAX_WORDS)
            .contains(&(self.main.len() - rewrite.replaces.len() + rewrite.alternatives[0].words.len()))
    }

    fn rewrite_main(&mut self, rewrite: Rewrite<'s>) {
        let Rewrite { replaces: old, alternatives, carried, is_binding, .. } = rewrite;
        let mut alternatives = alternatives.into_iter();
        let Some(usual) = alternatives.next() else { return };
        let new_end = old.start + usual.words.len();
        let main = &self.main;
        self.branches.retain_mut(|branch| {
            let Range { start, end } = branch.replaces;
            if end <= old.start {
                return true;
            } else if start >= old.end {
                branch.replaces = start - old.end + new_end..end - old.end + new_end;
            } else if let Some((block, offset)) =
                carried.iter().find(|(block, _)| block.start <= start && end <= block.end)
            {
                branch.replaces =
                    old.start + offset + (start - block.start)..old.start + offset + (end - block.start);
            } else if is_binding {
                return false;
            } else {
                branch.widen(main, &old);
                branch.replaces.end = branch.replaces.end - old.end + new_end;
            }
            true
        });
        self.main.splice(old.clone(), usual.words);
        for Alternative { words, weight } in alternatives {
            let scores = Scores::only(Component::Rule, weight - usual.weight);
            self.add(Branch { replaces: old.start..new_end, words, scores, made_in_pass: self.pass });
        }
        // After a deletion, a branch with nothing left to replace takes in a neighbour.
        let neighbour = old.start.min(self.main.len() - 1);
        for branch in self.branches.iter_mut().filter(|branch| branch.replaces.is_empty()) {
            branch.widen(&self.main, &(neighbour..neighbour + 1));
        }
    }

    fn rewrite_branch(
        &mut self,
        index: usize,
        mut position: usize,
        find: &mut impl FnMut(&View<&'s Word<'s>>, usize) -> Option<Rewrite<'s>>,
    ) {
        loop {
            let branch = &mut self.branches[index];
            let Range { start, end } = branch.replaces;
            let own_end = start + branch.words.len();
            if position >= own_end || branch.words.len() > MAX_BRANCH_WORDS {
                return;
            }
            let view = View { before: &self.main[..start], middle: &branch.words, after: &self.main[end..] };
            let Some(rewrite) = find(&view, position)
                .filter(|rewrite| rewrite.replaces.end > start && rewrite.replaces.start < own_end)
            else {
                position += 1;
                continue;
            };
            position = rewrite.resume_at();
            let old = rewrite.replaces;
            branch.widen(&self.main, &(old.start..end + old.end.saturating_sub(own_end)));
            let (inside, unchanged) =
                (old.start - branch.replaces.start..old.end - branch.replaces.start, branch.clone());
            let usual_weight = rewrite.alternatives[0].weight;
            for (rank, Alternative { words, weight }) in rewrite.alternatives.into_iter().enumerate() {
                let mut rewritten = unchanged.clone();
                rewritten.words.drain(inside.clone());
                rewritten.words.insert_many(inside.start, words);
                rewritten.scores[Component::Rule] += weight - usual_weight;
                if rank == 0 {
                    self.branches[index] = rewritten;
                } else {
                    self.add(Branch { made_in_pass: self.pass, ..rewritten });
                }
            }
        }
    }

    /// Adds an alternative once the rewriting is over.
    pub fn add_branch(
        &mut self,
        replaces: Range<usize>,
        words: impl IntoIterator<Item = &'s Word<'s>>,
        scores: Scores,
    ) {
        self.branches.push(Branch {
            replaces,
            words: words.into_iter().collect(),
            scores,
            made_in_pass: self.pass,
        });
    }

    fn add(&mut self, branch: Branch<'s>) {
        if self.branches.len() < MAX_BRANCHES_A_WORD * (self.main.len() + 8) {
            self.branches.push(branch);
        }
    }
}

impl Rewrite<'_> {
    fn resume_at(&self) -> usize {
        self.replaces.start + if self.looks_inside { 0 } else { self.alternatives[0].words.len() }
    }
}

impl<'s> Branch<'s> {
    /// Takes in words of the main path until it replaces at least `stretch`.
    fn widen(&mut self, main: &[&'s Word<'s>], stretch: &Range<usize>) {
        let wider = self.replaces.start.min(stretch.start)..self.replaces.end.max(stretch.end);
        self.words.insert_from_slice(0, &main[wider.start..self.replaces.start]);
        self.words.extend_from_slice(&main[self.replaces.end..wider.end]);
        self.replaces = wider;
    }
}
