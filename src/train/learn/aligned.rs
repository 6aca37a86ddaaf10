//! Parallel text, analysed on both sides and aligned word to word.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use super::vocabulary::TargetType;
use super::vocabulary::Vocabulary;
use crate::pipeline::{DraftWord, Strategy, TaggedToken, Translator, Worker};
use crate::text::tokenise;
use crate::train::align::{Lemmatiser, Link, SentencePair, Word};
use crate::train::corpora::ParallelCorpus;
use crate::train::progress::{Cancelled, Progress};

/// Longer sentences align badly, and sides so unequal are not translations of each other.
const MAX_TOKENS: usize = 120;
const MAX_LENGTH_RATIO: usize = 3;
const BATCH: usize = 2000;

/// Links for each sentence pair. Tests and comparisons can bring their own.
pub type Aligner<'a> = &'a dyn Fn(&[SentencePair]) -> Result<Vec<Vec<Link>>, Cancelled>;

#[derive(Debug)]
pub struct AlignedSentence<S = TaggedToken> {
    /// An index into the corpora that the text was made from.
    pub corpus: usize,
    pub source: Vec<S>,
    /// Indexes into [`AlignedText::types`].
    pub target: Vec<u32>,
    /// In order of source, then of target.
    pub links: Vec<Link>,
}

/// The source side is the source text's tokens, or the words of the engine's draft of it.
#[derive(Debug)]
pub struct AlignedText<S = TaggedToken> {
    pub sentences: Vec<AlignedSentence<S>>,
    pub types: Vec<TargetType>,
    pub corpora: usize,
}

impl AlignedText {
    pub fn new(
        translator: &Translator,
        corpora: &[&ParallelCorpus],
        align: Aligner,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.step("Analysing the parallel text");
        let folding = translator.pair().source.folding();
        let word =
            |token: &TaggedToken| Word { form: token.spelling.clone(), lemma: folding.loose(&token.lemma) };
        let translator = translator.with_strategy(Strategy::Rules);
        Self::read(&translator, corpora, |worker, text| worker.tagged(text), word, align, progress)
    }
}

impl AlignedText<DraftWord> {
    pub fn drafted(
        translator: &Translator,
        corpora: &[&ParallelCorpus],
        align: Aligner,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.step("Drafting the parallel text");
        let target = &translator.pair().target;
        let mut lemmatiser = Lemmatiser::new(target, None);
        let word = |word: &DraftWord| lemmatiser.word(&target.folding().plain(&word.text));
        Self::read(translator, corpora, |worker, text| worker.draft(text), word, align, progress)
    }
}

impl<S: Send> AlignedText<S> {
    fn read(
        translator: &Translator,
        corpora: &[&ParallelCorpus],
        read_source: fn(&mut Worker, &str) -> Vec<S>,
        mut source_word: impl FnMut(&S) -> Word,
        align: Aligner,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let target = &translator.pair().target;
        let pairs: Vec<_> = corpora
            .iter()
            .enumerate()
            .flat_map(|(index, corpus)| corpus.pairs.iter().map(move |pair| (index, pair)))
            .collect();
        let done = AtomicUsize::new(0);
        let sources = pairs.par_chunks(BATCH).map_init(
            || translator.worker(),
            |worker, batch| {
                progress.advance(done.fetch_add(batch.len(), Ordering::Relaxed), pairs.len())?;
                Ok(batch.iter().map(|(_, pair)| read_source(worker, &pair.source)).collect::<Vec<_>>())
            },
        );
        let sources = sources.collect::<Result<Vec<_>, Cancelled>>()?;

        let (mut vocabulary, mut lemmatiser) = (Vocabulary::default(), Lemmatiser::new(target, None));
        let (mut sentences, mut to_align) = (Vec::new(), Vec::new());
        for ((corpus, pair), source) in pairs.into_iter().zip(sources.into_iter().flatten()) {
            progress.check()?;
            let words: Vec<_> =
                tokenise(&pair.target).map(|token| (token.span.of(&pair.target), token.kind)).collect();
            let (shorter, longer) = (source.len().min(words.len()), source.len().max(words.len()));
            if shorter == 0 || longer > MAX_TOKENS || longer > MAX_LENGTH_RATIO * (shorter + 1) {
                continue;
            }
            to_align.push(SentencePair {
                source: source.iter().map(&mut source_word).collect(),
                target: lemmatiser.words(words.iter().map(|(word, _)| target.folding().plain(word))),
            });
            let target = words.iter().map(|&(word, kind)| vocabulary.add(word, kind, target)).collect();
            sentences.push(AlignedSentence { corpus, source, target, links: Vec::new() });
        }
        sentences.iter_mut().zip(align(&to_align)?).for_each(|(sentence, links)| sentence.links = links);
        Ok(Self { sentences, types: vocabulary.finish(target), corpora: corpora.len() })
    }

    pub fn word(&self, sentence: &AlignedSentence<S>, position: u16) -> &TargetType {
        &self.types[sentence.target[usize::from(position)] as usize]
    }
}

impl<S> AlignedSentence<S> {
    /// The links of one source token.
    pub fn links_of(&self, source: usize) -> &[Link] {
        let start = self.links.partition_point(|link| usize::from(link.source) < source);
        &self.links[start..self.links.partition_point(|link| usize::from(link.source) <= source)]
    }

    pub fn is_linked_target(&self, target: usize) -> bool {
        self.links.iter().any(|link| usize::from(link.target) == target)
    }

    /// The target words that some source words are linked to, unless others are linked in among them.
    pub fn translation_of(&self, source: Range<usize>) -> Option<Range<usize>> {
        let linked =
            || source.clone().flat_map(|token| self.links_of(token)).map(|link| usize::from(link.target));
        let target = linked().min()?..linked().max()? + 1;
        let mut inside = self.links.iter().filter(|link| target.contains(&link.target.into()));
        inside.all(|link| source.contains(&link.source.into())).then_some(target)
    }
}
