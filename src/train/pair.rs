//! One run of the trainer: from corpora to a pair's model files. It writes nothing itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::align::{self, Evidence};
use super::corpora::{Corpora, CorpusError, ParallelCorpus};
use super::factors::{TrainedFactors, train_factors, train_gaps, tune_factor_strategies};
use super::learn::{AlignedText, Aligner, learn, learn_tagger, weigh_corpora};
use super::lm::{self, EstimateError};
use super::progress::{Cancelled, Progress};
use super::spellings::word_pairs;
use super::transducer;
use super::tune::{tune, tune_revisions};
use crate::grammar::Pair;
use crate::model::lm::LanguageModel;
use crate::model::options::{DamagedTable, OptionTable};
use crate::model::transducer::{Transducer, TransducerError};
use crate::pipeline::{Component, Models, Scores, Strategy, Translator, TunedWeights};
use crate::text::Key;

/// With fewer sentences than this, tuning would fit them and nothing else.
pub(super) const LEAST_TUNING_PAIRS: usize = 100;
/// A little text of the user's own is no reason to give up a classifier learned from much more.
pub(super) const LEAST_PAIRS: usize = 10_000;
/// With no tuning set, a corpus this large gives one of its own.
const HOLDS_OUT_FROM: usize = 3000;
const LEAST_WORD_PAIRS: usize = 200;
/// How many times the language model counts a favoured corpus.
const FAVOURED_COUNT: usize = 6;
const HELD_OUT: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("training was stopped, and the old models are still in place")]
    Cancelled(#[from] Cancelled),
    #[error("there is no text to learn from; give parallel text, or text in the target language")]
    NoText,
    #[error(
        "nothing was trained; give the text that the part needs, and a size for it as docs/strategies.md says"
    )]
    NoPart,
    #[error(transparent)]
    Corpus(#[from] CorpusError),
    #[error(transparent)]
    Estimate(#[from] EstimateError),
    #[error(transparent)]
    Table(#[from] DamagedTable),
    #[error(transparent)]
    Transducer(#[from] TransducerError),
}

/// What a run made. A model that it had no text for is `None`, and the pair keeps the one it had.
#[derive(Default)]
pub struct Trained {
    pub language_model: Option<Vec<u8>>,
    pub options: Option<Vec<u8>>,
    pub revisions: Option<Vec<u8>>,
    pub transducer: Option<Vec<u8>>,
    pub factors: TrainedFactors,
    pub tagger: Option<Vec<u8>>,
    pub weights: Option<TunedWeights>,
    /// What was learned, for people.
    pub report: Vec<String>,
}

/// Trains over `translator`, whose tables of options must be only those that the new one is to be laid over.
pub fn train(translator: &Translator, corpora: Corpora, progress: &Progress) -> Result<Trained, TrainError> {
    let evidence = Evidence::from_pair(translator.pair());
    train_with_aligner(translator, corpora, &|pairs| align::align(pairs, &evidence, progress), progress)
}

pub fn train_with_aligner(
    translator: &Translator,
    mut corpora: Corpora,
    aligner: Aligner,
    progress: &Progress,
) -> Result<Trained, TrainError> {
    let (pair, mut models, mut trained) =
        (translator.pair(), translator.models().clone(), Trained::default());
    corpora.parallel.iter().chain(&corpora.tuning).try_for_each(|corpus| corpus.check(translator))?;
    if corpora.monolingual.is_empty() && corpora.tuning.is_empty() && !corpora.has_translations() {
        return Err(TrainError::NoText);
    }
    let largest = corpora.parallel.iter_mut().max_by_key(|corpus| corpus.pairs.len());
    if let Some(largest) =
        largest.filter(|largest| corpora.tuning.is_empty() && largest.pairs.len() >= HOLDS_OUT_FROM)
    {
        corpora.tuning.push(largest.hold_out(HELD_OUT));
    }

    if !corpora.monolingual.is_empty() || (models.language_model.is_none() && !corpora.parallel.is_empty()) {
        let bytes = language_model(pair, &corpora, &mut trained.report, progress)?;
        models.language_model =
            Some(Arc::new(LanguageModel::from_bytes(bytes.clone()).map_err(EstimateError::from)?));
        trained.language_model = Some(bytes);
        train_factors(pair, &corpora, &mut models, &mut trained, progress)?;
    }

    let parallel: Vec<&ParallelCorpus> = corpora.parallel.iter().chain(&corpora.words).collect();
    let mut corpus_weights = Vec::new();
    if corpora.has_translations() {
        let translator = translator.with_models(models.clone()).with_strategy(Strategy::Rules);
        let text = AlignedText::new(&translator, &parallel, aligner, progress)?;
        corpus_weights = weigh_corpora(&translator, &text, &corpora.tuning);
        let describe = |(corpus, weight): (&&ParallelCorpus, &f32)| {
            format!("{}: {} pairs, weight {weight:.2}", corpus.name, corpus.pairs.len())
        };
        trained.report.extend(parallel.iter().zip(&corpus_weights).map(describe));
        let word_pairs = word_pairs(&translator, &corpora, &text, progress)?;
        let options = transducer::Options {
            max_bytes: bytes_in(pair.manifest.training.transducer_megabytes),
            ..Default::default()
        };
        // A little text of the user's own is no reason to give up spellings learned from much more.
        if word_pairs.len() >= LEAST_WORD_PAIRS
            && (models.transducer.is_none() || !corpora.source_text.is_empty() || !corpora.names.is_empty())
        {
            match transducer::train(&word_pairs, &options, progress) {
                Ok(bytes) => {
                    models.transducer = Some(Arc::new(Transducer::from_bytes(bytes.clone())?));
                    trained.report.push(format!("learned spellings from {} word pairs", word_pairs.len()));
                    trained.transducer = Some(bytes);
                }
                Err(transducer::TrainError::NoPairs) => {}
                Err(transducer::TrainError::Cancelled(cancelled)) => return Err(cancelled.into()),
                Err(transducer::TrainError::Estimate(error)) => return Err(error.into()),
            }
        }

        let table = learn(
            pair,
            models.transducer.as_deref(),
            &text,
            &corpus_weights,
            bytes_in(pair.manifest.training.options_megabytes),
            progress,
        )?;
        trained
            .report
            .push(format!("learned {} phrase pairs and {} lemma pairs", table.phrases, table.lemmas));
        models.options.insert(0, Arc::new(OptionTable::from_bytes(table.bytes.clone())?));
        trained.options = Some(table.bytes);
        train_gaps(pair, &text, &corpus_weights, &mut models, &mut trained, progress)?;
        let tagger_bytes = bytes_in(pair.target.manifest.voting_tagger.megabytes);
        if tagger_bytes > 0 && text.sentences.len() >= LEAST_PAIRS {
            progress.step("Learning the tagger");
            trained.tagger = Some(learn_tagger(pair, &text, tagger_bytes));
        }
    }

    let tuning_pairs: usize = corpora.tuning.iter().map(|set| set.pairs.len()).sum();
    let can_tune = tuning_pairs >= LEAST_TUNING_PAIRS;
    // The search is tuned by its drafts, and revisions are learned from the tuned search.
    let mut revisions = models.revisions.take();
    if can_tune {
        // Always from the defaults, so that the result does not depend on an earlier run.
        models.weights.clear();
        let untuned = translator.with_models(models.clone());
        for strategy in Strategy::ALL.into_iter().filter(|it| !it.needs_factors() && it.weighed_as() == *it) {
            let tuned = tune(&untuned.with_strategy(strategy), &corpora.tuning, progress)?;
            models.weights.insert(strategy, named(&tuned));
        }
    }
    let drafter = translator.with_models(models.clone()).with_strategy(Strategy::default());
    if let Some(learned) = super::revisions::train(&drafter, &corpora.parallel, &corpus_weights, progress)? {
        trained.report.push(format!("learned {} revisions", learned.wordings));
        (trained.revisions, revisions) = (Some(learned.bytes), Some(learned.model));
    }
    if !can_tune {
        trained
            .report
            .push(format!("kept the weights as they were: tuning needs {LEAST_TUNING_PAIRS} sentence pairs"));
        return Ok(trained);
    }
    if revisions.is_some() {
        let reviser = drafter.with_models(Models { revisions, ..models.clone() });
        models
            .weights
            .insert(Strategy::default(), named(&tune_revisions(&reviser, &corpora.tuning, progress)?));
    }
    tune_factor_strategies(translator, &mut models, &corpora.tuning, progress)?;
    trained.report.push(format!("tuned on {tuning_pairs} sentence pairs"));
    Ok(Trained { weights: Some(models.weights), ..trained })
}

pub(super) fn named(weights: &Scores) -> BTreeMap<String, f32> {
    Component::all()
        .map(|component| (component.name().into(), (weights[component] * 1000.0).round() / 1000.0))
        .collect()
}

pub(super) fn bytes_in(megabytes: f32) -> usize {
    (f64::from(megabytes) * 1e6) as usize
}

fn language_model(
    pair: &Pair,
    corpora: &Corpora,
    report: &mut Vec<String>,
    progress: &Progress,
) -> Result<Vec<u8>, TrainError> {
    progress.step("Building the language model");
    let translations = corpora.parallel.iter().flat_map(|corpus| &corpus.pairs).map(|pair| &pair.target);
    let lines: Vec<&String> = corpora.monolingual.iter().chain(translations).collect();
    let tokenised = |line: &&String| {
        pair.target
            .manifest
            .sentences
            .split(line)
            .into_iter()
            .map(|sentence| pair.target.model_line(sentence))
            .collect::<Vec<_>>()
    };
    let (mut corpus, mut seen) = (lm::Corpus::default(), FxHashSet::default());
    for (index, batch) in lines.chunks(20_000).enumerate() {
        progress.advance(index * 20_000, 2 * lines.len())?;
        // Repeated sentences are boilerplate, and would upset the discounts.
        let sentences: Vec<String> = batch.par_iter().flat_map_iter(tokenised).collect();
        sentences
            .iter()
            .filter(|sentence| seen.insert(Key::of(sentence)))
            .for_each(|sentence| corpus.add_line(sentence));
    }
    // Pruning would drop all that a small corpus alone shows, though it is the kind of text that the pair is for.
    for name in &pair.manifest.training.favoured {
        let pairs =
            corpora.parallel.iter().filter(|corpus| corpus.name == *name).flat_map(|corpus| &corpus.pairs);
        for sentence in pairs.flat_map(|pair| tokenised(&&pair.target)) {
            (1..FAVOURED_COUNT).for_each(|_| corpus.add_line(&sentence));
        }
    }
    let training = &pair.manifest.training;
    let estimate = lm::estimate(
        corpus,
        &lm::Options::within(training.language_model_order, bytes_in(training.language_model_megabytes)),
    )?;
    progress.check()?;
    report.push(format!("language model from {} sentences", seen.len()));
    report.extend(estimate.notes.iter().map(ToString::to_string));
    Ok(estimate.to_binary())
}
