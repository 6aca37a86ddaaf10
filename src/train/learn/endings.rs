//! The classifier of endings, learned from text in the target language alone.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::odds::{self, Example};
use crate::grammar::Pos;
use crate::model::clue_weights::{self, WEIGHT_BYTES};
use crate::model::options::SourceKey;
use crate::pipeline::classifier::{Sighted, ending_clues, ending_weight_key};

/// For each part of speech, which bounds the time and the memory.
const MAX_EXAMPLES: usize = 250_000;
/// Endings rarer than these are learned as one.
const MAX_ENDINGS: usize = 14;

/// The weights, in at most `max_bytes`, and how many words they were learned from. A sentence is indexes into `types`.
pub fn learn_endings(types: &[Sighted], sentences: &[Vec<u32>], max_bytes: usize) -> (Vec<u8>, usize) {
    let mut places: Vec<(Pos, SourceKey, u32, u32)> = Vec::new();
    for (number, sentence) in (0..).zip(sentences) {
        for (position, word) in (0..).zip(sentence.iter().map(|&word| &types[word as usize])) {
            // Mixed, so that no corpus has the last word.
            let order = SourceKey::default()
                .variant(number as usize)
                .then(SourceKey::default().variant(position as usize));
            places.extend((!word.endings.is_empty()).then_some((word.pos, order, number, position)));
        }
    }
    places.par_sort_unstable();
    let (mut weights, mut examples) = (Vec::new(), 0);
    for same in places.chunk_by(|a, b| a.0 == b.0) {
        let seen = same.par_iter().take(MAX_EXAMPLES).map(|&(.., number, position)| {
            let sentence: Vec<_> =
                sentences[number as usize].iter().map(|&word| &types[word as usize]).collect();
            (sentence[position as usize].endings[0].key, ending_clues(&sentence, position as usize).to_vec())
        });
        let seen: Vec<_> = seen.collect();
        examples += seen.len();
        weights.extend(learn(&seen));
    }
    weights.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    // The header takes the room of a dozen weights.
    weights.truncate((max_bytes / WEIGHT_BYTES).saturating_sub(12));
    let weights: Vec<_> = weights.into_iter().map(|(_, key, weight)| (key, weight)).collect();
    (clue_weights::to_binary(&weights), examples)
}

/// Each weight with its usefulness and its key, from endings with their clues.
fn learn(seen: &[(SourceKey, Vec<SourceKey>)]) -> Vec<(f32, SourceKey, f32)> {
    let mut counts: FxHashMap<SourceKey, usize> = FxHashMap::default();
    seen.iter().for_each(|(ending, _)| *counts.entry(*ending).or_default() += 1);
    let mut endings: Vec<_> = counts.keys().copied().collect();
    endings.sort_by_key(|ending| (std::cmp::Reverse(counts[ending]), *ending));
    endings.truncate(MAX_ENDINGS);
    // The first option has no weights, so it stands for every ending that is not listed.
    let option = |ending| endings.iter().position(|known| known == ending).map_or(0, |index| index + 1);
    let examples: Vec<_> =
        seen.iter().map(|(ending, clues)| Example { clues, option: option(ending), weight: 1.0 }).collect();
    let learned = odds::learn(&examples, &vec![0.0; endings.len() + 1]).weights.into_iter();
    learned.map(|it| (it.usefulness, ending_weight_key(endings[it.option - 1], it.clue), it.weight)).collect()
}
