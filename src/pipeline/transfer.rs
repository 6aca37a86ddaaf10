//! Transfer: each rule in turn reorders, inserts, deletes and inflects words across the lattice.

use std::ops::Range;

use bumpalo::Bump;
use smallvec::SmallVec;

use super::lattice::{Alternative, Lattice, MAX_WORDS, Rewrite, Words};
use super::matching::{Captures, View, match_at};
use super::tree::{Block, Blocks, match_tree};
use super::word::{Agreement, Firing, History, Tokens, Word, WordId};
use crate::grammar::pattern::{Element, Facts, Origin, Stock};
use crate::grammar::rules::{Change, Output, Piece, Rule};
use crate::grammar::{Author, Features, Inventory, Pair, Pos, Roles};

/// How many words before a branch a match can start.
const MAX_REACH: usize = 3;

pub(super) fn transfer<'s>(pair: &'s Pair, uses: impl Fn(&Rule) -> bool, lattice: &mut Lattice<'s>) {
    let mut present = pair.sieve.beyond;
    let mut stock = Stock::default();
    for word in lattice.words() {
        present.add(word.roles);
        stock.add(&word.facts);
    }
    let mut writer = Writer {
        pair,
        present,
        stock,
        arena: lattice.arena,
        next_id: lattice.next_id,
        silent_firings: Vec::new(),
    };
    for (number, rule) in (pair.tagger.len()..).zip(&pair.transfer) {
        let is_possible = |[before, first, after]: [&Roles; 3]| {
            first.first.contains(number) && after.after.contains(number) && before.before.contains(number)
        };
        if !is_possible([&writer.present; 3]) || !writer.stock.may_match(&rule.pattern) || !uses(rule) {
            continue;
        }
        // Copied phrases bring new heads, so heads tied in a loop could keep a tree rule firing.
        let mut tree_matches = 0;
        let reach = if rule.pattern.is_tree { 0 } else { (rule.pattern.elements.len() - 1).min(MAX_REACH) };
        lattice.rewrite(
            reach,
            |word| word.roles.first.contains(number) && rule.pattern.may_start_with(&word.facts),
            |view, position| {
                is_possible(view.roles_around(position, &pair.sieve.beyond)).then_some(())?;
                let (blocks, captures) = if rule.pattern.is_tree {
                    (tree_matches < MAX_WORDS && !view.get(position)?.is_settled_by(rule)).then_some(())?;
                    let found = match_tree(&rule.pattern, view, position)?;
                    tree_matches += 1;
                    found
                } else {
                    match_flat(rule, view, position)?
                };
                writer.rewrite(&Found { rule, view, blocks: &blocks, captures })
            },
        );
        lattice.record(number - pair.tagger.len());
    }
    (lattice.next_id, lattice.silent_firings) = (writer.next_id, writer.silent_firings);
}

#[inline]
fn match_flat(rule: &Rule, view: &View<&Word>, start: usize) -> Option<(Blocks, Captures)> {
    let (end, captures) = match_at(&rule.pattern, view, start)?;
    let is_own_output =
        |word: &&Word| word.firings().next().is_some_and(|firing| std::ptr::eq(firing.rule, rule));
    if view.range(start..end).any(is_own_output) {
        return None;
    }
    let mut blocks = Blocks::new();
    for element in &rule.pattern.elements {
        let Element::Words { index, .. } = element else { continue };
        blocks.extend(captures.of(*index).map(|root| Block {
            words: root..root + 1,
            root,
            element: Some(*index),
        }));
    }
    Some((blocks, captures))
}

struct Found<'a, 's> {
    rule: &'s Rule,
    view: &'a View<'a, &'s Word<'s>>,
    blocks: &'a [Block],
    captures: Captures,
}

impl<'s> Found<'_, 's> {
    fn word(&self, element: usize) -> Option<&'s Word<'s>> {
        self.view.range(self.captures.of(element)).next().copied()
    }

    fn is_dependent(&self, element: usize) -> bool {
        let pattern = &self.rule.pattern;
        pattern.is_tree && !matches!(pattern.elements[0], Element::Words { index, .. } if index == element)
    }

    fn is_repeated(&self, element: usize) -> bool {
        self.rule
            .pattern
            .elements
            .iter()
            .any(|e| matches!(e, Element::Words { index, most: 2.., .. } if *index == element))
    }
}

struct Writer<'s> {
    pair: &'s Pair,
    /// These two are of every word that the lattice has held.
    present: Roles,
    stock: Stock,
    arena: &'s Bump,
    next_id: u32,
    silent_firings: Vec<&'s Firing<'s>>,
}

type Carried = SmallVec<[(Range<usize>, usize); 2]>;

impl<'s> Writer<'s> {
    fn rewrite(&mut self, found: &Found<'_, 's>) -> Option<Rewrite<'s>> {
        let replaces = found.blocks.first()?.words.start..found.blocks.last()?.words.end;
        if found.view.range(replaces.clone()).any(|word| word.facts.origin == Origin::Kept) {
            return None;
        }
        let mut written = found.rule.outputs.iter().filter_map(|output| self.write(found, output));
        let (usual, carried) = written.next()?;
        Some(Rewrite {
            alternatives: [usual].into_iter().chain(written.map(|(alternative, _)| alternative)).collect(),
            replaces,
            carried,
            is_binding: found.rule.author == Author::User,
            looks_inside: found.rule.pattern.is_tree,
        })
    }

    /// `None` if the output would lose a number, an address or a foreign word.
    fn write(&mut self, found: &Found<'_, 's>, output: &'s Output) -> Option<(Alternative<'s>, Carried)> {
        let is_deleted = |block: &&Block| {
            block.element.is_some() && output.pieces.iter().all(|piece| piece.element != block.element)
        };
        let deleted: Words = found
            .blocks
            .iter()
            .filter(is_deleted)
            .flat_map(|block| found.view.range(block.words.clone()))
            .copied()
            .collect();
        if deleted.iter().any(|word| must_arrive(word)) {
            return None;
        }
        let firing = &*self.arena.alloc(Firing {
            rule: found.rule,
            deleted: self.arena.alloc_slice_copy(&deleted),
            absorbed: deleted.iter().map(|word| word.covers()).reduce(Tokens::union),
        });
        let head = match found.rule.pattern.elements[0] {
            Element::Words { index, .. } if found.rule.pattern.is_tree => found.captures.of(index).start,
            _ => found.blocks.first()?.root,
        };
        let (mut words, mut carried) = (Words::new(), Carried::new());
        let unnamed = || found.blocks.iter().filter(|block| block.element.is_none());
        unnamed()
            .filter(|block| block.words.start < head)
            .for_each(|block| carry(found, block.words.clone(), &mut words, &mut carried));
        for piece in &output.pieces {
            let Some(element) = piece.element else {
                let source = deleted.first().or(found.view.get(head))?;
                let inserted = self.inserted(source);
                words.push(self.changed(found, inserted, piece, firing));
                continue;
            };
            for block in found.blocks.iter().filter(|block| block.element == Some(element)) {
                let root = **found.view.get(block.root)?;
                if piece.target.is_some() && must_arrive(&root) {
                    return None;
                } else if piece.changes.is_empty() && piece.target.is_none() && found.is_repeated(element) {
                    carry(found, block.words.clone(), &mut words, &mut carried);
                    continue;
                }
                carry(found, block.words.start..block.root, &mut words, &mut carried);
                words.push(self.changed(found, root, piece, firing));
                carry(found, block.root + 1..block.words.end, &mut words, &mut carried);
            }
        }
        unnamed()
            .filter(|block| block.words.start > head)
            .for_each(|block| carry(found, block.words.clone(), &mut words, &mut carried));
        if words.iter().all(|word| word.firings().next().is_none_or(|latest| !std::ptr::eq(latest, firing))) {
            self.silent_firings.push(firing);
        }
        Some((Alternative { words, weight: output.weight }, carried))
    }

    fn inserted(&mut self, source: &Word<'s>) -> Word<'s> {
        self.next_id += 1;
        let facts = Facts {
            pos: Pos::OTHER,
            origin: Origin::Inserted,
            features: Features::default(),
            ..source.facts
        };
        Word { head: source.head, ..Word::new(WordId(self.next_id), source.tokens, facts, source.roles) }
    }

    fn changed(
        &mut self,
        found: &Found<'_, 's>,
        mut word: Word<'s>,
        piece: &'s Piece,
        firing: &'s Firing<'s>,
    ) -> &'s Word<'s> {
        let old = Some(word.facts).filter(|_| piece.element.is_some());
        // The user's entry stands against a built-in rule's choice of word.
        if let Some(target) =
            piece.target.as_ref().filter(|_| !word.is_users() || found.rule.author == Author::User)
        {
            if word.given.replace(&target.phrase).is_none() {
                word.facts.features = word.facts.features.without(self.pair.sense_features);
            }
            word.facts.pos = target.phrase.head().pos.unwrap_or(word.facts.pos);
            (word.facts.lemma, word.facts.form) = (target.key, target.key);
        }
        let mut agreements: SmallVec<[Agreement; 4]> = word.agreements.into();
        for change in &piece.changes {
            apply(change, &self.pair.inventory, found, &mut word, &mut agreements);
        }
        word.agreements = self.arena.alloc_slice_copy(&agreements);
        let is_dependent = piece.element.is_some_and(|element| found.is_dependent(element));
        word.history = Some(self.arena.alloc(History { firing, is_dependent, earlier: word.history }));
        if Some(word.facts) != old {
            word.roles = self.arena.alloc(self.pair.sieve.roles(&word.facts));
            self.present.add(word.roles);
            self.stock.add(&word.facts);
        }
        self.arena.alloc(word)
    }
}

fn must_arrive(word: &Word) -> bool {
    word.facts.origin == Origin::Foreign
        || (word.facts.origin == Origin::Literal && word.facts.pos != Pos::PUNCTUATION)
}

fn carry<'s>(found: &Found<'_, 's>, block: Range<usize>, words: &mut Words<'s>, carried: &mut Carried) {
    match carried.last_mut() {
        _ if block.is_empty() => return,
        Some((last, offset)) if last.end == block.start && *offset + last.len() == words.len() => {
            last.end = block.end
        }
        _ => carried.push((block.clone(), words.len())),
    }
    words.extend(found.view.range(block).copied());
}

fn apply(
    change: &Change,
    inventory: &Inventory,
    found: &Found,
    word: &mut Word,
    agreements: &mut SmallVec<[Agreement; 4]>,
) {
    let features = &mut word.facts.features;
    match *change {
        Change::Set { feature, value } => {
            features.set(feature, value);
            agreements.retain(|agreement| agreement.feature != feature);
        }
        Change::Copy { to, element, from } => {
            let Some(other) = found.word(element) else { return };
            features.set(to, inventory.namesake(from, other.facts.features.get(from), to));
            agreements.retain(|agreement| agreement.feature != to);
        }
        Change::Agree { features: agreed, element } => {
            let Some(controller) = found.word(element).filter(|controller| controller.id != word.id) else {
                return;
            };
            for feature in agreed.iter() {
                // Agreeing with a word that itself agrees means agreeing with its controller.
                let inherited = controller.agreements.iter().find(|agreement| agreement.feature == feature);
                agreements.retain(|agreement| agreement.feature != feature);
                agreements
                    .push(inherited.copied().unwrap_or(Agreement { feature, controller: controller.id }));
            }
        }
        Change::Attach { element } => word.head = found.word(element).map(|head| head.id).or(word.head),
    }
}
