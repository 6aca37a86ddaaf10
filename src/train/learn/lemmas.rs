//! Pairs of lemmas, which carry what was seen in one form over to all the others.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::significance::Significance;
use super::{AlignedText, Learned, MAX_OPTIONS};
use crate::grammar::{Pair, Pos};
use crate::model::options::{NewRecord, OptionStatistics, SourceKey, SourceStatistics};

/// A lemma that the dictionary does not give must be clearly more than chance, and not a rare rendering.
const LEAST_SIGNIFICANCE: f32 = 1.3;
const LEAST_PROBABILITY: f32 = 0.04;
const SMOOTHING: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    weight: f32,
    is_expected: bool,
}

/// A lemma's sightings in all, and with each translation.
type Translations<'a> = (Tally, BTreeMap<&'a str, Tally>);

impl Tally {
    fn add(&mut self, weight: f32) {
        self.count += 1;
        self.weight += weight;
    }
}

pub(super) fn learn<'a>(pair: &Pair, text: &'a AlignedText, weights: &[f32]) -> Vec<Learned<'a>> {
    let mut sources: BTreeMap<(&str, Pos), Translations> = BTreeMap::new();
    let mut targets: FxHashMap<&str, Tally> = FxHashMap::default();
    for sentence in &text.sentences {
        let weight = weights[sentence.corpus];
        for (position, token) in
            sentence.source.iter().enumerate().filter(|(_, token)| token.is_listed || pair.lender().is_none())
        {
            let lemmas = || {
                sentence.links_of(position).iter().flat_map(|link| &text.word(sentence, link.target).lemmas)
            };
            // Of a word's readings, take the one that the dictionary expects, or else one of the source's kind.
            let expected =
                lemmas().find(|(lemma, _)| *lemma == token.lemma || token.translations.contains(lemma));
            // One word of several, such as a light verb, is no translation.
            let can_be_learned =
                sentence.links_of(position).len() == 1 && token.pos.is_open_class() && !token.is_negative;
            let alike = || lemmas().find(|(_, pos)| can_be_learned && *pos == token.pos);
            let Some((lemma, _)) = expected.or_else(alike) else { continue };
            let (all, translations) = sources.entry((&token.lemma, token.pos)).or_default();
            let together = translations.entry(lemma).or_default();
            together.is_expected |= expected.is_some();
            [all, together, targets.entry(lemma).or_default()]
                .into_iter()
                .for_each(|tally| tally.add(weight));
        }
    }
    let significance = Significance::among(text.sentences.len());
    let record = |((lemma, pos), (all, translations)): ((&str, Pos), Translations<'a>)| {
        let mut options: Vec<_> = translations.into_iter().collect();
        options.retain(|(target, together)| {
            let is_significant =
                significance.of(together.count, all.count, targets[target].count) >= LEAST_SIGNIFICANCE;
            together.is_expected || (is_significant && together.weight >= LEAST_PROBABILITY * all.weight)
        });
        options.sort_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight));
        let option = |(target, together): (&'a str, Tally)| {
            let forward = ((together.weight + SMOOTHING) / (all.weight + SMOOTHING)).log10();
            let backward = (together.weight / (targets[target].weight + SMOOTHING)).log10();
            (
                vec![target],
                OptionStatistics { count: together.count, forward, backward, ..Default::default() },
            )
        };
        let record = NewRecord {
            key: SourceKey::lemma(lemma, pair.inventory.pos_name(pos)),
            source: SourceStatistics { count: all.count, weight: all.weight, ..Default::default() },
            options: options.into_iter().take(MAX_OPTIONS).map(option).collect(),
        };
        (!record.options.is_empty()).then_some(Learned { record, significance: f32::INFINITY })
    };
    sources.into_iter().filter_map(record).collect()
}
