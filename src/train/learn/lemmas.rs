//! Pairs of lemmas, which carry what was seen in one form over to all the others.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::aligned::{AlignedSentence, TargetType};
use super::significance::Significance;
use super::{AlignedText, Learned, MAX_OPTIONS};
use crate::grammar::{Pair, Pos};
use crate::model::options::{NewRecord, OptionStatistics, SourceKey, SourceStatistics};

/// A lemma that the dictionary does not give must be clearly more than chance, and not a rare rendering.
const LEAST_SIGNIFICANCE: f32 = 1.3;
const LEAST_PROBABILITY: f32 = 0.04;
const SMOOTHING: f32 = 0.5;

/// A lemma, after any word that stands before it as written.
type Translation<'a> = SmallVec<[&'a str; 2]>;

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    weight: f32,
    is_expected: bool,
}

/// A lemma's sightings in all, and with each translation.
type Translations<'a> = (Tally, BTreeMap<Translation<'a>, Tally>);

impl Tally {
    fn add(&mut self, weight: f32) {
        self.count += 1;
        self.weight += weight;
    }
}

pub(super) fn learn<'a>(pair: &Pair, text: &'a AlignedText, weights: &[f32]) -> Vec<Learned<'a>> {
    let reader = Reader::new(pair, text);
    let mut sources: BTreeMap<(&str, Pos), Translations> = BTreeMap::new();
    let mut targets: FxHashMap<Translation, Tally> = FxHashMap::default();
    for sentence in &text.sentences {
        let weight = weights[sentence.corpus];
        for (position, token) in
            sentence.source.iter().enumerate().filter(|(_, token)| token.is_listed || pair.lender().is_none())
        {
            let expected = reader.expected(sentence, position);
            let is_expected = expected.is_some();
            let Some(translation) = expected.or_else(|| reader.other(sentence, position)) else { continue };
            let (all, translations) = sources.entry((&token.lemma, token.pos)).or_default();
            let together = translations.entry(translation.clone()).or_default();
            together.is_expected |= is_expected;
            [all, together, targets.entry(translation).or_default()]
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
        let option = |(target, together): (Translation<'a>, Tally)| {
            let forward = ((together.weight + SMOOTHING) / (all.weight + SMOOTHING)).log10();
            let backward = (together.weight / (targets[&target].weight + SMOOTHING)).log10();
            (
                target.to_vec(),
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

/// Reads a token's translation off its links.
struct Reader<'a, 'p> {
    pair: &'p Pair,
    text: &'a AlignedText,
    /// The verbs that the dictionary often puts after another word, as "do" in "use do".
    light_verbs: FxHashSet<&'p str>,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn new(pair: &'p Pair, text: &'a AlignedText) -> Self {
        const LEAST_USES: usize = 20;
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for entry in pair.dictionary.entries().filter(|entry| entry.pos == Pos::VERB) {
            if let [_, head] = &entry.target.words[..]
                && std::ptr::eq(head, entry.target.head())
            {
                *uses.entry(&head.lemma).or_default() += 1;
            }
        }
        let light_verbs =
            uses.into_iter().filter(|(_, uses)| *uses >= LEAST_USES).map(|(verb, _)| verb).collect();
        Self { pair, text, light_verbs }
    }

    fn word(&self, sentence: &AlignedSentence, position: usize) -> Option<&'a TargetType> {
        sentence.target.get(position).map(|&word| &self.text.types[word as usize])
    }

    /// The translation that the dictionary gives, if it is there.
    fn expected(&self, sentence: &AlignedSentence, position: usize) -> Option<Translation<'a>> {
        let token = &sentence.source[position];
        let lemma_at = |target: usize, lemma: &str| {
            let word = self.word(sentence, target)?;
            let listed = word.readings.iter().map(|reading| &reading.lemma);
            let guessed = word.guesses.iter().map(|(lemma, _)| lemma);
            listed.chain(guessed).chain([&word.written]).find(|own| *own == lemma).map(|own| own.as_str())
        };
        let linked = || sentence.links_of(position).iter().map(|link| usize::from(link.target));
        let entries = || self.pair.dictionary.senses(&token.lemma, token.pos);
        let of_two =
            entries().filter_map(|entry| entry.target.words.last_chunk()).find_map(|[before, last]| {
                let at = |target: usize| {
                    let first = self.word(sentence, target).filter(|word| word.written == before.lemma)?;
                    Some(smallvec![first.written.as_str(), lemma_at(target + 1, &last.lemma)?])
                };
                linked().find_map(at)
            });
        of_two.or_else(|| {
            // The last word of several says too little by itself.
            let is_whole = |lemma: &str| {
                !self.light_verbs.contains(lemma)
                    || entries().any(|entry| matches!(&entry.target.words[..], [word] if word.lemma == lemma))
            };
            let lemmas = || token.translations.iter().chain([&token.lemma]).filter(|lemma| is_whole(lemma));
            linked()
                .find_map(|target| lemmas().find_map(|lemma| lemma_at(target, lemma)))
                .map(|it| smallvec![it])
        })
    }

    /// A word of the source's kind, or one that can stand for it.
    fn other(&self, sentence: &AlignedSentence, position: usize) -> Option<Translation<'a>> {
        let (token, links) = (&sentence.source[position], sentence.links_of(position));
        let is_close_pair = self.pair.lender().is_some();
        (!token.is_negative && (token.pos.is_open_class() || (token.pos == Pos::NAME && !is_close_pair)))
            .then_some(())?;
        let start = usize::from(links.first()?.target);
        let first = self.word(sentence, start).filter(|word| word.is_own_script && !word.is_negative)?;
        let listed = |word: &'a TargetType| {
            let is_alike = |pos: Pos| pos == token.pos || (token.pos == Pos::NAME && pos == Pos::NOUN);
            word.readings.iter().find(|reading| is_alike(reading.pos)).map(|reading| reading.lemma.as_str())
        };
        if is_close_pair {
            return listed(first).filter(|_| links.len() == 1).map(|lemma| smallvec![lemma]);
        }
        let next = self.word(sentence, start + 1);
        if token.pos == Pos::VERB {
            let light = next
                .into_iter()
                .flat_map(|word| &word.readings)
                .find(|it| self.light_verbs.contains(it.lemma.as_str()));
            return match (listed(first), light) {
                (Some(lemma), _) => {
                    (links.len() == 1 || !self.light_verbs.contains(lemma)).then(|| smallvec![lemma])
                }
                (None, Some(light)) if !first.is_function_word() => {
                    Some(smallvec![first.written.as_str(), light.lemma.as_str()])
                }
                _ => None,
            };
        }
        let inflects = matches!(token.pos, Pos::NOUN | Pos::NAME);
        let lemma = |word: &'a TargetType| {
            let guessed =
                || word.guesses.iter().find(|(_, pos)| inflects && matches!(*pos, Pos::NOUN | Pos::NAME));
            let may_stand = word.readings.is_empty() || (token.pos != Pos::NOUN && !word.is_function_word());
            listed(word)
                .or_else(|| Some(&guessed()?.0))
                .or((may_stand && word.is_own_script).then_some(word.written.as_str()))
        };
        // A word that stands for a neighbour too, whether linked to it or not, says more than this one.
        let is_lost = |at: usize| {
            sentence.source.get(at).is_some_and(|it| it.pos.is_content()) && sentence.links_of(at).is_empty()
        };
        (!is_lost(position.wrapping_sub(1)) && !is_lost(position + 1)).then_some(())?;
        match (sentence.translation_of(position..position + 1)?.len(), next) {
            (1, _) => Some(smallvec![lemma(first)?]),
            (2, Some(next)) if !first.is_function_word() && !next.is_function_word() => {
                Some(smallvec![first.written.as_str(), lemma(next)?])
            }
            _ => None,
        }
    }
}
