//! Parallel text, analysed on both sides and aligned word to word.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::grammar::{Language, Pos};
use crate::pipeline::{Strategy, TaggedToken, Translator};
use crate::text::{Text, TokenKind, WritingSystem, tokenise};
use crate::train::align::{Lemmatiser, Link, SentencePair, Word};
use crate::train::corpora::ParallelCorpus;
use crate::train::progress::{Cancelled, Progress};

/// Longer sentences align badly, and sides so unequal are not translations of each other.
const MAX_TOKENS: usize = 120;
const MAX_LENGTH_RATIO: usize = 3;
const BATCH: usize = 2000;

/// Links for each sentence pair. Tests and comparisons can bring their own.
pub type Aligner<'a> = &'a dyn Fn(&[SentencePair]) -> Result<Vec<Vec<Link>>, Cancelled>;

/// A word of the target text, whatever its optional marks.
#[derive(Debug)]
pub struct TargetType {
    /// Its commonest spelling.
    pub written: Text,
    pub loose: Text,
    pub kind: TokenKind,
    pub is_own_script: bool,
    pub is_negative: bool,
    /// The listed words that it can be a form of, the likeliest first.
    pub lemmas: Vec<(Text, Pos)>,
}

#[derive(Debug)]
pub struct AlignedSentence {
    /// An index into the corpora that the text was made from.
    pub corpus: usize,
    pub source: Vec<TaggedToken>,
    /// Indexes into [`AlignedText::types`].
    pub target: Vec<u32>,
    /// In order of source, then of target.
    pub links: Vec<Link>,
}

#[derive(Debug, Default)]
pub struct AlignedText {
    pub sentences: Vec<AlignedSentence>,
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
        let (translator, target) = (translator.with_strategy(Strategy::Rules), &translator.pair().target);
        let pairs: Vec<_> = corpora
            .iter()
            .enumerate()
            .flat_map(|(index, corpus)| corpus.pairs.iter().map(move |pair| (index, pair)))
            .collect();
        let done = std::sync::atomic::AtomicUsize::new(0);
        let tagged = pairs.par_chunks(BATCH).map_init(
            || translator.worker(),
            |worker, batch| {
                progress.advance(
                    done.fetch_add(batch.len(), std::sync::atomic::Ordering::Relaxed),
                    pairs.len(),
                )?;
                Ok(batch.iter().map(|(_, pair)| worker.tagged(&pair.source)).collect::<Vec<_>>())
            },
        );
        let tagged = tagged.collect::<Result<Vec<_>, Cancelled>>()?;

        let (mut vocabulary, mut lemmatiser) = (Vocabulary::default(), Lemmatiser::new(target, None));
        let (mut text, mut to_align) = (Self { corpora: corpora.len(), ..Self::default() }, Vec::new());
        let folding = translator.pair().source.folding();
        for ((corpus, pair), source) in pairs.into_iter().zip(tagged.into_iter().flatten()) {
            progress.check()?;
            let words: Vec<_> =
                tokenise(&pair.target).map(|token| (token.span.of(&pair.target), token.kind)).collect();
            let (shorter, longer) = (source.len().min(words.len()), source.len().max(words.len()));
            if shorter == 0 || longer > MAX_TOKENS || longer > MAX_LENGTH_RATIO * (shorter + 1) {
                continue;
            }
            let source_word = |token: &TaggedToken| Word {
                form: token.spelling.clone(),
                lemma: folding.loose(&token.lemma),
            };
            to_align.push(SentencePair {
                source: source.iter().map(source_word).collect(),
                target: lemmatiser.words(words.iter().map(|(word, _)| target.folding().plain(word))),
            });
            let target = words.iter().map(|&(word, kind)| vocabulary.add(word, kind, target)).collect();
            text.sentences.push(AlignedSentence { corpus, source, target, links: Vec::new() });
        }
        text.types = vocabulary.types;
        text.sentences.iter_mut().zip(align(&to_align)?).for_each(|(sentence, links)| sentence.links = links);
        Ok(text)
    }

    pub fn word(&self, sentence: &AlignedSentence, position: u16) -> &TargetType {
        &self.types[sentence.target[usize::from(position)] as usize]
    }
}

impl AlignedSentence {
    /// The links of one source token.
    pub fn links_of(&self, source: usize) -> &[Link] {
        let start = self.links.partition_point(|link| usize::from(link.source) < source);
        &self.links[start..self.links.partition_point(|link| usize::from(link.source) <= source)]
    }
}

#[derive(Default)]
struct Vocabulary {
    types: Vec<TargetType>,
    by_plain_spelling: FxHashMap<Text, u32>,
    spelling_counts: FxHashMap<Text, u32>,
}

impl Vocabulary {
    fn add(&mut self, word: &str, kind: TokenKind, language: &Language) -> u32 {
        let index = *self.by_plain_spelling.entry(language.folding().plain(word)).or_insert_with(|| {
            self.types.push(TargetType::new(word, kind, language));
            self.types.len() as u32 - 1
        });
        let (spelling, known) = (language.folding().lemma(word), &mut self.types[index as usize]);
        let count =
            *self.spelling_counts.entry(spelling.clone()).and_modify(|count| *count += 1).or_insert(1);
        if self.spelling_counts.get(&known.written).is_none_or(|&commonest| count > commonest) {
            known.written = spelling;
        }
        index
    }
}

impl TargetType {
    fn new(word: &str, kind: TokenKind, language: &Language) -> Self {
        let mut analyses = language.analyse(word, None);
        analyses.sort_by(|a, b| {
            b.is_exact
                .cmp(&a.is_exact)
                .then(a.affix_count.cmp(&b.affix_count))
                .then(b.weight.total_cmp(&a.weight))
        });
        let is_negative = match analyses.first() {
            Some(likeliest) => {
                language.is_negative(likeliest.lexeme.key, likeliest.lexeme.pos, &likeliest.features)
            }
            None => language.is_negative(language.folding().key(word), Pos::OTHER, &Default::default()),
        };
        let mut lemmas: Vec<_> = analyses
            .iter()
            .filter(|analysis| analysis.is_exact)
            .map(|analysis| (analysis.lexeme.lemma.clone(), analysis.lexeme.pos))
            .collect();
        lemmas.dedup();
        Self {
            written: language.folding().lemma(word),
            loose: language.folding().loose(word),
            is_own_script: WritingSystem::of(word) == Some(language.manifest.script),
            kind,
            is_negative,
            lemmas,
        }
    }
}
