//! Learning how translators' wording differs from the engine's own drafts of the same sentences.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::aligned::{AlignedSentence, AlignedText, TargetType};
use super::odds::{self, Example};
use crate::grammar::{Language, Pos};
use crate::model::clue_weights::WEIGHT_BYTES;
use crate::model::options::{self, NewRecord, OptionStatistics, SourceKey, SourceStatistics};
use crate::model::revisions::{self, weight_key};
use crate::pipeline::{DraftWord, LEAST_ODDS, clues, draft_key, open_stretches};
use crate::text::TokenKind;

const MAX_WORDING: usize = 4;
const MAX_WORDINGS: usize = 7;
const LEAST_COUNT: u32 = 3;
const LEAST_SHARE: f32 = 0.004;
/// More sightings of one stretch teach little more.
const MAX_EXAMPLES: usize = 30_000;
/// How many sightings' worth of trust the draft starts with.
const TRUST: f32 = 1.5;
/// The most of the file that the wordings take. The rest is for the clues' weights.
const WORDINGS_SHARE: f64 = 0.6;

type Text = AlignedText<DraftWord>;
/// Indexes into [`AlignedText::types`].
type Wording = SmallVec<[u32; MAX_WORDING]>;

/// Some words of a draft, and what the translator wrote for them.
struct Sighting {
    key: SourceKey,
    sentence: u32,
    stretch: Range<u8>,
    /// `None` if the same words.
    wording: Option<Wording>,
}

struct Learned<'a> {
    record: NewRecord<'a>,
    /// With how useful each is.
    weights: Vec<(f32, SourceKey, f32)>,
    usefulness: f32,
}

/// The model, in about `max_bytes`, and how many wordings it has. `weights` has a weight for each corpus.
pub fn learn_revisions(
    language: &Language,
    text: &Text,
    weights: &[f32],
    max_bytes: usize,
) -> (Vec<u8>, usize) {
    let mut sightings: Vec<_> =
        (0..text.sentences.len()).into_par_iter().flat_map_iter(|index| sightings(text, index)).collect();
    // Mixed, so that no corpus has the last word.
    sightings.par_sort_unstable_by_key(|it| {
        (it.key, it.key.variant(it.sentence as usize).mixed(it.key), it.stretch.start)
    });
    let mut learned: Vec<_> = sightings
        .par_chunk_by(|a, b| a.key == b.key)
        .filter_map(|same| learn(language, text, &same[..same.len().min(MAX_EXAMPLES)], weights))
        .collect();
    learned.sort_by(|a, b| b.usefulness.total_cmp(&a.usefulness));
    let mut records: Vec<_> = learned.iter().map(|learned| learned.record.clone()).collect();
    let table = options::to_binary_within(&mut records, (WORDINGS_SHARE * max_bytes as f64) as usize);
    let mut clue_weights: Vec<_> = learned[..records.len()].iter().flat_map(|it| &it.weights).collect();
    clue_weights.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    clue_weights.truncate(max_bytes.saturating_sub(table.len()) / WEIGHT_BYTES);
    let clue_weights: Vec<_> = clue_weights.into_iter().map(|&(_, key, weight)| (key, weight)).collect();
    let wordings = records.iter().map(|record| record.options.len() - 1).sum();
    (revisions::to_binary(&clue_weights, &table), wordings)
}

fn sightings(text: &Text, index: usize) -> impl Iterator<Item = Sighting> {
    let sentence = &text.sentences[index];
    open_stretches(&sentence.source).filter_map(move |stretch| {
        let (draft, wording) = (&sentence.source[stretch.clone()], wording(text, sentence, stretch.clone())?);
        let keys: SmallVec<[_; MAX_WORDING]> =
            wording.iter().map(|&word| text.types[word as usize].key).collect();
        let is_kept = keys.iter().copied().eq(draft.iter().map(|word| word.key));
        // A change that leaves an edge alone is a shorter stretch's.
        let is_shorter = draft.len() > 1
            && (keys.first() == Some(&draft[0].key) || keys.last() == Some(&draft[draft.len() - 1].key));
        (is_kept || !is_shorter).then(|| Sighting {
            key: draft_key(draft),
            sentence: index as u32,
            stretch: stretch.start as u8..stretch.end as u8,
            wording: (!is_kept).then_some(wording),
        })
    })
}

/// The words that a stretch is linked to, with the unlinked function word that follows them, if there is one.
fn wording(text: &Text, sentence: &AlignedSentence<DraftWord>, stretch: Range<usize>) -> Option<Wording> {
    let is_lost = |position: usize| sentence.links_of(position).is_empty();
    let draft = &sentence.source;
    if stretch.clone().any(|position| is_lost(position) && draft[position].pos.is_content()) {
        return None;
    } else if stretch.clone().all(is_lost) {
        // A word is seen to be dropped only where its neighbours' translations meet.
        let last_before = sentence.links_of(stretch.start.wrapping_sub(1)).last()?.target;
        let first_after = sentence.links_of(stretch.end).first()?.target;
        return (last_before + 1 == first_after).then(Wording::new);
    }
    let mut target = sentence.translation_of(stretch.clone())?;
    let is_added =
        sentence.target.get(target.end).is_some_and(|&word| text.types[word as usize].is_function_word())
            && !sentence.is_linked_target(target.end);
    target.end += usize::from(is_added);
    (target.len() <= MAX_WORDING).then(|| sentence.target[target].into())
}

fn learn<'a>(
    language: &Language,
    text: &'a Text,
    sightings: &[Sighting],
    weights: &[f32],
) -> Option<Learned<'a>> {
    (sightings.len() >= LEAST_COUNT as usize).then_some(())?;
    let sentence = |sighting: &Sighting| &text.sentences[sighting.sentence as usize];
    let stretch = |sighting: &Sighting| sighting.stretch.start.into()..sighting.stretch.end.into();
    let mut tallies: FxHashMap<Option<&Wording>, (u32, f32)> = FxHashMap::default();
    for sighting in sightings {
        let tally = tallies.entry(sighting.wording.as_ref()).or_default();
        *tally = (tally.0 + 1, tally.1 + weights[sentence(sighting).corpus]);
    }
    let (kept_count, kept_weight) = tallies.remove(&None).unwrap_or_default();
    let all = tallies.values().map(|tally| tally.1).sum::<f32>() + kept_weight + TRUST;
    tallies.retain(|_, &mut (count, weight)| count >= LEAST_COUNT && weight >= LEAST_SHARE * all);
    (!tallies.is_empty()).then_some(())?;

    let draft = &sentence(&sightings[0]).source[stretch(&sightings[0])];
    let own: Vec<_> =
        draft.iter().map(|word| TargetType::new(&word.text, TokenKind::Word, language)).collect();
    let types =
        |wording: &Wording| wording.iter().map(|&word| &text.types[word as usize]).collect::<Vec<_>>();
    let mut wordings: Vec<_> =
        tallies.into_iter().filter_map(|(wording, tally)| Some((wording?, tally))).collect();
    wordings.retain(|(wording, _)| is_faithful(&own, &types(wording)));
    wordings.sort_by(|a, b| b.1.1.total_cmp(&a.1.1).then(a.0.cmp(b.0)));
    wordings.truncate(MAX_WORDINGS);

    let kept = (kept_count, kept_weight + TRUST);
    let tallies: Vec<_> = [kept].into_iter().chain(wordings.iter().map(|(_, tally)| *tally)).collect();
    let option_of = |sighting: &Sighting| match &sighting.wording {
        None => Some(0),
        Some(wording) => wordings.iter().position(|(known, _)| *known == wording).map(|index| index + 1),
    };
    let seen: Vec<_> = sightings
        .iter()
        .filter_map(|it| {
            Some((option_of(it)?, clues(&sentence(it).source, stretch(it)), weights[sentence(it).corpus]))
        })
        .collect();
    let examples: Vec<_> = seen
        .iter()
        .map(|(option, clues, weight)| Example { clues, option: *option, weight: *weight })
        .collect();
    let odds =
        odds::learn(&examples, &tallies.iter().map(|tally| (tally.1 / kept.1).log10()).collect::<Vec<_>>());

    let useful: Vec<_> =
        (0..tallies.len()).filter(|&option| option == 0 || odds.highest[option] > LEAST_ODDS / 2.0).collect();
    let option = |&option: &usize| {
        let words = option.checked_sub(1).map(|index| types(wordings[index].0));
        let unconfirmed = words.as_ref().is_some_and(|words| changes_agreement(&own, words)).into();
        let (count, forward) = (tallies[option].0, (tallies[option].1 / all).log10());
        let words = words.into_iter().flatten().map(|word| word.written.as_str()).collect();
        (words, OptionStatistics { count, forward, unconfirmed, ..Default::default() })
    };
    let key = sightings[0].key;
    let weight = |it: &odds::ClueWeight| {
        let number = useful.iter().position(|&option| option == it.option)?;
        Some((it.usefulness, weight_key(key, number, it.clue), it.weight))
    };
    let count = sightings.len() as u32;
    (useful.len() > 1).then(|| Learned {
        record: NewRecord {
            key,
            source: SourceStatistics { count, weight: all.min(count as f32), ..Default::default() },
            options: useful.iter().map(option).collect(),
        },
        weights: odds.weights.iter().filter_map(weight).collect(),
        usefulness: useful[1..].iter().map(|&option| tallies[option].1).sum(),
    })
}

/// A wording holds words only, and never drops or adds a negation, a number, a pronoun or all the content.
fn is_faithful(draft: &[TargetType], wording: &[&TargetType]) -> bool {
    let keeps =
        |has: &dyn Fn(&TargetType) -> bool| draft.iter().any(has) == wording.iter().any(|word| has(word));
    wording.iter().all(|word| word.kind == TokenKind::Word && word.is_own_script)
        && keeps(&|word| word.is_negative)
        && keeps(&|word| word.is_function_word() && word.likeliest_pos() == Some(Pos::PRONOUN))
        && keeps(&|word| !word.is_function_word())
        && draft
            .iter()
            .chain(wording.iter().copied())
            .filter(|word| word.is_numeral())
            .all(|numeral| keeps(&|word| word.key == numeral.key))
}

/// Whether a word that inflects has no counterpart that could stand where it does.
fn changes_agreement(draft: &[TargetType], wording: &[&TargetType]) -> bool {
    let fits = |old: &TargetType, new: &TargetType| {
        old.readings.iter().any(|old| {
            new.readings.iter().any(|new| old.pos == new.pos && old.features.agrees_with(&new.features))
        })
    };
    let clashes = |old: &TargetType| {
        let mut alike = wording
            .iter()
            .filter(|new| new.likeliest_pos().is_some() && new.likeliest_pos() == old.likeliest_pos())
            .peekable();
        alike.peek().is_some() && !wording.iter().any(|new| fits(old, new))
    };
    draft.iter().any(clashes)
}
