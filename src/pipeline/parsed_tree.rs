//! Laying the parser's tree over the lattice, and keeping it whole where several words are one entry.

use std::ops::Range;

use super::lattice::Lattice;
use super::look_up::multiword;
use super::matching::View;
use super::parse::Parser;
use super::word::{Word, WordId};
use crate::grammar::{Feature, Pair, Pos};
use crate::model::syntax::ParsedWord;

/// Gives each word its head and relation. The lattice has one word a token, and no branches yet.
pub(super) fn attach(parser: &Parser, parse: &[ParsedWord], lattice: &mut Lattice) {
    for (word, parsed) in lattice.main.iter_mut().zip(parse) {
        let mut attached = Word { head: parsed.head.map(|head| WordId(head as u32)), ..**word };
        attached.facts.features = attached.facts.features.overlaid(parser.relation_features(parsed.relation));
        *word = lattice.arena.alloc(attached);
    }
}

/// Tells each word which side of its head it is on.
pub(super) fn mark_sides(parser: &Parser, lattice: &mut Lattice) {
    let Some((side, [left, right])) = parser.side else { return };
    for position in 0..lattice.main.len() {
        let mut word = *lattice.main[position];
        if let Some(head) = lattice.main.iter().position(|other| Some(other.id) == word.head) {
            word.facts.features.set(side, if position < head { left } else { right });
            lattice.main[position] = lattice.arena.alloc(word);
        }
    }
}

/// Makes one word of each multiword entry. A tree has no room for alternatives, so an entry that fits it is taken.
pub(super) fn merge_multiwords<'s>(pair: &'s Pair, parser: &Parser, lattice: &mut Lattice<'s>) {
    let Some(relation) = parser.relation else { return };
    let merger = Merger { pair, relation, arena: lattice.arena };
    let mut start = 0;
    while let Some(first) = lattice.main.get(start) {
        if first.part.is_some_and(|part| part.starts_multiword) {
            let mut orders = merger.particles(&lattice.main, start).map(|particle| {
                let mut words = lattice.main.clone();
                words[start + 1..=particle].rotate_right(1);
                words
            });
            let merged = merger
                .merge(&lattice.main, start)
                .or_else(|| orders.find_map(|words| merger.merge(&words, start)));
            drop(orders);
            if let Some(words) = merged {
                lattice.main = words;
            }
        }
        start += 1;
    }
}

struct Merger<'s> {
    pair: &'s Pair,
    relation: Feature,
    arena: &'s bumpalo::Bump,
}

impl<'s> Merger<'s> {
    fn pos(&self, word: &Word) -> &'s str {
        self.pair.inventory.pos_name(word.facts.pos)
    }

    fn relation(&self, word: &Word) -> &'s str {
        self.pair.inventory.value_name(self.relation, word.facts.features.get(self.relation))
    }

    /// The words that may be the particle of the verb at `start`, standing apart from it.
    fn particles(&self, words: &[&'s Word<'s>], start: usize) -> impl Iterator<Item = usize> {
        (start + 2..words.len()).filter(move |&position| {
            let word = words[position];
            word.head == Some(words[start].id)
                && self.pos(words[start]) == "VERB"
                && matches!(self.relation(word), "compound:prt" | "advmod")
                && words.iter().all(|other| other.head != Some(word.id))
        })
    }

    /// The sentence with the longest entry at `start` as one word.
    fn merge(&self, words: &[&'s Word<'s>], start: usize) -> Option<Vec<&'s Word<'s>>> {
        let (entry, end) = multiword(self.pair, self.arena, &View::whole(words), start)?;
        let parts = &words[start..end];
        let is_part = |id: Option<WordId>| parts.iter().any(|part| Some(part.id) == id);
        let top = self.top(words, start..end, &entry)?;
        let mut merged = Word { id: top.id, head: top.head, ..entry };
        merged.tokens = parts.iter().fold(merged.tokens, |tokens, part| tokens.union(part.tokens));
        let is_nominal = |word: &Word| matches!(self.pos(word), "NOUN" | "PROPN");
        if top.facts.pos == entry.facts.pos || (is_nominal(top) && is_nominal(&entry)) {
            merged.facts.features = top.facts.features;
        }
        let top_relation = top.facts.features.get(self.relation);
        merged.facts.features.set(self.relation, top_relation);

        // In "in front of the house" the house hangs from the front. It rises, and the entry hangs from it.
        let last = parts[parts.len() - 1];
        let marks = matches!(self.relation(last), "case" | "mark");
        let marked =
            words[end..].iter().find(|word| marks && Some(word.id) == last.head && is_part(word.head));
        let risen = marked.zip(self.relation_of_function_word(&entry, last)).map(|(marked, relation)| {
            merged.head = Some(marked.id);
            merged.facts.features.set(
                self.relation,
                self.pair.inventory.find_value(self.relation, relation).unwrap_or_default(),
            );
            marked.id
        });
        let mended = |&word: &&'s Word<'s>| {
            if Some(word.id) == risen {
                let mut word = Word { head: top.head, ..*word };
                word.facts.features.set(self.relation, top_relation);
                &*self.arena.alloc(word)
            } else if is_part(word.head) {
                self.arena.alloc(Word { head: risen.or(Some(top.id)), ..*word })
            } else {
                word
            }
        };
        let (before, after) = (words[..start].iter().map(mended), words[end..].iter().map(mended));
        Some(before.chain([&*self.arena.alloc(merged)]).chain(after).collect())
    }

    fn relation_of_function_word(&self, entry: &Word, last: &Word) -> Option<&'s str> {
        match self.pos(entry) {
            "ADP" | "SCONJ" => Some(self.relation(last)),
            "DET" => Some("det"),
            "NUM" => Some("nummod"),
            _ => None,
        }
    }

    /// The syntactic head of some words. `None` if the tree shows that they only happen to stand together.
    fn top(&self, words: &[&'s Word<'s>], parts: Range<usize>, entry: &Word) -> Option<&'s Word<'s>> {
        let parts = &words[parts];
        let head = |word: &&'s Word<'s>| words.iter().copied().find(|other| Some(other.id) == word.head);
        let depth = |word: &&'s Word<'s>| std::iter::successors(Some(*word), head).take(words.len()).count();
        let top = parts.iter().copied().min_by_key(depth)?;
        let strays = |part: &&Word| {
            part.head != top.head
                && parts.iter().all(|other| Some(other.id) != part.head)
                && matches!(self.pos(part), "NOUN" | "VERB")
        };
        let lacks_verb =
            self.pos(entry) == "VERB" && parts.iter().all(|part| !matches!(self.pos(part), "VERB" | "AUX"));
        let is_sure = entry.is_users() || entry.facts.pos == Pos::NAME;
        (is_sure || !(lacks_verb || parts.iter().any(strays))).then_some(top)
    }
}
