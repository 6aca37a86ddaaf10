//! Tag: weighs each token's readings in context, left to right, and keeps the close ones.

use smallvec::SmallVec;

use super::identify::Treatment;
use super::matching::{View, match_at};
use super::reading::{Part, Reading, TokenReadings};
use super::steering::Guidance;
use crate::grammar::pattern::Origin;
use crate::grammar::{Pair, Roles};

/// The most readings of one token that go into the lattice.
const MAX_KEPT: usize = 4;
/// The cost of a reading none of whose senses fits its context.
const NO_SENSE_FITS: f32 = -4.0;

#[derive(Clone, Debug)]
pub(super) struct Weighed {
    /// An index into the token's readings.
    pub reading: usize,
    pub score: f32,
    /// Indexes into the tagger's rules.
    pub rules: SmallVec<[u32; 4]>,
    /// Whether it goes on to transfer.
    pub is_kept: bool,
}

/// A token's readings, the best first. Empty for a token that is not translated.
pub(super) type Tagged = SmallVec<[Weighed; 2]>;

pub(super) fn tag(
    pair: &Pair,
    tokens: &[&TokenReadings],
    treatments: &[Treatment],
    guidance: &Guidance,
) -> Vec<Tagged> {
    // Ahead of the token being tagged, the context is each token's likeliest reading.
    let mut ahead: Vec<&Part> = Vec::with_capacity(2 * tokens.len());
    let mut ends = Vec::with_capacity(tokens.len());
    for (token, treatment) in tokens.iter().zip(treatments) {
        match treatment {
            Treatment::Translate => ahead.extend(token.readings[0].parts()),
            Treatment::Keep | Treatment::Foreign => ahead.push(&token.as_typed),
        }
        ends.push(ahead.len());
    }
    let mut decided: Vec<&Part> = Vec::with_capacity(ahead.len());
    let mut tagged = Vec::with_capacity(tokens.len());
    for ((token, treatment), end) in tokens.iter().zip(treatments).zip(ends) {
        if *treatment != Treatment::Translate {
            decided.push(&token.as_typed);
            tagged.push(Tagged::new());
            continue;
        }
        let weigh = |(index, reading): (usize, &Reading)| {
            let mut weighed =
                Weighed { reading: index, score: reading.prior, rules: SmallVec::new(), is_kept: false };
            if token.readings.len() > 1 {
                let middle: SmallVec<[_; 4]> = reading.parts().collect();
                weigh_in_context(
                    pair,
                    guidance,
                    reading,
                    &View { before: &decided, middle: &middle, after: &ahead[end..] },
                    &mut weighed,
                );
            }
            weighed
        };
        let mut weighed: Tagged = token.readings.iter().enumerate().map(weigh).collect();
        weighed.sort_by(|a, b| b.score.total_cmp(&a.score));
        keep_close(&mut weighed, token, pair.manifest.priors.margin);
        guidance.pin_reading(pair, tagged.len(), token, &mut weighed);
        decided.extend(token.readings[weighed[0].reading].parts());
        tagged.push(weighed);
    }
    tagged
}

fn weigh_in_context(
    pair: &Pair,
    guidance: &Guidance,
    reading: &Reading,
    view: &View<&Part>,
    weighed: &mut Weighed,
) {
    let host = view.before.len() + reading.clitics().len();
    for position in view.before.len()..=host {
        for index in Roles::between(view.roles_around(position, &pair.sieve.beyond)).iter(pair.tagger.len()) {
            if !weighed.rules.contains(&(index as u32))
                && match_at(&pair.tagger[index].pattern, view, position).is_some()
                && guidance.uses(&pair.tagger[index])
            {
                weighed.score += pair.tagger[index].weight;
                weighed.rules.push(index as u32);
            }
        }
    }
    let fails = |entry: &&crate::grammar::Entry| {
        entry.when.as_ref().is_some_and(|when| match_at(when, view, host).is_none())
    };
    if !reading.host.senses.is_empty() && reading.host.senses.iter().all(fails) {
        weighed.score += NO_SENSE_FITS;
    }
}

fn keep_close(weighed: &mut Tagged, token: &TokenReadings, margin: f32) {
    // Context may prefer another entry to the user's, but never leaving the word as it is.
    let is_users = |weighed: &Weighed| token.readings[weighed.reading].host.is_users();
    if token.readings[weighed[0].reading].origin() != Origin::Dictionary
        && let Some(users) = weighed.iter().position(|w| {
            is_users(w)
                && token.readings[w.reading].is_as_typed
                && w.score > weighed[0].score + NO_SENSE_FITS / 2.0
        })
    {
        weighed[users].score = weighed[0].score;
        weighed[..=users].rotate_right(1);
    }
    let (floor, only_users) = (weighed[0].score - margin, is_users(&weighed[0]));
    let mut kept: SmallVec<[&Reading; MAX_KEPT]> = SmallVec::new();
    // The best stays whatever the manifest's margin and priors are.
    let close = 1 + weighed[1..].iter().take_while(|candidate| candidate.score >= floor).count();
    for candidate in &mut weighed[..close] {
        let reading = &token.readings[candidate.reading];
        if kept.len() < MAX_KEPT
            && (!only_users || reading.host.is_users())
            && !kept.iter().any(|better| better.is_copy_of(reading))
        {
            candidate.is_kept = true;
            kept.push(reading);
        }
    }
}
