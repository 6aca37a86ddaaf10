//! Every stage of a translation as plain data, which the window, `--json` and the tests all read.

use std::ops::Range;

use serde::Serialize;

use crate::grammar::morphology::Morph;
pub use crate::grammar::pattern::Origin;
use crate::grammar::structure::Structure;
use crate::grammar::{Author, EntryFields, Location};
use crate::text::{Span, TokenKind};

/// Every stage of one translation. `tarjuma trace --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trace {
    pub source: String,
    pub sentences: Vec<Span>,
    pub tokens: Vec<TokenTrace>,
    /// Empty if the pair has no parser.
    #[serde(skip_serializing_if = "Structure::is_empty")]
    pub structure: Structure,
    /// Distinct translations, best first. Never empty.
    pub candidates: Vec<Candidate>,
}

/// A source token, with all its readings.
#[derive(Clone, Debug, Serialize)]
pub struct TokenTrace {
    pub span: Span,
    pub kind: TokenKind,
    /// The ISO code of its language, for a word.
    pub language: Option<String>,
    /// The tagger's choice first. Never empty.
    pub readings: Vec<ReadingTrace>,
    /// `None` if the pair has no parser.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub syntax: Option<SyntaxTrace>,
}

/// A token's place in the parser's tree.
#[derive(Clone, Debug, Serialize)]
pub struct SyntaxTrace {
    pub penn: String,
    /// An index into [`Trace::tokens`]. `None` for the root of a sentence.
    pub head: Option<usize>,
    pub relation: String,
}

impl TokenTrace {
    /// Whether it is a word that no lexicon, word list or language model knows.
    pub fn is_unknown(&self) -> bool {
        matches!(self.readings[0].origin, Origin::Guessed | Origin::Unknown)
    }
}

/// One analysis of a token.
#[derive(Clone, Debug, Serialize)]
pub struct ReadingTrace {
    /// The word as its lexicon spells it, after any change of script or correction.
    pub spelling: String,
    pub morphs: Vec<Morph>,
    pub lemma: String,
    pub pos: String,
    /// As CoNLL-U writes them.
    pub features: String,
    /// The note of its first dictionary entry.
    pub gloss: String,
    pub origin: Origin,
    /// Whether a dictionary or word list has its stem. A standard word may be known to the language model alone.
    pub is_listed: bool,
    /// Its share of the tagger's belief, from 0 to 1.
    pub confidence: f32,
    /// Whether it went on to transfer.
    pub is_kept: bool,
    /// The entries of the word and of its clitics.
    #[serde(skip)]
    pub senses: Vec<EntryRef>,
    /// The tagger rules that weighed it.
    pub rules: Vec<RuleRef>,
}

/// A rule, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleRef {
    pub name: String,
    pub note: String,
    pub location: Location,
    pub author: Author,
    #[serde(skip)]
    pub is_tree: bool,
}

/// One translation, with its score and the origin of each word.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Candidate {
    pub text: String,
    pub total: f32,
    /// The language model's log10 probability.
    pub lm: f32,
    /// Their `value × weight` add up to `total`.
    pub features: Vec<FeatureScore>,
    /// The target words in order, before clitics are joined to their hosts.
    pub words: Vec<TargetWord>,
    /// What the first of two steps gave. Empty under any other strategy.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub middle: Vec<MiddleWord>,
    /// The words as the language model saw them.
    pub lm_words: Vec<LmWord>,
    pub deletions: Vec<Deletion>,
    pub corrections: Vec<Correction>,
}

/// One term of a candidate's score.
#[derive(Clone, Debug, Serialize)]
pub struct FeatureScore {
    pub name: &'static str,
    pub value: f32,
    pub weight: f32,
}

/// A word of a candidate, and what it came from.
#[derive(Clone, Debug, Serialize)]
pub struct TargetWord {
    /// One word, or the several that one entry gave.
    pub form: String,
    /// Where it is in the candidate's text. Words written together share their span.
    pub span: Span,
    pub lemma: String,
    pub pos: String,
    pub features: String,
    /// Indexes into [`Trace::tokens`].
    pub tokens: Range<usize>,
    /// Which reading of its first token it came from. `None` for a word that a rule inserted.
    pub reading: Option<usize>,
    pub origin: Origin,
    pub entry: Option<EntryRef>,
    pub learned: Option<LearnedRef>,
    /// The transfer rules that touched it, in order.
    pub rules: Vec<RuleRef>,
    /// Whether the form could not be generated, so that a plainer one stands in.
    pub is_stand_in: bool,
}

/// A dictionary entry, and where it is written.
#[derive(Clone, Debug, Serialize)]
pub struct EntryRef {
    #[serde(flatten)]
    pub fields: EntryFields,
    pub location: Location,
    pub author: Author,
}

/// A translation learned from parallel text.
#[derive(Clone, Debug, Serialize)]
pub struct LearnedRef {
    pub source: String,
    pub target: String,
    /// The part of speech of a pair of lemmas, which inflects. Empty for a phrase, which stands as it is.
    pub pos: String,
    /// How often the source was translated so, and how often at all.
    pub count: u32,
    pub source_count: u32,
}

/// What the language model made of one word.
#[derive(Clone, Debug, Serialize)]
pub struct LmWord {
    /// Empty for the end of a sentence.
    pub text: String,
    pub log10: f32,
    /// The length of the n-gram that matched; 0 for a word that the model has never seen.
    pub ngram_length: u8,
}

/// A source word that a rule left out, or folded into another.
#[derive(Clone, Debug, Serialize)]
pub struct Deletion {
    pub tokens: Range<usize>,
    pub lemma: String,
    pub rule: RuleRef,
}

/// A change made after the search.
#[derive(Clone, Debug, Serialize)]
pub struct Correction {
    pub before: String,
    pub after: String,
    pub kind: CorrectionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CorrectionKind {
    /// A row of `corrections.tsv`.
    Spelling,
    /// A wording learned from parallel text, or from confirmed segments.
    Revision,
    /// The classifier's ending.
    Ending,
}

impl CorrectionKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spelling => "spelling",
            Self::Revision => "revision",
            Self::Ending => "ending",
        }
    }
}

/// A target lemma, with only the features that its source decides.
#[derive(Clone, Debug, Serialize)]
pub struct MiddleWord {
    pub lemma: String,
    pub pos: String,
    pub features: String,
    /// An index into [`Candidate::words`].
    pub word: usize,
}

impl Trace {
    /// The translation.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// A token as the source spells it.
    pub fn typed(&self, token: usize) -> &str {
        self.tokens[token].span.of(&self.source)
    }

    /// The tokens of the sentence that a token is in.
    pub fn sentence_of(&self, token: usize) -> Range<usize> {
        let first_from = |byte| self.tokens.partition_point(|token| token.span.start_byte < byte);
        let sentence = self.sentences.iter().find(|span| token < first_from(span.end_byte));
        sentence.map_or(0..0, |span| first_from(span.start_byte)..first_from(span.end_byte))
    }

    /// The source from the first of some tokens to the last.
    pub fn covered(&self, tokens: &Range<usize>) -> &str {
        &self.source[self.tokens[tokens.start].span.start_byte..self.tokens[tokens.end - 1].span.end_byte]
    }

    /// How many of the tokens are words, and how many of those are known.
    pub fn known_words(&self) -> KnownWords {
        let words = || self.tokens.iter().filter(|token| token.kind == TokenKind::Word);
        KnownWords { words: words().count(), known: words().filter(|token| !token.is_unknown()).count() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownWords {
    pub words: usize,
    pub known: usize,
}

impl Candidate {
    /// Every transfer rule that shaped it, once each.
    pub fn rules(&self) -> Vec<&RuleRef> {
        let mut rules = Vec::new();
        for rule in
            self.words.iter().flat_map(|word| &word.rules).chain(self.deletions.iter().map(|d| &d.rule))
        {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        rules
    }

    /// The tokens of each word that a rule wrote or deleted.
    pub fn touched_by(&self, rule: &RuleRef) -> impl Iterator<Item = &Range<usize>> {
        let written = self.words.iter().filter(|word| word.rules.contains(rule)).map(|word| &word.tokens);
        let deleted = self.deletions.iter().filter(|deletion| deletion.rule == *rule);
        written.chain(deleted.map(|deletion| &deletion.tokens))
    }

    /// This candidate, then `gap`, then one for the next sentence, whose tokens start at `first_token`.
    pub(super) fn append(&mut self, gap: &str, next: &Self, first_token: usize) {
        self.text += gap;
        let shift = self.text.len();
        let shifted = |tokens: &Range<usize>| tokens.start + first_token..tokens.end + first_token;
        self.text += &next.text;
        self.total += next.total;
        self.lm += next.lm;
        self.features.iter_mut().zip(&next.features).for_each(|(sum, feature)| sum.value += feature.value);
        self.features.extend(next.features.iter().skip(self.features.len()).cloned());
        let middle = next.middle.iter().cloned();
        self.middle.extend(middle.map(|it| MiddleWord { word: self.words.len() + it.word, ..it }));
        let words = next.words.iter().cloned();
        self.words.extend(words.map(|word| TargetWord {
            span: word.span.shifted(shift),
            tokens: shifted(&word.tokens),
            ..word
        }));
        self.lm_words.extend(next.lm_words.iter().cloned());
        let deletions = next.deletions.iter().cloned();
        self.deletions
            .extend(deletions.map(|deletion| Deletion { tokens: shifted(&deletion.tokens), ..deletion }));
        self.corrections.extend(next.corrections.iter().cloned());
    }
}
