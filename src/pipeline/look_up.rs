//! Dictionary look-up in context: multiword entries, and the conditions that choose among senses.

use bumpalo::Bump;
use smallvec::{SmallVec, smallvec};

use super::lattice::{Alternative, Lattice, Rewrite};
use super::matching::{View, contexts_hold, match_at};
use super::word::{Tokens, Word};
use crate::grammar::pattern::{Element, Facts, Origin};
use crate::grammar::{Author, Entry, Pair, PhraseHead};

/// How many words before a branch a multiword entry can start.
const REACH: usize = 2;

type Senses<'s> = SmallVec<[&'s Entry; 4]>;

pub(super) fn look_up<'s>(pair: &'s Pair, lattice: &mut Lattice<'s>, finds_multiwords: bool) {
    let arena = lattice.arena;
    lattice.rewrite(
        REACH,
        |word| finds_multiwords && word.part.is_some_and(|part| part.starts_multiword),
        |view, start| {
            view.get(start)?.part.filter(|part| part.starts_multiword)?;
            let (word, end) = multiword(pair, arena, view, start)?;
            let mut alternatives =
                smallvec![Alternative { words: smallvec![&*arena.alloc(word)], weight: 0.0 }];
            if !word.is_users() {
                alternatives
                    .push(Alternative { words: view.range(start..end).copied().collect(), weight: 0.0 });
            }
            Some(Rewrite {
                replaces: start..end,
                alternatives,
                carried: SmallVec::new(),
                is_binding: word.is_users(),
                looks_inside: false,
            })
        },
    );
    let choose = |view: &View<&'s Word<'s>>, position: usize| {
        let word = *view.get(position)?;
        word.senses.iter().any(|entry| entry.when.is_some() && !entry.is_multiword()).then_some(())?;
        let holds =
            |entry: &&Entry| entry.when.as_ref().is_none_or(|when| match_at(when, view, position).is_some());
        let fitting = most_binding(word.senses.iter().copied().filter(holds).collect());
        (!fitting.is_empty())
            .then(|| &*arena.alloc(Word { senses: arena.alloc_slice_copy(&fitting), ..*word }))
    };
    for position in 0..lattice.main.len() {
        lattice.main[position] =
            choose(&View::whole(&lattice.main), position).unwrap_or(lattice.main[position]);
    }
    for branch in &mut lattice.branches {
        let (before, after) = (&lattice.main[..branch.replaces.start], &lattice.main[branch.replaces.end..]);
        for offset in 0..branch.words.len() {
            let chosen = choose(&View { before, middle: &branch.words, after }, before.len() + offset);
            branch.words[offset] = chosen.unwrap_or(branch.words[offset]);
        }
    }
    if !pair.sense_features.is_empty() {
        let branches = lattice.branches.iter_mut().flat_map(|branch| &mut branch.words);
        lattice.main.iter_mut().chain(branches).for_each(|word| show_sense(pair, arena, word));
    }
}

/// Lets rules see how a word's likeliest translation behaves, such as which case a verb governs.
fn show_sense<'s>(pair: &'s Pair, arena: &'s Bump, word: &mut &'s Word<'s>) {
    let Some(entry) = word.senses.iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)) else { return };
    let head = entry.target.head();
    let listed = head.pos.map(|pos| pair.target.lexeme(&head.lemma, pos, &entry.features).features);
    let shown = listed.unwrap_or_default().overlaid(&entry.features).only(pair.sense_features);
    if !word.facts.features.includes(&shown) {
        let facts = Facts { features: word.facts.features.overlaid(&shown), ..word.facts };
        *word = arena.alloc(Word { facts, roles: arena.alloc(pair.sieve.roles(&facts)), ..**word });
    }
}

/// The user's senses shut out the built-in ones, and then those with a condition shut out those without.
fn most_binding(mut senses: Senses) -> Senses {
    let rank = |entry: &Entry| (entry.author == Author::User, entry.when.is_some());
    let highest = senses.iter().map(|entry| rank(entry)).max();
    senses.retain(|entry| Some(rank(entry)) == highest);
    senses
}

/// The longest multiword entry at `start`, as one word, and where it ends.
pub(super) fn multiword<'s>(
    pair: &'s Pair,
    arena: &'s Bump,
    view: &View<&'s Word<'s>>,
    start: usize,
) -> Option<(Word<'s>, usize)> {
    let (first, second) = (*view.get(start)?, *view.get(start + 1)?);
    let follows =
        |key| second.opens_token == Some(key) || second.facts.form == key || second.facts.lemma == key;
    let keys = [Some(first.facts.lemma), Some(first.facts.form).filter(|&form| form != first.facts.lemma)];
    let entries = keys.into_iter().flatten().flat_map(|key| pair.dictionary.going_on(key, follows));
    let mut matches: SmallVec<[(&Entry, Extent); 4]> =
        entries.filter_map(|entry| Some((entry, extent(entry, view, start)?))).collect();
    let head = |extent: &Extent| {
        if pair.source.manifest.phrase_head == PhraseHead::Last {
            view.get(extent.end - 1).map_or(first, |last| *last)
        } else {
            first
        }
    };
    let rank = |(entry, extent): &(&Entry, Extent)| {
        (entry.author == Author::User, extent.end, entry.pos == head(extent).facts.pos)
    };
    let (best, extent) = *matches.iter().rev().max_by_key(|found| rank(found))?;
    matches.retain(|(entry, other)| {
        other.end == extent.end && (entry.pos, entry.author) == (best.pos, best.author)
    });

    let last = *view.get(extent.end - 1)?;
    let mut facts = head(&extent).facts;
    if best.pos != facts.pos {
        facts.features = Default::default();
    }
    if extent.last_is_inflected {
        facts.features =
            facts.features.overlaid(&last.facts.features.only(pair.source.phrase_final_features));
    }
    (facts.pos, facts.origin, facts.lemma) =
        (best.pos, Origin::Dictionary, pair.source.folding().key(&best.lemma));
    let senses = arena.alloc_slice_fill_iter(most_binding(matches.iter().map(|(entry, _)| *entry).collect()));
    Some((
        Word {
            facts,
            roles: arena.alloc(pair.sieve.roles(&facts)),
            senses,
            tokens: Tokens { first: first.tokens.first, last: last.tokens.last },
            id: head(&extent).id,
            ..*first
        },
        extent.end,
    ))
}

#[derive(Clone, Copy)]
struct Extent {
    end: usize,
    /// Whether the last word matched by its lemma, and not as the entry spells it.
    last_is_inflected: bool,
}

fn extent(entry: &Entry, view: &View<&Word>, start: usize) -> Option<Extent> {
    let first = view.get(start)?;
    // An inflected word of another class is not this entry: its inflection would be lost.
    if first.facts.form != entry.source_words[0] && first.facts.pos != entry.pos {
        return None;
    }
    let mut extent = Extent { end: start + 1, last_is_inflected: false };
    for &key in &entry.source_words[1..] {
        let word = view.get(extent.end).filter(|_| !extent.last_is_inflected)?;
        if word.opens_token == Some(key) {
            extent.end +=
                view.range(extent.end..view.len()).take_while(|next| next.tokens == word.tokens).count();
        } else if word.facts.form == key || word.facts.lemma == key {
            extent = Extent { end: extent.end + 1, last_is_inflected: word.facts.form != key };
        } else {
            return None;
        }
    }
    let is_protected = |word: &&Word| {
        entry.author == Author::BuiltIn && (word.facts.origin == Origin::Kept || word.is_users())
    };
    let holds = entry.when.as_ref().is_none_or(|when| {
        matches!(&when.elements[0], Element::Words { test, .. } if test.holds(&first.facts))
            && contexts_hold(when, view, &(start..extent.end), &mut Default::default())
    });
    (holds && !view.range(start..extent.end).any(is_protected)).then_some(extent)
}
