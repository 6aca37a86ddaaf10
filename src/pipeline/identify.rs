//! Identify: which tokens are to be translated, which are already in the target language, and which are foreign.

use super::Translator;
use super::reading::{Reading, TokenReadings, Writing};
use crate::grammar::pattern::Origin;

/// The evidence that a sentence starts with, so that a word or two that could be either are translated.
const PRESUMPTION: f32 = 0.7;
/// Source text is full of shared words, so however many there are, one sure source word outweighs them.
const MOST_AGAINST: f32 = -2.6;
/// A dictionary word that is rarer than this in the target language is a sign of the source language.
const RARE_IN_TARGET: f32 = 0.6;
/// A word of a foreign list can be a source word too only if it is this short.
pub(super) const AMBIGUOUS_LETTERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Treatment {
    Translate,
    /// Already in the target language, or no word at all.
    Keep,
    Foreign,
}

/// How much likelier a token makes the source language than the target.
pub(super) fn evidence(
    readings: &[Reading],
    writing: Writing,
    frequency: Option<f32>,
    is_standard: bool,
    leans_in_target: bool,
) -> f32 {
    let typed = || readings.iter().filter(|reading| reading.is_as_typed);
    let has = |origin| typed().any(|reading| reading.origin() == origin);
    let changes = |reading: &Reading| {
        reading.host.senses.iter().all(|entry| entry.fields.target != entry.fields.source)
    };
    let is_rare = frequency.is_none_or(|frequency| frequency < RARE_IN_TARGET);
    let is_listed_in_target = typed().any(|reading| reading.is_in_target && reading.is_listed());
    let best = &readings[0];
    let is_inflected =
        best.clitics().is_empty() && best.analysis.as_ref().is_some_and(|analysis| analysis.affix_count > 0);
    match writing {
        Writing::OwnScript if typed().any(|reading| reading.host.is_users()) => f32::INFINITY,
        Writing::OwnScript if !is_standard && has(Origin::Dictionary) => 3.0,
        Writing::OwnScript if !is_standard && has(Origin::Borrowed) => 2.0,
        Writing::OwnScript if !is_standard => 0.2,
        Writing::OwnScript if leans_in_target && has(Origin::Dictionary) => 1.2,
        Writing::OwnScript
            if best.origin() == Origin::Dictionary && changes(best) && !is_listed_in_target =>
        {
            2.0
        }
        Writing::OwnScript if is_rare && best.origin() == Origin::Dictionary && changes(best) => 0.9,
        Writing::OwnScript
            if best.origin() != Origin::Standard
                && best.is_listed()
                && !is_listed_in_target
                && is_inflected =>
        {
            1.6
        }
        Writing::OwnScript if is_rare && best.origin() == Origin::Borrowed => 0.8,
        Writing::OwnScript => -0.25,
        _ => 0.0,
    }
}

/// What a Latin-script word says of itself, before its neighbours are asked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vote {
    Source,
    Foreign,
    Unsure { leans_source: bool },
}

pub(super) fn identify(tokens: &[&TokenReadings], translator: &Translator) -> Vec<Treatment> {
    let is_close_pair = translator.pair().lender().is_some() && translator.strategy().uses_dictionary();
    let count = |wanted: fn(Writing) -> bool| tokens.iter().filter(|token| wanted(token.writing)).count();
    let latin = count(|writing| matches!(writing, Writing::Latin { .. }));
    let own = count(|writing| writing == Writing::OwnScript);
    let mut treatments = vec![Treatment::Translate; tokens.len()];
    let sum = |part: fn(f32) -> f32| tokens.iter().map(|token| part(token.evidence)).sum::<f32>();
    let (for_source, against) = (sum(|evidence| evidence.max(0.0)), sum(|evidence| evidence.min(0.0)));
    let converted = if latin > 0 { identify_latin(tokens, own >= latin, &mut treatments) } else { 0 };
    let evidence = PRESUMPTION + for_source + against.max(MOST_AGAINST) + 3.0 * converted as f32;
    let is_standard = (is_close_pair && evidence < 0.0) || own + converted == 0;
    for (token, treatment) in tokens.iter().zip(&mut treatments) {
        let is_source_word =
            || token.readings.iter().any(|reading| reading.is_as_typed && reading.is_listed());
        match token.writing {
            _ if token.readings[0].host.is_users() && token.readings[0].is_as_typed => {
                *treatment = Treatment::Translate
            }
            Writing::OtherScript if !is_source_word() => *treatment = Treatment::Foreign,
            Writing::Neutral if is_standard => *treatment = Treatment::Keep,
            Writing::OwnScript if is_standard && (token.is_standard || !is_source_word()) => {
                *treatment = Treatment::Keep
            }
            _ => {}
        }
    }
    treatments
}

/// Marks the foreign words among those in Latin letters, and counts the rest.
fn identify_latin(
    tokens: &[&TokenReadings],
    is_amid_own_script: bool,
    treatments: &mut [Treatment],
) -> usize {
    let is_shouted =
        tokens.len() > 1 && tokens.iter().all(|token| !token.as_typed.lemma.contains(char::is_lowercase));
    let votes: Vec<_> = tokens.iter().map(|token| vote(token, is_amid_own_script, is_shouted)).collect();
    let sure = |vote: &Option<Vote>| match vote {
        Some(Vote::Source) => Some(1),
        Some(Vote::Foreign) => Some(-1),
        _ => None,
    };
    let mut converted = 0;
    for (index, vote) in votes.iter().enumerate() {
        let is_source = match *vote {
            None => continue,
            Some(Vote::Unsure { leans_source }) => {
                let neighbours =
                    [votes[..index].iter().rev().find_map(sure), votes[index + 1..].iter().find_map(sure)];
                let balance: i32 = neighbours.into_iter().flatten().sum();
                balance > 0 || (balance == 0 && leans_source)
            }
            Some(vote) => vote == Vote::Source,
        };
        converted += usize::from(is_source);
        treatments[index] = if is_source { Treatment::Translate } else { Treatment::Foreign };
    }
    converted
}

fn vote(token: &TokenReadings, is_amid_own_script: bool, is_shouted: bool) -> Option<Vote> {
    let Writing::Latin { foreign, is_capitalised } = token.writing else { return None };
    let (word, best) = (token.as_typed.lemma.as_str(), &token.readings[0]);
    let is_in_dictionary = best.origin() == Origin::Dictionary && best.prior > 0.0;
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    // Capitals inside a word mark an acronym or a brand, unless the dictionary knows it: some write emphatic letters so.
    let has_inner_capital = !is_shouted && word.chars().skip(1).any(char::is_uppercase);
    let is_acronym = has_inner_capital && !word.contains(char::is_lowercase);
    Some(match foreign {
        _ if best.is_listed() && best.is_as_typed => Vote::Source,
        _ if best.origin() == Origin::Foreign
            || (is_acronym && word.len() <= 5)
            || word.len() <= 2 && has_digit && is_capitalised =>
        {
            Vote::Foreign
        }
        Some(_) if is_in_dictionary && word.len() <= AMBIGUOUS_LETTERS && !is_amid_own_script => {
            Vote::Unsure { leans_source: false }
        }
        Some(_) => Vote::Foreign,
        None if is_amid_own_script
            && (is_capitalised || !(is_in_dictionary || has_digit && best.is_listed())) =>
        {
            Vote::Foreign
        }
        None if has_digit && (best.is_listed() || word.len() > 3) => Vote::Source,
        None if is_in_dictionary && word.len() > AMBIGUOUS_LETTERS => Vote::Source,
        None if has_digit || (has_inner_capital && !best.is_listed()) => Vote::Foreign,
        None => Vote::Unsure { leans_source: true },
    })
}
