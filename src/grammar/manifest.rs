//! `language.ron` and `pair.ron`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::factors::FactorManifest;
use super::tag_sets::VotingTagger;
use super::{Diagnostic, Factor, Library, SourceFile, Variants};
use crate::text::{Direction, FoldingSpec, SentenceRules, Token, WordRules, WritingSystem, part_final_stop};

/// A fault that leaves nothing to work with.
/// Why a pair or a language could not be compiled at all.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GrammarError {
    #[error("there is no pair `{name}`; choose one of: {known}")]
    UnknownPair { name: String, known: String },
    #[error("there is no language `{name}`; choose one of: {known}")]
    UnknownLanguage { name: String, known: String },
    #[error(transparent)]
    Manifest(Diagnostic),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageManifest {
    pub name: String,
    /// Other tags that files give the language. The first is the one written.
    #[serde(default)]
    pub tags: Vec<String>,
    pub script: WritingSystem,
    #[serde(default)]
    pub direction: Direction,
    /// The font family that the window tries first.
    #[serde(default)]
    pub font: Option<String>,
    /// The `Plural-Forms` of a gettext catalogue, if not one form for 1 and one for the rest.
    #[serde(default)]
    pub plural_forms: Option<String>,
    #[serde(default)]
    pub folding: FoldingSpec,
    #[serde(default)]
    pub sentences: SentenceRules,
    #[serde(default)]
    pub words: WordRules,
    #[serde(default)]
    pub syntax: SyntaxTraining,
    #[serde(default)]
    pub structure: super::structure::StructureRules,
    /// Which word of a phrase inflects, unless braces say.
    #[serde(default)]
    pub phrase_head: PhraseHead,
    /// Features that a phrase shows on its last word, whichever is its head.
    #[serde(default)]
    pub phrase_final_features: Vec<String>,
    /// The words that negate, beside those with `Polarity=Neg`, each with its part of speech if it needs one.
    /// No learned phrase adds or drops one.
    #[serde(default)]
    pub negators: Vec<String>,
    /// Signs that take no space before them, and signs that take none after.
    #[serde(default)]
    pub closing_signs: String,
    #[serde(default)]
    pub opening_signs: String,
    #[serde(default)]
    pub factors: FactorManifest,
    #[serde(default)]
    pub voting_tagger: VotingTagger,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PhraseHead {
    #[default]
    First,
    Last,
}

/// The stages that a pair can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stage {
    /// Script conversion and spelling correction.
    Normalise,
    /// For close pairs: words of the target language are understood in the source, and take its affixes.
    Identify,
    /// A statistical tagger and parser choose each word's reading, and give the tree.
    Parse,
    Correct,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PairManifest {
    pub source: String,
    pub target: String,
    #[serde(default)]
    pub stages: Vec<Stage>,
    /// Another pair whose transfer rules run after this pair's own.
    #[serde(default)]
    pub shares_rules_of: Option<String>,
    /// Features by which rules shape a clause for one kind of translation, so that another kind disagrees with it.
    #[serde(default)]
    pub binding_features: Vec<String>,
    /// Features of a word's likeliest translation that transfer rules see as the word's own.
    #[serde(default)]
    pub sense_features: Vec<String>,
    /// Features that a learned phrase cannot show, so that it never replaces a word that has one.
    #[serde(default)]
    pub phrase_bars: Vec<String>,
    /// Languages whose words are mixed into source text, and pass through.
    #[serde(default)]
    pub foreign: Vec<String>,
    /// A file name under `assets/models/`.
    #[serde(default)]
    pub language_model: Option<String>,
    /// The factors that the default strategy ranks by, beside words.
    #[serde(default)]
    pub ranks_by: Vec<Factor>,
    #[serde(default)]
    pub two_step: Variants,
    /// The log10 odds at which the classifier's ending replaces another. With none, it replaces none.
    #[serde(default)]
    pub corrects_endings: Option<f32>,
    /// Sentences that a new project opens on.
    #[serde(default)]
    pub examples: Vec<String>,
    #[serde(default)]
    pub priors: Priors,
    /// The weight of each feature of a candidate's score.
    #[serde(default)]
    pub weights: BTreeMap<String, f32>,
    #[serde(default)]
    pub training: Training,
}

/// How `tarjuma train` uses a folder of corpora. A corpus is named by its file, less the extensions.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// Corpora that must reach no model.
    pub skip: Vec<String>,
    /// Corpora from which so many pairs are set aside for tuning.
    pub held_out: BTreeMap<String, usize>,
    /// Corpora from which so many pairs are kept out of training and of tuning, to be judged on.
    pub unread: BTreeMap<String, usize>,
    /// Parallel corpora whose target side the language model counts several times.
    pub favoured: Vec<String>,
    pub language_model_order: usize,
    pub language_model_megabytes: f32,
    pub options_megabytes: f32,
    /// With none, the pair's drafts are not revised.
    pub revisions_megabytes: f32,
    pub transducer_megabytes: f32,
    pub gaps_megabytes: f32,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            skip: Vec::new(),
            held_out: BTreeMap::new(),
            language_model_order: 3,
            language_model_megabytes: 10.0,
            options_megabytes: 3.0,
            revisions_megabytes: 0.0,
            transducer_megabytes: 0.5,
            gaps_megabytes: 0.0,
            favoured: Vec::new(),
            unread: BTreeMap::new(),
        }
    }
}

/// How `tarjuma train` makes a language's tagger and parser. `docs/parsing.md` describes each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SyntaxTraining {
    pub train: Vec<String>,
    pub tune: Vec<String>,
    pub skip: Vec<String>,
    pub headwords: Option<String>,
    pub headword_tags: BTreeMap<String, String>,
    pub dropped_features: Vec<String>,
    pub renamed_features: BTreeMap<String, String>,
    pub contractions: BTreeMap<String, String>,
    pub rounds: usize,
    pub rate: f32,
    pub dropout: f32,
    pub embedding: u8,
    pub cells: u8,
    pub layers: u8,
}

impl Default for SyntaxTraining {
    fn default() -> Self {
        Self {
            train: Vec::new(),
            tune: Vec::new(),
            skip: Vec::new(),
            headwords: None,
            headword_tags: BTreeMap::new(),
            dropped_features: Vec::new(),
            renamed_features: BTreeMap::new(),
            contractions: BTreeMap::new(),
            rounds: 12,
            rate: 0.004,
            dropout: 0.15,
            embedding: 96,
            cells: 80,
            layers: 2,
        }
    }
}

/// What each fact about a reading adds to its score before any tagger rule, on a log10 scale.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Priors {
    pub dictionary: f32,
    pub borrowed: f32,
    pub standard: f32,
    /// In full for the commonest words of the language model, and nothing for its rarest.
    pub frequent: f32,
    /// For a word or a guessed stem that the language model has never seen.
    pub unattested: f32,
    pub affix: f32,
    pub loose_spelling: f32,
    pub unknown: f32,
    /// Readings this far behind the best stay in the lattice.
    pub margin: f32,
}

impl Default for Priors {
    fn default() -> Self {
        Self {
            dictionary: 2.0,
            borrowed: 0.0,
            standard: 0.0,
            frequent: 1.5,
            unattested: -1.0,
            affix: -0.2,
            loose_spelling: -1.5,
            unknown: -3.5,
            margin: 2.5,
        }
    }
}

impl LanguageManifest {
    /// Splits and joins tokens into the language's words.
    pub fn cut_words(&self, text: &str, tokens: &mut Vec<Token>) {
        self.words.cut(text, |word| self.sentences.abbreviates(word), tokens);
    }

    /// Moves the next sentence's words into `sentence`. Returns false when none is left.
    pub fn next_sentence(
        &self,
        text: &str,
        tokens: &mut std::iter::Peekable<impl Iterator<Item = Token>>,
        sentence: &mut Vec<Token>,
    ) -> bool {
        let is_found = self.sentences.next_sentence(text, tokens, sentence);
        self.cut_words(text, sentence);
        part_final_stop(text, sentence);
        is_found
    }

    pub fn read(library: &Library, code: &str) -> Result<Self, GrammarError> {
        let unknown =
            || GrammarError::UnknownLanguage { name: code.into(), known: library.languages().join(", ") };
        parse(library.file(&format!("languages/{code}/language.ron")).ok_or_else(unknown)?)
    }
}

impl PairManifest {
    pub fn read(library: &Library, name: &str) -> Result<Self, GrammarError> {
        let unknown = || GrammarError::UnknownPair { name: name.into(), known: library.pairs().join(", ") };
        parse(library.file(&format!("pairs/{name}/pair.ron")).ok_or_else(unknown)?)
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.stages.contains(&stage)
    }
}

fn parse<T: DeserializeOwned>(file: &SourceFile) -> Result<T, GrammarError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    // RON ends a comment only at a line feed.
    let text = file.lines().map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    options.from_str(&text).map_err(|error| {
        GrammarError::Manifest(Diagnostic {
            location: file.location(error.span.start.line as u32),
            column: error.span.start.col as u32,
            message: ron_fault(&error),
            remedy: "correct it as docs/manifests.md shows".into(),
        })
    })
}

/// What is wrong with a RON file, in words for its author.
pub fn ron_fault(error: &ron::error::SpannedError) -> String {
    match &error.code {
        ron::Error::ExceededRecursionLimit => "brackets nest too deeply".into(),
        other => other.to_string(),
    }
}
