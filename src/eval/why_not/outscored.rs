//! What the search had before it, and passed over.

use super::missing_entries::entry;
use super::{Cause, Comparison, Fix, Loss, hull, overlap, rules_to_edit};
use crate::grammar::{EntryFields, Pair};
use crate::pipeline::Trace;
use crate::pipeline::steering::{Pin, Pinned};
use crate::pipeline::trace::TargetWord;

/// The most features that are named.
const FEATURES: usize = 3;
/// A feature that makes less difference than this is not named.
const NEGLIGIBLE: f32 = 0.05;

/// Why `best` beat `near`, which has more of the wanted words.
pub(super) fn loss(pair: &Pair, trace: &Trace, near: &Comparison, best: &Comparison) -> Loss {
    let (winner, loser) = (best.candidate, near.candidate);
    let differences = winner.features.iter().zip(&loser.features);
    let mut features: Vec<_> =
        differences.map(|(won, lost)| (won.name, (won.value - lost.value) * won.weight)).collect();
    features.retain(|(_, lead)| *lead > NEGLIGIBLE);
    features.sort_by(|a, b| b.1.total_cmp(&a.1));
    features.truncate(FEATURES);

    let is_new = |new: &&TargetWord| {
        winner.words.iter().all(|old| (&old.form, &old.tokens) != (&new.form, &new.tokens))
    };
    let gained: Vec<_> = loser.words.iter().filter(is_new).filter(|word| !near.is_surplus(word)).collect();
    let unwanted = || winner.words.iter().filter(|word| best.is_surplus(word));
    let mut fixes = Vec::new();
    for word in &gained {
        let rivals = || winner.words.iter().filter(|rival| overlap(&rival.tokens, &word.tokens));
        let pin = |to| Fix::Pin(Pin { word: trace.word_ref(word.tokens.start), to });
        let sense = |word: &TargetWord| word.entry.as_ref().map(|entry| entry.fields.clone());
        if let Some(own) = sense(word).filter(|own| rivals().all(|rival| sense(rival).as_ref() != Some(own)))
        {
            fixes.push(Fix::Enter(own.clone()));
            fixes.extend((word.tokens.len() == 1).then(|| pin(Pinned::Sense(own))));
        } else if word.tokens.len() == 1 && word.learned.as_ref().is_some_and(|it| it.pos.is_empty()) {
            fixes.push(Fix::Enter(entry(pair, trace, &word.tokens, word.form.split(' ').collect())));
        } else if let Some(learned) = &word.learned {
            let pos = if learned.pos.is_empty() { "X" } else { &learned.pos };
            fixes.push(Fix::Enter(EntryFields::from_cells([
                &learned.source,
                &learned.target,
                pos,
                "",
                "",
                "",
                "",
            ])));
        } else if let Some(reading) =
            word.reading.filter(|_| rivals().all(|rival| rival.reading != word.reading))
        {
            let readings = &trace.tokens[word.tokens.start].readings;
            fixes.extend(
                readings.get(reading).filter(|_| readings.len() > 1).map(|it| pin(Pinned::reading(it))),
            );
        }
    }
    fixes.extend(unwanted().filter_map(|word| word.learned.clone()).map(Fix::Ban));
    if fixes.is_empty() {
        // The same entries won, so it may be a rule's alternatives that decided.
        let rules = gained.iter().copied().chain(unwanted()).flat_map(|word| &word.rules);
        fixes = rules_to_edit(pair, rules, |rule| rule.outputs.len() > 1);
    }
    let is_wanted =
        |before: &str| best.missing.iter().any(|odd| before.split(' ').any(|word| word == odd.text));
    if let Some(correction) = winner.corrections.iter().find(|it| is_wanted(&it.before)) {
        let changed: Vec<_> = winner
            .words
            .iter()
            .filter(|word| correction.after.contains(word.span.of(&winner.text)))
            .collect();
        let fixes =
            changed.iter().filter_map(|word| Some(Fix::Enter(word.entry.as_ref()?.fields.clone()))).collect();
        let tokens = changed.iter().map(|word| word.tokens.clone()).reduce(hull).unwrap_or_default();
        return Loss::new(
            trace,
            tokens,
            &correction.before,
            Cause::Corrected { after: correction.after.clone() },
            fixes,
        );
    }
    let tokens = gained.iter().copied().chain(unwanted()).map(|word| word.tokens.clone()).reduce(hull);
    let wanted = gained.iter().map(|word| word.form.as_str()).collect::<Vec<_>>().join(" ");
    let cause = Cause::Outscored { margin: winner.total - loser.total, features };
    Loss::new(trace, tokens.unwrap_or_default(), &wanted, cause, fixes)
}
