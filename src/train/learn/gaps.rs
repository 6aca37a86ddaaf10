//! Phrases with gaps (Chiang, 2007): phrase pairs from which one or two smaller pairs have been taken out.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::aligned::{AlignedSentence, AlignedText};
use crate::grammar::Pos;
use crate::model::gaps::{GAP_MARKS, MAX_SHAPE_TOKENS, Shape, shapes};
use crate::model::options::{self, NewRecord, OptionStatistics, SourceKey, SourceStatistics};
use crate::text::TokenKind;

/// Every sentence has hundreds of shapes, and those worth keeping are common, so a sample is enough.
const MAX_SENTENCES: usize = 60_000;
const MAX_TARGET_PIECES: usize = 6;
const LEAST_COUNT: usize = 3;
const LEAST_SHARE: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Piece {
    /// An index into the text's types.
    Word(u32),
    Gap(u8),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    source: SourceKey,
    target: SmallVec<[Piece; MAX_TARGET_PIECES]>,
    /// Whether its gaps do what plain phrases side by side could not.
    moves: bool,
    corpus: usize,
}

/// The table, in at most `max_bytes`, and how many phrases it has. `weights` has a weight for each corpus.
pub fn learn_gaps(text: &AlignedText, weights: &[f32], max_bytes: usize) -> (Vec<u8>, usize) {
    let running: Vec<_> = text.sentences.iter().filter(|sentence| sentence.source.len() > 3).collect();
    let sample = running.par_iter().step_by(running.len().div_ceil(MAX_SENTENCES).max(1));
    let mut seen: Vec<_> = sample.flat_map_iter(|sentence| sightings(text, sentence)).collect();
    seen.par_sort_unstable();
    let weight = |same: &[Sighting]| same.iter().map(|it| weights[it.corpus]).sum::<f32>();
    let mut target_weights: FxHashMap<&[Piece], f32> = FxHashMap::default();
    for sighting in seen.iter().filter(|it| it.moves) {
        *target_weights.entry(&sighting.target).or_default() += weights[sighting.corpus];
    }
    let mut records = Vec::new();
    for of_source in seen.chunk_by(|a, b| a.source == b.source) {
        let source = SourceStatistics {
            weight: weight(of_source),
            count: of_source.len() as u32,
            ..Default::default()
        };
        let is_kept = |same: &&[Sighting]| {
            same[0].moves && same.len() >= LEAST_COUNT && weight(same) >= LEAST_SHARE * source.weight
        };
        let option = |same: &[Sighting]| {
            let written = |piece: &Piece| match *piece {
                Piece::Word(word) => text.types[word as usize].written.as_str(),
                Piece::Gap(gap) => GAP_MARKS[usize::from(gap)],
            };
            // One more sighting of something else keeps a rare phrase from looking certain.
            let [forward, backward] = [source.weight, target_weights[&same[0].target[..]]]
                .map(|all| (weight(same) / (all + 1.0)).log10());
            let statistics = OptionStatistics {
                count: same.len() as u32,
                forward,
                backward,
                lexical_forward: forward,
                lexical_backward: backward,
                unconfirmed: 0,
            };
            (same[0].target.iter().map(written).collect::<Vec<_>>(), statistics)
        };
        let mut options: Vec<_> =
            of_source.chunk_by(|a, b| a.target == b.target).filter(is_kept).map(option).collect();
        options.sort_by(|a, b| b.1.forward.total_cmp(&a.1.forward));
        if !options.is_empty() {
            records.push(NewRecord { key: of_source[0].source, source, options });
        }
    }
    let worth = |record: &NewRecord| record.source.weight * 10_f32.powf(record.options[0].1.forward);
    records.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let bytes = options::to_binary_within(&mut records, max_bytes);
    (bytes, records.iter().map(|record| record.options.len()).sum())
}

fn sightings(text: &AlignedText, sentence: &AlignedSentence) -> Vec<Sighting> {
    let tokens = &sentence.source;
    let from = |start: usize| {
        std::array::from_fn::<_, MAX_SHAPE_TOKENS, _>(|extra| {
            sentence.translation_of(start..tokens.len().min(start + extra + 1))
        })
    };
    let translations: Vec<_> = (0..tokens.len()).map(from).collect();
    let translation = |tokens: &Range<usize>| translations[tokens.start][tokens.len() - 1].clone();
    // Names, numbers and negation must arrive, so they can only be in a gap.
    let may_own = |token: usize| {
        let token = &tokens[token];
        token.token.kind == TokenKind::Word
            && !token.is_negative
            && !matches!(token.pos, Pos::NAME | Pos::NUMBER)
    };
    let may_fill = |gap: &Range<usize>| {
        [gap.start, gap.end - 1].iter().all(|&edge| !sentence.links_of(edge).is_empty())
            && translation(gap).is_some()
    };
    let mut found = Vec::new();
    shapes(tokens.len(), may_own, may_fill, |shape| {
        found.extend(sighting(text, sentence, &shape, translation))
    });
    // The same words with longer or shorter fillings are one sighting.
    found.sort_unstable();
    found.dedup();
    found
}

fn sighting(
    text: &AlignedText,
    sentence: &AlignedSentence,
    shape: &Shape,
    translation: impl Fn(&Range<usize>) -> Option<Range<usize>>,
) -> Option<Sighting> {
    let is_lost = |token: usize| sentence.links_of(token).is_empty();
    let drops_content =
        shape.own_tokens().any(|token| is_lost(token) && sentence.source[token].pos.is_content());
    let whole = translation(&shape.whole).filter(|_| !drops_content && !shape.own_tokens().all(is_lost))?;
    let gaps: SmallVec<[_; 2]> = shape.gaps.iter().map(translation).collect::<Option<_>>()?;
    let mut target = SmallVec::new();
    for position in whole {
        let word = sentence.target[position];
        let is_plain = text.types[word as usize].is_own_script && !text.types[word as usize].is_negative;
        match gaps.iter().position(|gap| gap.contains(&position)) {
            Some(gap) if gaps[gap].start != position => {}
            _ if target.len() == MAX_TARGET_PIECES => return None,
            Some(gap) => target.push(Piece::Gap(gap as u8)),
            None if is_plain && text.types[word as usize].kind == TokenKind::Word => {
                target.push(Piece::Word(word))
            }
            None => return None,
        }
    }
    let stays = |(index, gap): (u8, &Range<usize>)| {
        (gap.start == shape.whole.start && target.first() == Some(&Piece::Gap(index)))
            || (gap.end == shape.whole.end && target.last() == Some(&Piece::Gap(index)))
    };
    let moves = !(0..).zip(&shape.gaps).any(stays);
    Some(Sighting {
        source: shape.key(|token| sentence.source[token].key),
        target,
        moves,
        corpus: sentence.corpus,
    })
}
