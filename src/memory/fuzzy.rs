//! Fuzzy matches, by the edit distance between words.
//!
//! The words that a unit shares with the segment bound its score. They are counted from the index for all units
//! at once, and distances are worked out from the highest bound down, until no unit that is left can do better.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::index::{WordId, words_of};
use super::shelf::{Shelf, exact_key};
use super::{Found, Memory};
use crate::text::{Span, Text, tokenise};

/// Below this, a match is more trouble than help.
pub(super) const LEAST_PERCENT: u8 = 50;
/// A longer segment gets exact matches only.
const MAX_WORDS: usize = 400;
/// Bounds the work in a memory of sentences that all have the same words: about 5,000 of twenty words.
const MAX_COMPARED_WORD_PAIRS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub found: Found,
    /// 100 only for an exact match.
    pub percent: u8,
    pub differences: Vec<Difference>,
}

/// A stretch of the segment, and what the unit's source has in its place. Either may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub segment: Span,
    pub stored: Span,
}

pub(super) struct Scored<'a> {
    pub shelf: &'a Shelf,
    pub place: usize,
    pub percent: u8,
}

impl Memory {
    /// Up to `count` matches of 50% or more, the best first.
    pub fn matches(&self, source: &str, count: usize) -> Vec<Match> {
        let describe = |Scored { shelf, place, percent }| Match {
            differences: differences(source, shelf.units[place].source.text()),
            found: shelf.found(place),
            percent,
        };
        self.best(source, count, LEAST_PERCENT).into_iter().map(describe).collect()
    }

    pub(super) fn best(&self, source: &str, count: usize, least_percent: u8) -> Vec<Scored<'_>> {
        let (shelves, key): (Vec<&Shelf>, _) = (self.shelves().collect(), exact_key(source));
        let words: Vec<Text> = words_of(source, self.source.folding()).map(|(_, word)| word).collect();
        let ids: Vec<Vec<Option<WordId>>> = shelves
            .iter()
            .map(|shelf| words.iter().take(MAX_WORDS).map(|word| shelf.sources.id(word)).collect())
            .collect();
        // For each bound, the shelf and place of each unit that has it.
        let mut bounded = vec![Vec::<[u32; 2]>::new(); 101];
        for (number, shelf) in (0..).zip(&shelves) {
            bounded[100].extend(shelf.exact(&key).map(|place| [number, place as u32]));
        }
        for (number, shelf) in (0..).zip(&shelves).filter(|_| (1..=MAX_WORDS).contains(&words.len())) {
            bound(shelf, &ids[number as usize], least_percent, |place, percent| {
                bounded[percent].push([number, place as u32]);
            });
        }
        let (mut best, mut compared) = (Vec::<(usize, Scored)>::new(), 0);
        let candidates =
            bounded.iter().enumerate().rev().flat_map(|(bound, it)| it.iter().map(move |it| (bound, it)));
        for (bound, candidate) in candidates {
            let ([number, place], is_full) = (candidate.map(|it| it as usize), best.len() >= count);
            let is_settled =
                is_full && best.last().is_none_or(|(_, last)| usize::from(last.percent) >= bound);
            if is_settled || compared > MAX_COMPARED_WORD_PAIRS {
                break;
            }
            let (shelf, unit) = (shelves[number], &shelves[number].units[place]);
            let stored: Vec<_> = shelf.sources.words(place).iter().copied().map(Some).collect();
            compared += ids[number].len() * stored.len();
            let percent = if bound == 100 && exact_key(unit.source.text()) == key {
                100
            } else {
                let longer = words.len().max(stored.len());
                (100 * (longer - crate::text::edit_distance(&ids[number], &stored)) / longer).min(99) as u8
            };
            let is_repeat = best.iter().map(|(_, known)| &known.shelf.units[known.place]).any(|known| {
                (known.source.text(), known.target.text()) == (unit.source.text(), unit.target.text())
            });
            if percent >= least_percent && !is_repeat {
                let is_ahead = |(own, it): &(usize, Scored)| (it.percent, number) >= (percent, *own);
                best.insert(best.partition_point(is_ahead), (number, Scored { shelf, place, percent }));
                best.truncate(count);
            }
        }
        best.into_iter().map(|(_, scored)| scored).collect()
    }
}

/// Gives each unit whose shared words could make a match, with the most that it could score.
fn bound(shelf: &Shelf, words: &[Option<WordId>], least_percent: u8, mut take: impl FnMut(usize, usize)) {
    let least_shared = (usize::from(least_percent) * words.len()).div_ceil(100);
    let mut known: Vec<WordId> = words.iter().flatten().copied().collect();
    if known.len() < least_shared {
        return;
    }
    known.sort();
    let mut shared = vec![0_u16; shelf.units.len()];
    for repeats in known.chunk_by(PartialEq::eq) {
        let texts = shelf.sources.texts(repeats[0]);
        // A unit's repeats of a word count only as far as the segment has them too.
        let (first, later) = texts.split_at(repeats.len().min(texts.len()));
        first.iter().for_each(|&text| shared[text as usize] += 1);
        later
            .iter()
            .zip(texts)
            .for_each(|(&text, &earlier)| shared[text as usize] += u16::from(text != earlier));
    }
    for (place, &shared) in shared.iter().enumerate().filter(|(_, it)| usize::from(**it) >= least_shared) {
        let percent = 100 * usize::from(shared) / words.len().max(shelf.sources.words(place).len());
        if percent >= least_percent.into() {
            take(place, percent);
        }
    }
}

/// Token by token and as written, so that a change of case, sign or number shows as well.
fn differences(segment: &str, stored: &str) -> Vec<Difference> {
    let [new, old] = [segment, stored].map(|text| tokenise(text).map(|token| token.span).collect::<Vec<_>>());
    let keys =
        |spans: &[Span], text: &str| spans.iter().map(|span| exact_key(span.of(text))).collect::<Vec<_>>();
    let extent = |spans: &[Span], tokens: std::ops::Range<usize>| {
        let end_byte = spans[..tokens.end].last().map_or(0, |span| span.end_byte);
        Span { start_byte: spans[tokens].first().map_or(end_byte, |span| span.start_byte), end_byte }
    };
    let changes = capture_diff_slices(Algorithm::Myers, &keys(&old, stored), &keys(&new, segment));
    let changes =
        changes.iter().map(|change| change.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes.map(|(_, was, is)| Difference { segment: extent(&new, is), stored: extent(&old, was) }).collect()
}
