//! Training a tagger and parser from treebanks. The same corpora and settings give the same model.

mod clusters;
mod gradient;
mod learner;
mod sources;
mod variants;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use gradient::Answer;
use learner::{Example, Learner};
use rustc_hash::FxHashMap;
use variants::variant;

use super::corpora::CorpusError;
use super::progress::{Cancelled, Progress};
use crate::eval::syntax::Accuracy;
use crate::formats::conllu::{ConlluError, Head, Sentence, Word};
use crate::formats::input::InputError;
use crate::grammar::{Inventory, Language};
use crate::model::syntax::clues::{Classes, Clues, clues};
use crate::model::syntax::matrix::LANES;
use crate::model::syntax::network::Shape;
use crate::model::syntax::{Contents, FIXED_RELATIONS, SyntaxModel, Tag, Unreadable};
use crate::pipeline::Parser;
use crate::text::Text;

const BATCH_SENTENCES: usize = 24;
const WARM_UP_STEPS: f32 = 100.0;
/// A clue seen less often than this has no embedding.
const LEAST_CLUES: u32 = 2;
/// A tag or subtype of a relation is learned if it is on at least one word in this many.
const RAREST_LABEL: usize = 40_000;

#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    #[error(
        "there are no trees to learn from; name treebanks under `syntax` in language.ron, as docs/parsing.md shows"
    )]
    NoTrees,
    #[error("there is no corpus {}; add it, or correct its name in language.ron", .0.display())]
    Missing(PathBuf),
    #[error(transparent)]
    Corpus(#[from] CorpusError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Treebank(#[from] ConlluError),
    #[error("the new model {0}")]
    Model(#[from] Unreadable),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

pub struct TrainedSyntax {
    pub bytes: Vec<u8>,
    /// For people.
    pub report: Vec<String>,
}

pub fn train(
    language: &Language,
    inventory: &Inventory,
    corpora: &Path,
    progress: &Progress,
) -> Result<TrainedSyntax, SyntaxError> {
    let settings = &language.manifest.syntax;
    progress.step("Reading the treebanks");
    let read = |names: &[String]| {
        names.iter().map(|name| sources::treebank(corpora, language, name)).collect::<Result<Vec<_>, _>>()
    };
    let (sentences, tuning) = (read(&settings.train)?.concat(), read(&settings.tune)?);
    progress.step("Finding classes of words");
    let vocabulary = Vocabulary::new(&sentences, sources::classes(corpora, language, &sentences, progress)?);
    if vocabulary.tags.is_empty() || vocabulary.clues.is_empty() {
        return Err(SyntaxError::NoTrees);
    }
    let width = |wanted: u8| u16::from(wanted.max(1)).next_multiple_of(LANES as u16);
    let shape = Shape {
        embedding: width(settings.embedding),
        cells: width(settings.cells),
        layers: settings.layers.max(1).into(),
        tags: vocabulary.tags.len() as u16,
        relations: vocabulary.relations.len() as u16,
        reserved: [0; 3],
    };
    let mut random = Rng::with_seed(1);
    let mut learner = Learner::new(shape, vocabulary.clues.len(), settings.dropout, &mut random);
    let mut order: Vec<_> = sentences.iter().collect();
    let batches = order.len().div_ceil(BATCH_SENTENCES);
    for round in 0..settings.rounds {
        progress.step(format!("Learning, round {} of {}", round + 1, settings.rounds));
        random.shuffle(&mut order);
        for (index, batch) in order.chunks(BATCH_SENTENCES).enumerate() {
            progress.advance(index, batches)?;
            let step = (round * batches + index) as f32;
            let left = 1.0 - step / (settings.rounds * batches) as f32;
            let rate = settings.rate * ((step + 1.0) / WARM_UP_STEPS).min(1.5 * left).min(1.0);
            let example = |sentence: &&Sentence| {
                vocabulary
                    .example(&variant(&sentence.words, &settings.contractions, &mut random), &mut random)
            };
            learner.learn(&mut batch.iter().map(example).collect::<Vec<_>>(), rate, &mut random);
        }
    }

    let bytes = vocabulary.to_bytes(&learner);
    let parser = Parser::new(Arc::new(SyntaxModel::from_bytes(bytes.clone())?), &mut inventory.clone());
    let mut report = vec![format!(
        "{} sentences, {} tags, {} relations, {} embeddings",
        sentences.len(),
        shape.tags,
        shape.relations,
        vocabulary.clues.len()
    )];
    for (name, sentences) in settings.tune.iter().zip(tuning) {
        let (mut accuracy, mut annotator) = (Accuracy::default(), parser.annotator(language));
        sentences.iter().for_each(|gold| accuracy.add(&gold.words, &annotator.annotate(&gold.forms())));
        report.push(format!("{name}: {accuracy}"));
    }
    Ok(TrainedSyntax { bytes, report })
}

#[derive(Clone, Copy)]
struct Embedding {
    row: u32,
    count: u32,
}

/// The numbers of all that the network reads and writes.
struct Vocabulary {
    classes: FxHashMap<u64, Classes>,
    clues: FxHashMap<u64, Embedding>,
    tags: Vec<Tag>,
    relations: Vec<Text>,
}

/// In order, with their counts.
fn common<T: Ord + Hash>(items: impl Iterator<Item = T>, least: u32) -> BTreeMap<T, u32> {
    let mut counts = FxHashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().filter(|&(_, count)| count >= least).collect()
}

fn tag_of(word: &Word) -> Tag {
    let lemma = if word.pos == "AUX" { word.lemma.clone() } else { Text::default() };
    Tag { pos: word.pos.clone(), fine: word.fine.clone(), features: word.features.clone(), lemma }
}

impl Vocabulary {
    fn new(sentences: &[Sentence], classes: BTreeMap<u64, Classes>) -> Self {
        let words = || sentences.iter().flat_map(|sentence| &sentence.words);
        let least = (words().count() / RAREST_LABEL) as u32 + 1;
        let relations = common(words().map(|word| word.relation.as_str()), least).into_keys();
        let relations =
            FIXED_RELATIONS.into_iter().chain(relations.filter(|name| !FIXED_RELATIONS.contains(name)));
        let mut vocabulary = Self {
            classes: classes.into_iter().collect(),
            clues: FxHashMap::default(),
            tags: common(words().map(tag_of), least).into_keys().collect(),
            relations: relations.map(Text::from).collect(),
        };
        let counts = common(
            sentences.iter().flat_map(|sentence| vocabulary.clues_of(&sentence.words)).flatten(),
            LEAST_CLUES,
        );
        vocabulary.clues =
            (0..).zip(counts).map(|(row, (clue, count))| (clue, Embedding { row, count })).collect();
        vocabulary
    }

    fn clues_of(&self, words: &[Word]) -> Vec<Clues> {
        let forms: Vec<_> = words.iter().map(|word| word.form.as_str()).collect();
        clues(&forms, |key| self.classes.get(&key).copied().unwrap_or_default())
    }

    fn example(&self, words: &[Word], random: &mut Rng) -> Example {
        // Rare clues are often hidden, so that the network learns to do without them.
        let mut row = |clue: u64| {
            let Embedding { row, count } = *self.clues.get(&clue)?;
            (random.f32() > 0.03 + 1.0 / (1.0 + count as f32)).then_some(row)
        };
        let answer = |(index, word): (usize, &Word)| {
            let find = |name: &str| self.relations.iter().position(|known| known == name);
            let relation =
                find(&word.relation).or_else(|| find(word.relation.split(':').next()?)).unwrap_or(1);
            Answer {
                tag: self.tags.binary_search(&tag_of(word)).ok().map(|tag| tag as u16),
                head: if let Head::Word(head) = word.head { head } else { index },
                relation: relation as u16,
            }
        };
        Example {
            rows: self
                .clues_of(words)
                .into_iter()
                .map(|clues| clues.into_iter().filter_map(&mut row).collect())
                .collect(),
            answers: words.iter().enumerate().map(answer).collect(),
        }
    }

    fn to_bytes(&self, learner: &Learner) -> Vec<u8> {
        let rows = self.clues.iter().map(|(&clue, embedding)| (clue, embedding.row));
        let mut table: Vec<_> =
            rows.chain(self.classes.iter().map(|(&key, classes)| (key, classes.0))).collect();
        table.sort_unstable();
        let Learner { embeddings, network, .. } = learner;
        Contents { tags: &self.tags, relations: &self.relations, table: &table, embeddings, network }
            .to_bytes()
    }
}
