//! How much each corpus helps, as the weight of its counts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::AlignedText;
use crate::model::options::SourceKey;
use crate::pipeline::Translator;
use crate::text::{Text, TokenKind, tokenise};
use crate::train::corpora::ParallelCorpus;

const LEAST_WEIGHT: f32 = 0.05;
/// A corpus that says little of the tuning text is taken to be this many words' worth of average.
const SMOOTHING: f32 = 50.0;
/// Small differences in how often a corpus is right make large ones in how far it should be trusted.
const SHARPNESS: i32 = 3;

/// For each corpus, from 0 to 1: how often its translations of the tuning text's words are in the references,
/// against how often the other corpora's translations of the same words are.
pub fn weigh_corpora(translator: &Translator, text: &AlignedText, tuning: &[ParallelCorpus]) -> Vec<f32> {
    let folding = translator.pair().target.folding();
    let mut translations: FxHashMap<SourceKey, FxHashMap<(usize, &str), f32>> = FxHashMap::default();
    for sentence in &text.sentences {
        for link in &sentence.links {
            let (source, target) =
                (&sentence.source[usize::from(link.source)], text.word(sentence, link.target));
            *translations
                .entry(source.key)
                .or_default()
                .entry((sentence.corpus, &target.loose))
                .or_default() += 1.0;
        }
    }
    let (mut right, mut expected) = (vec![SMOOTHING; text.corpora], vec![SMOOTHING; text.corpora]);
    let mut worker = translator.worker();
    for pair in tuning.iter().flat_map(|set| &set.pairs) {
        let reference: FxHashSet<Text> =
            tokenise(&pair.target).map(|token| folding.loose(token.span.of(&pair.target))).collect();
        let words =
            worker.tagged(&pair.source).into_iter().filter(|token| token.token.kind == TokenKind::Word);
        for counts in words.filter_map(|token| translations.get(&token.key)) {
            let (mut hits, mut totals) = (vec![0.0; text.corpora], vec![0.0; text.corpora]);
            for (&(corpus, target), count) in counts {
                totals[corpus] += count;
                hits[corpus] += if reference.contains(target) { *count } else { 0.0 };
            }
            let precisions: Vec<_> = (0..text.corpora)
                .filter(|&corpus| totals[corpus] > 0.0)
                .map(|corpus| (corpus, hits[corpus] / totals[corpus]))
                .collect();
            let mean =
                precisions.iter().map(|(_, precision)| precision).sum::<f32>() / precisions.len() as f32;
            for &(corpus, precision) in precisions.iter().filter(|_| precisions.len() > 1) {
                right[corpus] += precision;
                expected[corpus] += mean;
            }
        }
    }
    let ratios: Vec<f32> = right.iter().zip(&expected).map(|(right, expected)| right / expected).collect();
    let best = ratios.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    ratios.iter().map(|ratio| (ratio / best).powi(SHARPNESS).max(LEAST_WEIGHT)).collect()
}
