//! Offers the search the wordings that were confirmed for each content word, to be inflected like any other.

use smallvec::SmallVec;

use super::drafted::term_key;
use super::lessons::Lessons;
use super::wording::is_same_wording;
use crate::grammar::Phrase;
use crate::grammar::pattern::{Facts, Origin};
use crate::model::options::SourceKey;
use crate::pipeline::lattice::Lattice;
use crate::pipeline::word::Word;
use crate::pipeline::{Component, Scores, Translator};

const SIGHTINGS: usize = 12;
const WORDINGS: usize = 3;
/// What an old sighting is worth beside a fresh one.
const STALE: f32 = 0.15;
/// Each later sighting of the same word leaves an earlier one this much of its weight.
const SUPERSEDED: f32 = 0.8;
/// How many sightings the engine's own opinion is worth.
const DOUBT: f32 = 0.7;
const DOUBT_OF_UNKNOWN: f32 = 0.3;
/// A guess at a wording counts for its probability to this power.
const SCEPTICISM: f32 = 1.0;
/// How far a sighting whose wording was not found counts against the rest.
const UNFOUND: f32 = 0.5;
/// A wording that the dictionary lacks may be a slip of the alignment, and starts this far behind.
const UNLISTED: f32 = 0.25;
/// The language model has never seen most names, which says little against one that was confirmed.
const UNSEEN: f32 = 0.3;
const LEMMA_GAIN: f32 = 10.0;

pub fn add_confirmed<'s>(translator: &'s Translator, lattice: &mut Lattice<'s>) {
    let Some(lessons) = translator.lessons_in_use() else { return };
    let arena = lattice.arena;
    let variants = |word: &'s Word<'s>| -> SmallVec<[(&'s Word<'s>, f32); WORDINGS]> {
        let pair = translator.pair();
        let is_open = !word.is_users() && word.facts.origin != Origin::Kept;
        let Some((key, part)) = term_key(pair, word).zip(word.part).filter(|_| is_open) else {
            return SmallVec::new();
        };
        let is_banned = |phrase: &Phrase| {
            let source = word.senses.first().map_or(&part.lemma, |entry| &entry.lemma);
            let mut bans = pair.dictionary.bans_on(pair.source.folding().key(source));
            bans.any(|banned| banned == pair.target.folding().key(&phrase.text()))
        };
        let variant = |(phrase, share): (&'s Phrase, f32)| {
            let confirmed = Word { facts: Facts { origin: Origin::Confirmed, ..word.facts }, ..*word };
            let is_itself = word.senses.is_empty()
                && part.transliterations.is_empty()
                && matches!(&phrase.words[..], [only] if only.lemma == part.lemma);
            let is_unseen = !phrase.words.iter().all(|word| translator.is_attested(&word.lemma));
            let share = share * (1.0 + UNSEEN * f32::from(is_unseen));
            let (confirmed, share) = match word.senses.iter().find(|it| is_same_wording(&it.target, phrase)) {
                Some(&entry) => (Word { senses: arena.alloc([entry]), ..confirmed }, share),
                None if is_itself => (confirmed, share),
                None => (Word { given: Some(phrase), ..confirmed }, share - UNLISTED),
            };
            (&*arena.alloc(confirmed), share * LEMMA_GAIN / 10.0)
        };
        let allowed = shares(lessons, key, if word.senses.is_empty() { DOUBT_OF_UNKNOWN } else { DOUBT })
            .into_iter()
            .filter(|(phrase, _)| !is_banned(phrase));
        allowed.take(WORDINGS).map(variant).filter(|&(_, share)| share > 0.0).collect()
    };
    // Another order of the same words must not lose for want of their wordings.
    for index in 0..lattice.branches.len() {
        let mut branch = lattice.branches[index].clone();
        for word in &mut branch.words {
            if let Some(&(best, share)) = variants(word).first() {
                *word = best;
                branch.scores[Component::Confirmed] += share;
            }
        }
        if branch.scores[Component::Confirmed] > 0.0 {
            lattice.branches.push(branch);
        }
    }
    for place in 0..lattice.main.len() {
        for (word, share) in variants(lattice.main[place]) {
            lattice.add_branch(place..place + 1, [word], Scores::only(Component::Confirmed, share));
        }
    }
}

/// How likely the translator is to use each wording again, the likeliest first.
fn shares(lessons: &Lessons, key: SourceKey, doubt: f32) -> SmallVec<[(&Phrase, f32); 8]> {
    let (mut shares, mut total, mut standing) = (SmallVec::<[(&Phrase, f32); 8]>::new(), doubt, 1.0);
    for sighting in lessons.of_term(key).take(SIGHTINGS) {
        let weight = standing * sighting.lesson.weight * sighting.freshness(STALE);
        let found = sighting.seen.iter().map(|wording| wording.probability).sum::<f32>().min(1.0);
        total += weight * (found + UNFOUND * (1.0 - found));
        // A correction supersedes as much as the several fresh translations that it is worth.
        standing *= SUPERSEDED.powf(found * sighting.lesson.weight);
        for wording in sighting.seen {
            let weight = weight * wording.probability.powf(SCEPTICISM);
            match shares.iter_mut().find(|(known, _)| is_same_wording(known, &wording.phrase)) {
                Some((_, share)) => *share += weight,
                None => shares.push((&wording.phrase, weight)),
            }
        }
    }
    shares.iter_mut().for_each(|(_, share)| *share /= total);
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}
