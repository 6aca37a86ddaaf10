//! Extracting the phrase pairs that agree with the word links, and scoring them.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::aligned::{AlignedText, TargetType};
use super::lexical::Lexical;
use super::significance::Significance;
use super::{Learned, MAX_OPTIONS};
use crate::grammar::pattern::Origin;
use crate::grammar::{Pair, Pos};
use crate::model::options::{
    Home, MAX_PHRASE_TOKENS, NewRecord, OptionStatistics, SourceKey, SourceStatistics,
};
use crate::model::transducer::Transducer;
use crate::pipeline::TaggedToken;
use crate::text::TokenKind;
use crate::train::progress::{Cancelled, Progress};

const MAX_TARGET_WORDS: usize = MAX_PHRASE_TOKENS + 2;
/// A pair seen once passes only if both its sides are rare.
const LEAST_SIGNIFICANCE: f32 = 0.7;
/// Added to the counts that probabilities are divided by, so that a rare phrase is never certain.
const SMOOTHING: f32 = 0.5;
/// An option this much less likely than its source's best is dropped.
const LEAST_SHARE: f32 = 0.03;
/// How many sightings' worth of the general rate of swapping each phrase starts with.
const SWAP_SMOOTHING: f32 = 2.0;

/// Added to each corpus's number of phrases, so that a tiny one does not claim every word that it has.
const LEAST_CORPUS_SIZE: f32 = 50_000.0;

/// One sighting of a phrase pair.
#[derive(Clone, Copy)]
struct Instance {
    source: SourceKey,
    target: u64,
    sentence: u32,
    target_start: u8,
    target_end: u8,
    source_tokens: u8,
    is_copy: bool,
    unconfirmed: u8,
    /// Whether its translation stands after that of the next words, and before that of the previous ones.
    is_swapped: [bool; 2],
    lexical_forward: f32,
    lexical_backward: f32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    weight: f32,
}

pub(super) fn learn<'a>(
    pair: &Pair,
    transducer: Option<&Transducer>,
    text: &'a AlignedText,
    weights: &[f32],
    progress: &Progress,
) -> Result<Vec<Learned<'a>>, Cancelled> {
    let lexical = Lexical::count(text, weights);
    progress.advance(1, 4)?;
    let mut instances: Vec<_> = (0..text.sentences.len())
        .into_par_iter()
        .flat_map_iter(|index| extract(pair, transducer, text, index, &lexical))
        .collect();
    progress.advance(2, 4)?;
    instances.par_sort_by_key(|instance| (instance.source, instance.target));
    progress.advance(3, 4)?;
    let mut scorer = Scorer {
        text,
        weights,
        targets: FxHashMap::default(),
        significance: Significance::among(text.sentences.len()),
        swap_rate: 0.0,
        sizes: vec![LEAST_CORPUS_SIZE; text.corpora],
        narrowness: narrowness(text),
    };
    for instance in &instances {
        let weight = scorer.weight(instance);
        scorer.sizes[text.sentences[instance.sentence as usize].corpus] += 1.0;
        let tally = scorer.targets.entry(instance.target).or_default();
        *tally = Tally { count: tally.count + 1, weight: tally.weight + weight };
    }
    scorer.swap_rate = (1 + instances.iter().filter(|instance| instance.is_swapped[0]).count()) as f32
        / (2 + instances.len()) as f32;
    Ok(instances
        .par_chunk_by(|a, b| a.source == b.source)
        .filter_map(|instances| scorer.record(instances))
        .collect())
}

/// For each corpus, how much its text repeats itself, with 1 for the most. The phrases of a narrow kind of text
/// can be trusted in more of the same.
fn narrowness(text: &AlignedText) -> Vec<f32> {
    const SAMPLE: usize = 20_000;
    let mut seen = vec![(FxHashSet::default(), 0); text.corpora];
    for sentence in &text.sentences {
        let (pairs, count) = &mut seen[sentence.corpus];
        for words in sentence.source.windows(2).take(SAMPLE - *count) {
            pairs.insert((words[0].key, words[1].key));
            *count += 1;
        }
    }
    let repeats: Vec<f32> =
        seen.iter().map(|(pairs, count)| (count - pairs.len()) as f32 / SAMPLE as f32).collect();
    let most = repeats.iter().copied().fold(f32::EPSILON, f32::max);
    repeats.iter().map(|repeats| (repeats / most).powi(2)).collect()
}

fn extract(
    pair: &Pair,
    transducer: Option<&Transducer>,
    text: &AlignedText,
    index: usize,
    lexical: &Lexical,
) -> Vec<Instance> {
    let sentence = &text.sentences[index];
    let scores = lexical.scores(sentence);
    let is_free = |target: usize| target < sentence.target.len() && !sentence.is_linked_target(target);
    let is_linked = |source: Option<usize>, target: Option<usize>| {
        source.is_some_and(|source| {
            sentence.links_of(source).iter().any(|link| Some(link.target.into()) == target)
        })
    };
    let arrivals: Vec<bool> = (0..sentence.source.len())
        .map(|position| {
            let linked: Vec<_> =
                sentence.links_of(position).iter().map(|link| text.word(sentence, link.target)).collect();
            arrives(pair, transducer, &sentence.source[position], &linked)
        })
        .collect();
    let mut instances = Vec::new();
    for start in 0..sentence.source.len() {
        for end in start + 1..=sentence.source.len().min(start + MAX_PHRASE_TOKENS) {
            let Some(tight) = sentence.translation_of(start..end) else { continue };
            let tokens = &sentence.source[start..end];
            let source = tokens.iter().map(|token| token.key).reduce(SourceKey::then).unwrap_or_default();
            // An unlinked word at either edge may belong to the translation.
            let starts = [Some(tight.start), tight.start.checked_sub(1).filter(|&before| is_free(before))];
            let ends = [Some(tight.end), is_free(tight.end).then_some(tight.end + 1)];
            for target in starts
                .into_iter()
                .flatten()
                .flat_map(|start| ends.into_iter().flatten().map(move |end| start..end))
            {
                let words: smallvec::SmallVec<[_; 8]> =
                    sentence.target[target.clone()].iter().map(|&word| &text.types[word as usize]).collect();
                if words.len() <= MAX_TARGET_WORDS && is_faithful(tokens, &arrivals[start..end], &words) {
                    instances.push(Instance {
                        source,
                        target: FxBuildHasher.hash_one(&sentence.target[target.clone()]),
                        sentence: index as u32,
                        target_start: target.start as u8,
                        target_end: target.end as u8,
                        source_tokens: tokens.len() as u8,
                        unconfirmed: tokens
                            .iter()
                            .zip(&arrivals[start..end])
                            .filter(|(token, arrives)| {
                                token.is_listed && token.pos.is_open_class() && !**arrives
                            })
                            .count() as u8,
                        is_copy: tokens
                            .iter()
                            .map(|token| &token.spelling)
                            .eq(words.iter().map(|word| &word.written)),
                        is_swapped: [
                            is_linked(start.checked_sub(1), Some(target.end)),
                            is_linked(Some(end), target.start.checked_sub(1)),
                        ],
                        lexical_forward: scores.target[target].iter().sum(),
                        lexical_backward: scores.source[start..end].iter().sum(),
                    });
                }
            }
        }
    }
    instances
}

/// A phrase holds words only, or one sign for one sign, and never drops or changes a number, a name or a negation.
fn is_faithful(source: &[TaggedToken], arrivals: &[bool], target: &[&TargetType]) -> bool {
    if let ([sign], [written]) = (source, target)
        && sign.token.kind == TokenKind::Punctuation
    {
        return written.kind == TokenKind::Punctuation;
    }
    let gives = |token: &TaggedToken, word: &TargetType| {
        token.spelling == word.written
            || (token.pos == Pos::NUMBER && token.translations.iter().any(|lemma| word.is_form_of(lemma)))
    };
    let adds_number =
        target.iter().any(|word| word.is_numeral() && !source.iter().any(|token| gives(token, word)));
    source.iter().all(|token| token.token.kind == TokenKind::Word && token.origin != Origin::Foreign)
        && target.iter().all(|word| word.kind == TokenKind::Word && word.is_own_script)
        && source.iter().any(|token| token.is_negative) == target.iter().any(|word| word.is_negative)
        && source
            .iter()
            .zip(arrivals)
            .all(|(token, &arrives)| arrives || !matches!(token.pos, Pos::NAME | Pos::NUMBER))
        && !adds_number
}

/// Whether a translation that the dictionary gives for the token is among the words, or a spelling of a name that it lacks.
fn arrives(
    pair: &Pair,
    transducer: Option<&Transducer>,
    token: &TaggedToken,
    target: &[&TargetType],
) -> bool {
    let spells = |word: &&TargetType| {
        transducer.is_some_and(|transducer| transducer.similarity(&token.spelling, &word.written) > 0.5)
    };
    (token.pos == Pos::NAME && token.origin == Origin::Unknown && target.iter().any(spells))
        || token.translations.iter().any(|lemma| {
            let loose = pair.target.folding().loose(lemma);
            target.iter().any(|word| {
                // Number words are short, and turn up inside other words by chance.
                let may_hold_it = token.pos != Pos::NUMBER || word.loose == loose;
                word.is_form_of(lemma) || (may_hold_it && word.loose.contains(loose.as_str()))
            })
        })
}

struct Scorer<'a, 'w> {
    text: &'a AlignedText,
    weights: &'w [f32],
    targets: FxHashMap<u64, Tally>,
    significance: Significance,
    swap_rate: f32,
    /// How many phrases were seen in each corpus.
    sizes: Vec<f32>,
    narrowness: Vec<f32>,
}

impl<'a> Scorer<'a, '_> {
    fn weight(&self, instance: &Instance) -> f32 {
        self.weights[self.text.sentences[instance.sentence as usize].corpus]
    }

    fn tally(&self, instances: &[Instance]) -> Tally {
        Tally {
            count: instances.len() as u32,
            weight: instances.iter().map(|instance| self.weight(instance)).sum(),
        }
    }

    fn home(&self, instances: &[Instance]) -> Home {
        let mut rates = vec![0.0; self.sizes.len()];
        for corpus in instances.iter().map(|instance| self.text.sentences[instance.sentence as usize].corpus)
        {
            rates[corpus] += 1.0 / self.sizes[corpus];
        }
        let (corpus, rate) = (0..=u8::MAX).zip(&rates).max_by(|a, b| a.1.total_cmp(b.1)).unwrap_or((0, &0.0));
        Home { corpus, share: self.narrowness[usize::from(corpus)] * rate / rates.iter().sum::<f32>() }
    }

    /// The options of one source, from all its sightings.
    fn record(&self, instances: &[Instance]) -> Option<Learned<'a>> {
        let (source, tokens) = (self.tally(instances), instances[0].source_tokens);
        let mut options: Vec<_> =
            instances.chunk_by(|a, b| a.target == b.target).map(|same| self.option(same, source)).collect();
        options.sort_by(|(.., a), (.., b)| {
            (b.forward + 0.1 * b.lexical_forward).total_cmp(&(a.forward + 0.1 * a.lexical_forward))
        });
        let floor = options.first()?.2.forward + LEAST_SHARE.log10();
        // A word keeps its best translation whatever the doubt, since it would otherwise have none.
        let kept = options.into_iter().enumerate().filter(|(rank, (significance, _, statistics))| {
            (*significance >= LEAST_SIGNIFICANCE && statistics.forward >= floor)
                || (tokens == 1 && *rank == 0)
        });
        let kept: Vec<_> = kept.map(|(_, option)| option).take(MAX_OPTIONS).collect();
        let most_significant = kept.iter().map(|(significance, ..)| *significance).reduce(f32::max)?;
        let swap_costs = [0, 1].map(|side| {
            let swaps = instances.iter().filter(|instance| instance.is_swapped[side]).count() as f32;
            let rate = (swaps + SWAP_SMOOTHING * self.swap_rate) / (source.count as f32 + SWAP_SMOOTHING);
            (rate / (1.0 - rate)).log10().min(0.0)
        });
        let is_lone_copy = source.count == 1 && instances[0].is_copy;
        Some(Learned {
            // Among equals, short phrases from useful corpora are the likeliest to be met again, and copies teach least.
            significance: if is_lone_copy { 0.3 } else { 1.0 }
                * most_significant.max(1.0)
                * (source.weight / source.count as f32).sqrt()
                / f32::from(tokens).sqrt(),
            record: NewRecord {
                key: instances[0].source,
                source: SourceStatistics {
                    count: source.count,
                    weight: source.weight,
                    swap_costs,
                    home: self.home(instances),
                },
                options: kept.into_iter().map(|(_, words, statistics)| (words, statistics)).collect(),
            },
        })
    }

    fn option(&self, same: &[Instance], source: Tally) -> (f32, Vec<&'a str>, OptionStatistics) {
        let (first, together) = (&same[0], self.tally(same));
        let target = self.targets[&first.target];
        let words = &self.text.sentences[first.sentence as usize].target
            [first.target_start.into()..first.target_end.into()];
        let highest = |score: fn(&Instance) -> f32| same.iter().map(score).fold(f32::MIN, f32::max);
        let statistics = OptionStatistics {
            count: together.count,
            unconfirmed: same.iter().map(|instance| instance.unconfirmed).min().unwrap_or(0).into(),
            forward: (together.weight / (source.weight + SMOOTHING)).log10(),
            backward: (together.weight / (target.weight + SMOOTHING)).log10(),
            lexical_forward: highest(|instance| instance.lexical_forward),
            lexical_backward: highest(|instance| instance.lexical_backward),
        };
        let words = words.iter().map(|&word| self.text.types[word as usize].written.as_str()).collect();
        (self.significance.of(together.count, source.count, target.count), words, statistics)
    }
}
