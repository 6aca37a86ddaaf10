//! Reading the text that a pair is trained and tuned on, and refusing text that is not what it is said to be.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::formats::input::{Input, InputError};
use crate::formats::parallel;
use crate::grammar::{Language, Pair, Training};
use crate::pipeline::Translator;
use crate::text::{TokenKind, WritingSystem, tokenise};

/// How many lines of a corpus are looked at to tell its languages.
const SAMPLE: usize = 400;
/// Fewer words than this say nothing about their language.
const LEAST_SAMPLE_WORDS: usize = 150;

#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("cannot read {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error(
        "{source_name} has {source_lines} lines but {target_name} has {target_lines}; each line must be the translation of the same line in the other"
    )]
    UnequalLength { source_name: String, source_lines: usize, target_name: String, target_lines: usize },
    #[error("{name} seems to have {target} first and {source_language} second; swap the two")]
    WrongOrder { name: String, source_language: String, target: String },
    #[error("the {side} side of {name} does not seem to be {language}; check the file and the pair")]
    WrongLanguage { name: String, side: &'static str, language: String },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextPair {
    pub source: String,
    pub target: String,
}

#[derive(Clone, Debug, Default)]
pub struct ParallelCorpus {
    pub name: String,
    pub pairs: Vec<TextPair>,
}

/// All that one run of the trainer reads.
#[derive(Clone, Debug, Default)]
pub struct Corpora {
    pub parallel: Vec<ParallelCorpus>,
    /// Word lists, which give options but are no running text.
    pub words: Vec<ParallelCorpus>,
    /// Transliterations.
    pub names: Vec<ParallelCorpus>,
    pub tuning: Vec<ParallelCorpus>,
    /// Text in the target language. With none, the pair keeps its language model.
    pub monolingual: Vec<String>,
    /// Text in the source language, for its spellings.
    pub source_text: Vec<String>,
}

impl ParallelCorpus {
    /// Source, tab, target. Further columns, blank lines and lines with an empty side are passed over.
    pub fn read(path: &Path) -> Result<Self, CorpusError> {
        let mut pairs = Vec::new();
        for pair in parallel::read(Input::open(Some(path))?) {
            let [source, target] = pair?;
            pairs.extend(TextPair::new(&source, &target));
        }
        Ok(Self { name: corpus_name(path), pairs })
    }

    /// Two files whose lines correspond.
    pub fn read_sides(source: &Path, target: &Path) -> Result<Self, CorpusError> {
        let (sources, targets) = (read_lines(source)?, read_lines(target)?);
        if sources.len() != targets.len() {
            let [source_name, target_name] = [source, target].map(|path| path.display().to_string());
            return Err(CorpusError::UnequalLength {
                source_name,
                source_lines: sources.len(),
                target_name,
                target_lines: targets.len(),
            });
        }
        Ok(Self {
            name: corpus_name(source),
            pairs: sources.iter().zip(&targets).filter_map(|(s, t)| TextPair::new(s, t)).collect(),
        })
    }

    /// Takes `count` pairs from all through the corpus, and with them any pair that shares a side with one.
    pub fn hold_out(&mut self, count: usize) -> Self {
        let (total, count) = (self.pairs.len(), count.min(self.pairs.len()));
        let pairs: Vec<_> = (0..count).map(|index| self.pairs[index * total / count].clone()).collect();
        let held: rustc_hash::FxHashSet<&str> =
            pairs.iter().flat_map(|pair| [pair.source.as_str(), &pair.target]).collect();
        self.pairs
            .retain(|pair| !held.contains(pair.source.as_str()) && !held.contains(pair.target.as_str()));
        Self { name: format!("{} (held out)", self.name), pairs }
    }

    fn without_unread(mut self, training: &Training) -> Self {
        if let Some(&count) = training.unread.get(&self.name) {
            self.hold_out(count);
        }
        self
    }

    /// Checks the languages by their scripts and, where there is one, by the target's language model.
    pub fn check(&self, translator: &Translator) -> Result<(), CorpusError> {
        let Pair { source, target, .. } = translator.pair();
        let sample = || self.pairs.iter().step_by(self.pairs.len().div_ceil(SAMPLE).max(1));
        let first = Side::of(sample().map(|pair| pair.source.as_str()), translator);
        let second = Side::of(sample().map(|pair| pair.target.as_str()), translator);
        let is_sure =
            first.words.min(second.words) >= LEAST_SAMPLE_WORDS && translator.language_model().is_some();
        let is_swapped = if source.manifest.script == target.manifest.script {
            is_sure
                && first.fits(target)
                && second.fits(source)
                && first.unseen_share() + 0.02 < second.unseen_share()
        } else {
            first.fits(target) && second.fits(source) && !(first.fits(source) && second.fits(target))
        };
        let (name, language) = (self.name.clone(), |language: &Language| language.manifest.name.clone());
        if is_swapped {
            Err(CorpusError::WrongOrder { name, source_language: language(source), target: language(target) })
        } else if !first.fits(source) {
            Err(CorpusError::WrongLanguage { name, side: "source", language: language(source) })
        } else if !second.fits(target) || (is_sure && second.unseen_share() > 0.6) {
            Err(CorpusError::WrongLanguage { name, side: "target", language: language(target) })
        } else {
            Ok(())
        }
    }
}

impl TextPair {
    fn new(source: &str, target: &str) -> Option<Self> {
        let (source, target) = (source.trim(), target.trim());
        (!source.is_empty() && !target.is_empty())
            .then(|| Self { source: source.into(), target: target.into() })
    }
}

/// What a sample of one column is written in.
struct Side {
    scripts: Vec<Option<WritingSystem>>,
    words: usize,
    unseen_in_target: usize,
}

impl Side {
    fn of<'a>(lines: impl Iterator<Item = &'a str>, translator: &Translator) -> Self {
        let words: Vec<_> = lines
            .flat_map(|line| {
                tokenise(line).filter(|token| token.kind == TokenKind::Word).map(|token| token.span.of(line))
            })
            .collect();
        let unseen_in_target = words.iter().filter(|word| !translator.is_attested(word)).count();
        Self {
            scripts: words.iter().map(|word| WritingSystem::of(word)).collect(),
            words: words.len(),
            unseen_in_target,
        }
    }

    fn fits(&self, language: &Language) -> bool {
        let is_own = |script: &&Option<WritingSystem>| {
            **script == Some(language.manifest.script)
                || (**script == Some(WritingSystem::LATIN) && language.from_latin.is_some())
        };
        2 * self.scripts.iter().filter(is_own).count() >= self.words
    }

    fn unseen_share(&self) -> f32 {
        self.unseen_in_target as f32 / self.words.max(1) as f32
    }
}

/// The files that a user names for training.
#[derive(Clone, Debug, Default)]
pub struct CorpusFiles {
    /// A whole folder of corpora.
    pub folder: Option<PathBuf>,
    pub parallel: Vec<PathBuf>,
    /// Source and target files whose lines correspond.
    pub sides: Vec<[PathBuf; 2]>,
    pub monolingual: Vec<PathBuf>,
    pub tuning: Vec<PathBuf>,
}

impl CorpusFiles {
    pub fn read(&self, pair: &Pair) -> Result<Corpora, CorpusError> {
        let mut corpora =
            self.folder.as_ref().map(|folder| Corpora::read(folder, pair)).transpose()?.unwrap_or_default();
        let tables = self.parallel.iter().map(|file| ParallelCorpus::read(file));
        for corpus in
            tables.chain(self.sides.iter().map(|[source, target]| ParallelCorpus::read_sides(source, target)))
        {
            corpora.parallel.push(corpus?);
        }
        for file in &self.tuning {
            corpora.tuning.push(ParallelCorpus::read(file)?);
        }
        for file in &self.monolingual {
            corpora.monolingual.extend(read_lines(file)?);
        }
        Ok(corpora)
    }
}

impl Corpora {
    pub fn has_translations(&self) -> bool {
        self.parallel.iter().chain(&self.words).any(|corpus| !corpus.pairs.is_empty())
    }

    /// Reads `PAIR/{parallel,words,names,tune}`, the two languages' `mono`, and their sides of other pairs' text.
    /// It never opens `test`.
    pub fn read(folder: &Path, pair: &Pair) -> Result<Self, CorpusError> {
        let training = &pair.manifest.training;
        let wanted = |folder: PathBuf| {
            files(&folder)
                .map(|files| files.into_iter().filter(|file| !training.skip.contains(&corpus_name(file))))
        };
        let read = |folder: PathBuf| {
            wanted(folder)?
                .map(|file| ParallelCorpus::read(&file).map(|corpus| corpus.without_unread(training)))
                .collect::<Result<Vec<_>, _>>()
        };
        let own = folder.join(pair.name.as_str());
        fs::read_dir(&own).map_err(|cause| CorpusError::Folder { folder: own.clone(), cause })?;
        let [parallel, words, names, tuning] =
            ["parallel", "words", "names", "tune"].map(|part| read(own.join(part)));
        let mut corpora =
            Self { parallel: parallel?, words: words?, names: names?, tuning: tuning?, ..Self::default() };
        for corpus in &mut corpora.parallel {
            corpora.tuning.extend(training.held_out.get(&corpus.name).map(|&count| corpus.hold_out(count)));
        }
        let mono = |language: &Language| {
            wanted(folder.join("mono").join(language.code.as_str()))?
                .map(|file| read_lines(&file))
                .collect::<Result<Vec<_>, _>>()
        };
        corpora.monolingual = mono(&pair.target)?.concat();
        corpora.source_text = if pair.lender().is_some() { mono(&pair.source)?.concat() } else { Vec::new() };
        for other in entries(folder)?.into_iter().filter(|other| *other != own) {
            let name = corpus_name(&other);
            let pairs = || {
                read(other.join("parallel"))
                    .map(|corpora| corpora.into_iter().flat_map(|corpus| corpus.pairs))
            };
            match name.split_once('-') {
                Some((_, target)) if target == pair.target.code => {
                    corpora.monolingual.extend(pairs()?.map(|pair| pair.target))
                }
                Some((source, _)) if source == pair.source.code && pair.lender().is_some() => {
                    corpora.source_text.extend(pairs()?.map(|pair| pair.source))
                }
                _ => {}
            }
        }
        Ok(corpora)
    }
}

/// A file's lines, less any blank ones at its end.
pub fn read_lines(path: &Path) -> Result<Vec<String>, CorpusError> {
    let mut lines = Input::open(Some(path))?.collect::<Result<Vec<_>, _>>()?;
    lines.truncate(lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1));
    Ok(lines)
}

/// The visible files of a folder in name order. A folder that is not there has none.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>, CorpusError> {
    let mut files = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    files.retain(|file| file.is_file() && !corpus_name(file).is_empty());
    Ok(files)
}

pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>, CorpusError> {
    let listed = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths = listed.map_err(|cause| CorpusError::Folder { folder: folder.into(), cause })?;
    paths.sort();
    Ok(paths)
}

pub(super) fn corpus_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().split('.').next().unwrap_or_default().into()
}
