//! The models behind the factored and two-step strategies, which can also be built without the others.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::align::{self, Evidence};
use super::corpora::{Corpora, ParallelCorpus};
use super::learn::{AlignedText, learn_endings, learn_gaps, weigh_corpora};
use super::lm::{self, EstimateError};
use super::pair::{LEAST_TUNING_PAIRS, TrainError, Trained, bytes_in, named};
use super::progress::Progress;
use super::tune::tune;
use crate::grammar::{Factor, Factored, Pair};
use crate::model::clue_weights::ClueWeights;
use crate::model::lm::LanguageModel;
use crate::model::options::OptionTable;
use crate::pipeline::classifier::Sighted;
use crate::pipeline::{Models, Strategy, Translator};
use crate::text::{Key, TokenKind, tokenise};

/// Something that can be trained while the pair's other models stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// The target's models over lemmas, tags and morphemes, and its classifier of endings
    Factors,
    /// Phrases with gaps, for which the parallel text is aligned
    Gaps,
    /// The weights of the strategies that use factors
    FactorWeights,
}

/// The bytes of each model that was built.
#[derive(Default)]
pub struct TrainedFactors {
    /// By [`Factor`].
    pub ngrams: [Option<Vec<u8>>; Factor::ALL.len()],
    pub endings: Option<Vec<u8>>,
    pub gaps: Option<Vec<u8>>,
}

pub fn train_parts(
    translator: &Translator,
    corpora: &Corpora,
    parts: &[Part],
    progress: &Progress,
) -> Result<Trained, TrainError> {
    let (pair, mut models, mut trained) =
        (translator.pair(), translator.models().clone(), Trained::default());
    corpora.parallel.iter().chain(&corpora.tuning).try_for_each(|corpus| corpus.check(translator))?;
    if parts.contains(&Part::Factors) {
        train_factors(pair, corpora, &mut models, &mut trained, progress)?;
    }
    if parts.contains(&Part::Gaps) && corpora.has_translations() {
        let parallel: Vec<&ParallelCorpus> = corpora.parallel.iter().chain(&corpora.words).collect();
        let (by_rules, evidence) = (translator.with_strategy(Strategy::Rules), Evidence::from_pair(pair));
        let aligner = |pairs: &[_]| align::align(pairs, &evidence, progress);
        let text = AlignedText::new(&by_rules, &parallel, &aligner, progress)?;
        let weights = weigh_corpora(&by_rules, &text, &corpora.tuning);
        train_gaps(pair, &text, &weights, &mut models, &mut trained, progress)?;
    }
    let can_tune = corpora.tuning.iter().map(|set| set.pairs.len()).sum::<usize>() >= LEAST_TUNING_PAIRS;
    if parts.contains(&Part::FactorWeights) && can_tune {
        if !pair.manifest.ranks_by.is_empty() {
            retune(translator, Strategy::default(), &mut models, &corpora.tuning, progress)?;
        }
        tune_factor_strategies(translator, &mut models, &corpora.tuning, progress)?;
        trained.report.push("tuned the strategies that use factors".into());
        trained.weights = Some(models.weights);
    }
    if trained.report.is_empty() { Err(TrainError::NoPart) } else { Ok(trained) }
}

/// Each starts from the default strategy's weights, which it shares all but a few of.
pub(super) fn tune_factor_strategies(
    translator: &Translator,
    models: &mut Models,
    sets: &[ParallelCorpus],
    progress: &Progress,
) -> Result<(), TrainError> {
    for strategy in translator.with_models(models.clone()).strategies().filter(|it| it.needs_factors()) {
        models.weights.remove(&strategy);
        retune(translator, strategy, models, sets, progress)?;
    }
    Ok(())
}

fn retune(
    translator: &Translator,
    strategy: Strategy,
    models: &mut Models,
    sets: &[ParallelCorpus],
    progress: &Progress,
) -> Result<(), TrainError> {
    let drafter = translator.with_models(Models { revisions: None, ..models.clone() });
    models.weights.insert(strategy, named(&tune(&drafter.with_strategy(strategy), sets, progress)?));
    Ok(())
}

pub(super) fn train_gaps(
    pair: &Pair,
    text: &AlignedText,
    corpus_weights: &[f32],
    models: &mut Models,
    trained: &mut Trained,
    progress: &Progress,
) -> Result<(), TrainError> {
    let max_bytes = bytes_in(pair.manifest.training.gaps_megabytes);
    if max_bytes == 0 {
        return Ok(());
    }
    progress.step("Learning phrases with gaps");
    let (bytes, count) = learn_gaps(text, corpus_weights, max_bytes);
    if count > 0 {
        trained.report.push(format!("learned {count} phrases with gaps"));
        models.gaps = Some(Arc::new(OptionTable::from_bytes(bytes.clone())?));
        trained.factors.gaps = Some(bytes);
    }
    Ok(progress.check()?)
}

/// Builds the models that the target language gives a size for, from the text of its language model.
pub(super) fn train_factors(
    pair: &Pair,
    corpora: &Corpora,
    models: &mut Models,
    trained: &mut Trained,
    progress: &Progress,
) -> Result<(), TrainError> {
    let (target, sizes) = (&pair.target, &pair.target.manifest.factors);
    if sizes.megabytes.is_empty() && sizes.endings_megabytes == 0.0 {
        return Ok(());
    }
    progress.step("Reading the target text as factors");
    let (types, sentences) = read(pair, corpora, progress)?;
    if sentences.is_empty() {
        return Ok(());
    }
    for (&factor, &megabytes) in sizes.megabytes.iter().filter(|(_, megabytes)| **megabytes > 0.0) {
        progress.step(format!("Building the language model over {}", factor.name()));
        let units = |word: &Factored| word.units(factor, target, &pair.inventory).join(" ");
        let (units, mut corpus) = (types.par_iter().map(units).collect::<Vec<_>>(), lm::Corpus::default());
        for sentence in &sentences {
            corpus
                .add_line(&sentence.iter().map(|&word| &*units[word as usize]).collect::<Vec<_>>().join(" "));
        }
        progress.check()?;
        let bytes =
            lm::estimate(corpus, &lm::Options::within(order(factor), bytes_in(megabytes)))?.to_binary();
        let model = LanguageModel::from_bytes(bytes.clone()).map_err(EstimateError::from)?;
        (models.factors[factor as usize], trained.factors.ngrams[factor as usize]) =
            (Some(model.into()), Some(bytes));
        trained.report.push(format!(
            "language model over {} from {} sentences",
            factor.name(),
            sentences.len()
        ));
    }
    if sizes.endings_megabytes > 0.0 {
        progress.step("Learning endings");
        let types: Vec<_> = types.par_iter().map(|word| Sighted::new(word, pair)).collect();
        progress.check()?;
        let (bytes, examples) = learn_endings(&types, &sentences, bytes_in(sizes.endings_megabytes));
        trained.report.push(format!("learned endings from {examples} words"));
        models.endings = Some(Arc::new(ClueWeights::from_bytes(bytes.clone())?));
        trained.factors.endings = Some(bytes);
    }
    Ok(progress.check()?)
}

/// The fewer a factor's units, the longer the n-grams that a corpus can show.
fn order(factor: Factor) -> usize {
    match factor {
        Factor::Lemmas => 3,
        Factor::Morphemes => 4,
        Factor::Tags => 5,
    }
}

/// Each distinct word, and each distinct sentence as indexes into those.
fn read(
    pair: &Pair,
    corpora: &Corpora,
    progress: &Progress,
) -> Result<(Vec<Factored>, Vec<Vec<u32>>), TrainError> {
    let translations = corpora.parallel.iter().flat_map(|corpus| &corpus.pairs).map(|pair| &pair.target);
    let lines: Vec<&String> = corpora.monolingual.iter().chain(translations).collect();
    let mut numbers: FxHashMap<&str, u32> = FxHashMap::default();
    let (mut words, mut sentences, mut seen) =
        (Vec::<(&str, TokenKind)>::new(), Vec::new(), FxHashSet::default());
    for (index, line) in lines.iter().enumerate() {
        progress.advance(index, lines.len())?;
        for sentence in
            pair.target.manifest.sentences.split(line).into_iter().filter(|it| seen.insert(Key::of(it)))
        {
            let numbered = tokenise(sentence).map(|token| {
                *numbers.entry(token.span.of(sentence)).or_insert_with_key(|&word| {
                    words.push((word, token.kind));
                    words.len() as u32 - 1
                })
            });
            sentences.push(numbered.collect());
        }
    }
    Ok((words.par_iter().map(|&(word, kind)| pair.target.factored(word, kind)).collect(), sentences))
}
