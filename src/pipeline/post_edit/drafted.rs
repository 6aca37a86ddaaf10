//! The engine's translation word by word, with the source word behind each.

use std::ops::Range;

use super::spelled::Spelled;
use crate::grammar::pattern::Origin;
use crate::grammar::{Author, EntryFields, Features, Language, Pair, Phrase, Pos};
use crate::model::options::SourceKey;
use crate::pipeline::correct::{Joined, Sentence, Written, join};
use crate::pipeline::forms::Forms;
use crate::pipeline::generate::Generator;
use crate::pipeline::graph::{Graph, Step};
use crate::pipeline::rank::Beam;
use crate::pipeline::source::Source;
use crate::pipeline::word::{Tokens, Word};
use crate::pipeline::{Translator, Worker};
use crate::text::{Span, Text, TokenKind};

/// Added to a step's score, this makes the search take it if it can. Taken off, it bars the step.
pub(super) const DECISIVE: f32 = 50.0;

/// What a word of a draft is remembered by.
#[derive(Clone)]
pub(super) struct Outline {
    pub text: Text,
    pub kind: TokenKind,
    /// What tells it from the same word elsewhere: a content word's source, or the side on which a sign stands.
    pub role: SourceKey,
    /// Whether a confirmed segment may reword it. The user's entries and rules come first.
    pub is_open: bool,
}

impl Outline {
    pub fn of(
        pair: &Pair,
        sentence: Sentence,
        written: &Written,
        path: &[u32],
        graph: &Graph,
        forms: &Forms,
    ) -> Self {
        let word_at = |step: &u32| graph.edge_of(&graph.steps[*step as usize]).word;
        let (surface, word) = (forms.get(written.form), word_at(&path[written.steps.end - 1]));
        let role = word.and_then(|word| match surface.kind {
            TokenKind::Punctuation => {
                let before = &sentence.text[..span_of(sentence, word.tokens).start_byte];
                let opens = before.is_empty() || before.ends_with(char::is_whitespace);
                Some(SourceKey::default().variant(opens.into()))
            }
            _ => term_key(pair, word),
        });
        Self {
            text: surface.text.clone(),
            kind: surface.kind,
            role: role.unwrap_or_default(),
            is_open: matches!(surface.kind, TokenKind::Word | TokenKind::Punctuation)
                && !path[written.steps.clone()].iter().filter_map(word_at).any(is_decided),
        }
    }
}

/// Whether the user's entries or rules have settled a word, which learning then leaves alone.
pub(super) fn is_decided(word: &Word) -> bool {
    (word.is_users() && word.facts.origin != Origin::Confirmed)
        || word.facts.origin == Origin::Kept
        || word.firings().any(|firing| firing.rule.author == Author::User)
}

/// What a content word's confirmed wordings are filed under. A sense that a condition chose has its own.
pub(super) fn term_key(pair: &Pair, word: &Word) -> Option<SourceKey> {
    let (part, pos) = (word.part?, word.facts.pos);
    let is_word = part.verbatim.as_ref().is_none_or(|verbatim| verbatim.kind == TokenKind::Word);
    let is_open_to_choice = word.given.is_none() || word.facts.origin == Origin::Confirmed;
    (is_word && is_open_to_choice && (pos.is_content() || pos == Pos::OTHER)).then(|| {
        let sense = word.senses.first();
        let lemma = pair.source.folding().loose(sense.map_or(&part.lemma, |entry| &entry.lemma));
        let class = match pos {
            Pos::VERB => 0,
            Pos::NAME => 1,
            _ => 2,
        };
        SourceKey::lemma(&lemma, sense.map_or("", |entry| &entry.fields.when)).variant(class)
    })
}

/// A content word of the source, or a multiword entry.
pub(super) struct Term {
    pub key: SourceKey,
    pub source: Span,
    pub typed: Text,
    pub headword: Text,
    pub pos: Pos,
    /// Those of the word that the engine wrote.
    pub target_pos: Pos,
    pub features: Features,
    /// Its words in the draft, and the one that says most.
    pub words: Range<usize>,
    pub principal: usize,
    /// The translations that the engine knows, each with its entry if it has one.
    pub known: Vec<(Phrase, Option<EntryFields>)>,
    pub chosen: Option<Phrase>,
    /// Whether the engine only transliterated or copied it, for want of an entry.
    pub is_guessed: bool,
}

pub(super) struct DraftedWord {
    pub spelled: Spelled,
    pub outline: Outline,
    /// The source words behind it, and the address of the translation that they were given.
    pub source: Span,
    pub translation: usize,
    /// Whether a rule wrote it, with no source word of its own.
    pub is_inserted: bool,
    pub agrees: bool,
    pub term: Option<usize>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
    pub words: Vec<DraftedWord>,
    pub terms: Vec<Term>,
}

/// One way of writing a word, as the search is about to weigh it.
pub(super) struct Offered<'a> {
    pub word: &'a Word<'a>,
    pub source: Span,
    pub translation: Source<'a>,
    pub estimate: f32,
    step: &'a Step,
    generator: &'a Generator<'a>,
}

impl Offered<'_> {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let forms = self.generator.choices[self.step.choice as usize].forms.iter();
        forms.map(|&form| self.generator.forms.get(form).text.as_str())
    }

    /// Bars learned phrases, which hide which word translates which.
    pub fn word_by_word(&self) -> f32 {
        if self.word.phrases.is_some() { -DECISIVE } else { 0.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    AsSearched,
    Revised,
}

impl Worker<'_> {
    /// The best translation, once `favour` has added to the score of each way of writing a word.
    pub(super) fn drafted(
        &mut self,
        text: &str,
        finish: Finish,
        mut favour: impl FnMut(&Offered) -> f32,
    ) -> Draft {
        let mut draft = Draft::default();
        let rest = self.sentences(text, |gap, prepared| {
            let (pair, sentence, generator) =
                (prepared.explainer.pair, prepared.explainer.sentence, prepared.generator);
            let graph = favouring(prepared.explainer.graph, sentence, generator, &mut favour);
            prepared.search.run(&graph, generator, prepared.scorer, Beam::BEST);
            let path = prepared.search.best_path();
            let joined = join(pair, sentence, &graph, &path, generator, finish == Finish::Revised);
            draft.text += gap;
            draft.append(sentence, &graph, &path, generator, &joined);
        });
        draft.text += rest;
        draft
    }
}

fn favouring<'s>(
    graph: &Graph<'s>,
    sentence: Sentence,
    generator: &Generator,
    mut favour: impl FnMut(&Offered) -> f32,
) -> Graph<'s> {
    let mut favoured = |step: &Step| {
        let bonus = graph.origin_of(step).map_or(0.0, |(word, translation)| {
            let source = span_of(sentence, word.tokens);
            favour(&Offered { word, source, translation, estimate: step.estimate, step, generator })
        });
        Step { score: step.score + bonus, estimate: step.estimate + bonus, ..*step }
    };
    graph.with_steps(|steps| steps.iter().map(&mut favoured).collect())
}

fn span_of(sentence: Sentence, tokens: Tokens) -> Span {
    let [first, last] = [tokens.first, tokens.last].map(|token| sentence.tokens[usize::from(token)].span);
    Span { end_byte: last.end_byte, ..first }
}

impl Draft {
    fn append(
        &mut self,
        sentence: Sentence,
        graph: &Graph,
        path: &[u32],
        generator: &Generator,
        joined: &Joined,
    ) {
        let (translator, shift) = (generator.translator, self.text.len());
        let pair = translator.pair();
        self.text += &joined.text;
        for run in joined.words.chunk_by(|a, b| a.steps.end == b.steps.end) {
            let step = &graph.steps[path[run[0].steps.end - 1] as usize];
            let Some((word, translation)) = graph.origin_of(step) else { continue };
            let (source, first, key) =
                (span_of(sentence, word.tokens), self.words.len(), term_key(pair, word));
            self.words.extend(run.iter().map(|written| {
                let outline = Outline::of(pair, sentence, written, path, graph, &generator.forms);
                DraftedWord {
                    spelled: Spelled::new(
                        &pair.target,
                        &outline.text,
                        written.span.shifted(shift),
                        outline.kind,
                    ),
                    outline,
                    source,
                    translation: translation.address(),
                    is_inserted: word.facts.origin == Origin::Inserted,
                    agrees: !word.agreements.is_empty(),
                    term: key.map(|_| self.terms.len()),
                }
            }));
            let Some((key, part)) = key.zip(word.part) else { continue };
            let chosen = phrase_of(&pair.target, translation);
            let entry_of = |source| match source {
                Source::Entry(entry) => Some(entry.fields.clone()),
                _ => None,
            };
            let known = Source::of(word).filter_map(|it| Some((phrase_of(&pair.target, it)?, entry_of(it))));
            self.terms.push(Term {
                key,
                source,
                typed: source.of(sentence.text).into(),
                headword: word.senses.first().map_or(&part.lemma, |entry| &entry.fields.source).clone(),
                pos: word.facts.pos,
                target_pos: chosen.as_ref().and_then(|phrase| phrase.head().pos).unwrap_or(word.facts.pos),
                features: generator.choices[step.choice as usize].features,
                words: first..self.words.len(),
                principal: first
                    + rarest(translator, self.words[first..].iter().map(|word| word.spelled.text.as_str())),
                known: known.collect(),
                chosen,
                is_guessed: matches!(translation, Source::Transliterated(_))
                    || matches!(word.facts.origin, Origin::Unknown | Origin::Guessed),
            });
        }
    }

    /// Whether a word is telling enough to be found anywhere in a post-edit.
    pub fn is_anchor(&self, index: usize) -> bool {
        let word = &self.words[index];
        match word.term {
            Some(term) => self.terms[term].principal == index,
            None => word.spelled.is_content || word.spelled.is_literal(),
        }
    }
}

pub(super) fn phrase_of(target: &Language, source: Source) -> Option<Phrase> {
    let headed = |words: &mut dyn Iterator<Item = &str>, pos| Phrase::headed(words, pos, target);
    match source {
        Source::Entry(entry) => Some(entry.target.clone()),
        Source::Rule(phrase) => Some(phrase.clone()),
        Source::Transliterated(spelling) => Some(spelling.phrase.clone()),
        Source::Itself(part) => headed(&mut [part.lemma.as_str()].into_iter(), part.facts.pos),
        Source::Lemma(option, part) => headed(&mut option.words(), part.facts.pos),
        Source::Phrase(..) => None,
    }
}

/// The place of the word that the language model knows least, or else of the longest.
pub(super) fn rarest<'a>(translator: &Translator, words: impl Iterator<Item = &'a str>) -> usize {
    let rarity = |word: &str| word.len() as f32 / 1000.0 - translator.frequency(word).unwrap_or(0.0);
    words.map(rarity).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}
