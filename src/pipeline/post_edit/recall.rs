//! Offers the search the wordings that were confirmed for each content word, to be inflected like any other.

use smallvec::SmallVec;

use super::drafted::term_key;
use super::forecast::Precedent;
use super::temper::Temper;
use super::wording::is_same_wording;
use crate::grammar::Phrase;
use crate::grammar::pattern::{Facts, Origin};
use crate::pipeline::lattice::Lattice;
use crate::pipeline::word::Word;
use crate::pipeline::{Component, Scores, Translator};

const WORDINGS: usize = 3;
/// What a wording earns, beside its advantage, for being forecast to beat the engine's and for being a correction.
const FOR_WINNING: f32 = 0.05;
const FOR_CORRECTION: f32 = 0.4;
/// The advantage that a wording needs, if the translator has no constancy.
const LEAST_ADVANTAGE: f32 = 0.1;
/// With this share of the sightings, the engine's own wording is safe from revisions.
const SETTLED_SHARE: f32 = 0.6;
/// The language model has never seen most names, which says little against one that was confirmed.
const UNSEEN: f32 = 0.22;

pub fn add_confirmed<'s>(translator: &'s Translator, lattice: &mut Lattice<'s>) {
    let Some(lessons) = translator.lessons_in_use() else { return };
    let (arena, temper) = (lattice.arena, Temper::of(translator.pair()));
    let least_advantage = LEAST_ADVANTAGE * (1.0 - lessons.habits.constancy(temper));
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
        let variant = |Precedent { phrase, share, advantage, correction, .. }: Precedent<'s>| {
            let is_unseen = !phrase.words.iter().all(|word| translator.is_attested(&word.lemma));
            let earned = match advantage {
                None => 0.0,
                Some(advantage) if advantage <= least_advantage => return None,
                Some(advantage) => {
                    FOR_WINNING + advantage + FOR_CORRECTION * correction + UNSEEN * f32::from(is_unseen)
                }
            };
            let is_pinned = advantage.is_some() || share >= SETTLED_SHARE;
            let confirmed =
                Word { facts: Facts { origin: Origin::Confirmed, ..word.facts }, is_pinned, ..*word };
            let is_itself = word.senses.is_empty()
                && part.transliterations.is_empty()
                && matches!(&phrase.words[..], [only] if only.lemma == part.lemma);
            let confirmed = match word.senses.iter().find(|it| is_same_wording(&it.target, phrase)) {
                Some(&entry) => Word { senses: arena.alloc([entry]), ..confirmed },
                None if is_itself => confirmed,
                None => Word { given: Some(phrase), ..confirmed },
            };
            Some((&*arena.alloc(confirmed), earned + temper.for_share * share))
                .filter(|&(_, earned)| earned > 0.0)
        };
        let allowed = lessons.precedents(key, temper).into_iter().filter(|it| !is_banned(it.phrase));
        let mut variants: SmallVec<[_; WORDINGS]> = allowed.filter_map(variant).take(WORDINGS).collect();
        variants.sort_by(|a, b| b.1.total_cmp(&a.1));
        variants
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
