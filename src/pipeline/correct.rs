//! Correct: joins a path's words into text, with the target's contractions and the source's spacing.

use std::ops::Range;

use super::endings::correct_endings;
use super::forms::{FormId, Forms, Surface};
use super::generate::Generator;
use super::graph::{Edge, Graph};
use super::post_edit::reword;
use super::revise::revise;
use super::scores::Scores;
use super::trace::{Correction, CorrectionKind};
use super::word::Tokens;
use crate::grammar::pattern::Origin;
use crate::grammar::{LanguageManifest, Pair, Stage};
use crate::text::{Span, Token, TokenKind, WritingSystem};

/// A word as it is finally written.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub form: FormId,
    /// The steps of the path that it came from.
    pub steps: Range<usize>,
    pub span: Span,
    tokens: Tokens,
    touches_next: bool,
}

#[derive(Default)]
pub(super) struct Joined {
    pub text: String,
    pub words: Vec<Written>,
    pub corrections: Vec<Correction>,
    /// What revisions add to the path's scores.
    pub revision_scores: Scores,
}

/// One sentence of a source text.
#[derive(Clone, Copy)]
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
}

pub(super) fn join(
    pair: &Pair,
    sentence: Sentence,
    graph: &Graph,
    path: &[u32],
    generator: &mut Generator,
    revises: bool,
) -> Joined {
    let mut joined = Joined { words: attach_clitics(graph, path, generator), ..Default::default() };
    // A sentence that was already in the target language stays as it was typed.
    let is_translated = |edge: &Edge| {
        edge.word.is_some_and(|word| !matches!(word.facts.origin, Origin::Kept | Origin::Foreign))
    };
    let corrects = pair.manifest.has(Stage::Correct) && graph.edges.iter().any(is_translated);
    if corrects && revises {
        revise(sentence, graph, path, generator, &mut joined);
        correct_endings(graph, path, generator, &mut joined);
    }
    if revises {
        reword(sentence, graph, path, generator, &mut joined);
        // A changed word may call for other sandhi.
        for index in (0..joined.words.len()).filter(|_| !joined.corrections.is_empty()) {
            let next = joined.words.get(index + 1).map(|next| next.form);
            joined.words[index].form = generator.forms.rejoined(joined.words[index].form, next);
        }
    }
    if corrects {
        contract(pair, sentence, &mut joined, &mut generator.forms);
    }
    for index in 0..joined.words.len() {
        if let Some(previous) = index.checked_sub(1) {
            let (left, right) = (&joined.words[previous], &joined.words[index]);
            let gap = sentence.gap(left, right, &generator.forms);
            let [left, right] = [left.form, right.form].map(|form| generator.forms.get(form));
            joined.text += if corrects { typeset(&pair.target.manifest, left, gap, right) } else { gap };
        }
        let start = joined.text.len();
        let surface = generator.forms.get(joined.words[index].form);
        let (word, is_word) = (&surface.text, surface.kind == TokenKind::Word);
        match word
            .chars()
            .next()
            .filter(|&first| is_word && takes_capital(first, &joined.text, sentence, pair))
        {
            Some(first) => joined.text.extend(first.to_uppercase().chain(word.chars().skip(1))),
            None => joined.text += word,
        }
        joined.words[index].span = (start..joined.text.len()).into();
    }
    joined
}

/// A sentence starts with a capital if its source does, or if that has no capitals and ends in punctuation.
fn takes_capital(letter: char, before: &str, sentence: Sentence, pair: &Pair) -> bool {
    let source_asks = || {
        let mut letters = sentence.tokens.iter().flat_map(|token| token.span.of(sentence.text).chars());
        let is_closed = sentence.tokens.last().is_some_and(|last| last.kind == TokenKind::Punctuation);
        let first = letters.find(|first| first.is_alphabetic());
        first.is_some_and(|first| first.is_uppercase() || (is_closed && !WritingSystem::is_small(first)))
    };
    !before.contains(char::is_alphanumeric)
        && WritingSystem::is_small(letter)
        && WritingSystem::of(letter.encode_utf8(&mut [0; 4])) == Some(pair.target.manifest.script)
        && source_asks()
}

/// The space that the target's typography puts between a word and a sign.
fn typeset<'a>(language: &LanguageManifest, left: &Surface, gap: &'a str, right: &Surface) -> &'a str {
    let is_one_of = |surface: &Surface, signs: &str| {
        surface.kind == TokenKind::Punctuation
            && surface.text.chars().count() == 1
            && signs.contains(surface.text.as_str())
    };
    match gap {
        " " if left.kind == TokenKind::Word && is_one_of(right, &language.closing_signs) => "",
        " " if is_one_of(left, &language.opening_signs) && right.kind == TokenKind::Word => "",
        // A full stop or a bracket can stand inside a word.
        "" if is_one_of(left, &language.closing_signs) && !is_one_of(left, ".:)") && right.is_host => " ",
        _ => gap,
    }
}

fn attach_clitics(graph: &Graph, path: &[u32], generator: &mut Generator) -> Vec<Written> {
    let mut words = Vec::with_capacity(path.len());
    let mut pending = None;
    // What the words that are waiting came from.
    let mut waiting: Option<Written> = None;
    let mut flush =
        |emitted: &[super::forms::Emitted], waiting: &mut Option<Written>, current: Option<&Written>| {
            for emitted in emitted {
                let whole = match (waiting.take(), current) {
                    (Some(clitic), Some(host)) if !emitted.has_waited => clitic.merged(host),
                    (Some(clitic), _) => clitic,
                    (None, Some(host)) => host.clone(),
                    (None, None) => continue,
                };
                words.push(Written { form: emitted.form, touches_next: emitted.touches_next, ..whole });
            }
        };
    for (index, step) in path.iter().map(|&step| &graph.steps[step as usize]).enumerate() {
        let Some(word) = graph.edge_of(step).word else { continue };
        for &form in &generator.choices[step.choice as usize].forms {
            let current = Written {
                form,
                steps: index..index + 1,
                span: Span::default(),
                tokens: word.tokens,
                touches_next: false,
            };
            flush(&generator.forms.feed(&mut pending, Some(form)), &mut waiting, Some(&current));
            if pending.is_some() {
                waiting = Some(waiting.map_or_else(|| current.clone(), |earlier| earlier.merged(&current)));
            }
        }
    }
    flush(&generator.forms.feed(&mut pending, None), &mut waiting, None);
    words
}

fn contract(pair: &Pair, sentence: Sentence, joined: &mut Joined, forms: &mut Forms) {
    joined.words.dedup_by(|second, first| {
        let [left, right] = [first.form, second.form].map(|form| &forms.get(form).text);
        let is_as_typed = || {
            [(left, &*first), (right, &*second)]
                .iter()
                .all(|(text, word)| sentence.typed(word.tokens) == text.as_str())
        };
        let Some(result) = pair.target.correction(left, right).filter(|_| !is_as_typed()) else {
            return false;
        };
        joined.corrections.push(Correction {
            before: format!("{left} {right}"),
            after: result.into(),
            kind: CorrectionKind::Spelling,
        });
        *first = Written { form: forms.literal(result, TokenKind::Word), ..first.merged(second) };
        true
    });
}

impl Written {
    pub fn with_form(&self, form: FormId) -> Self {
        Self { form, ..self.clone() }
    }

    pub fn merged(&self, next: &Self) -> Self {
        let tokens = Tokens { first: self.tokens.first, last: next.tokens.last };
        Self { steps: self.steps.start..next.steps.end, tokens, ..next.clone() }
    }
}

impl<'a> Sentence<'a> {
    fn typed(&self, tokens: Tokens) -> &'a str {
        self.tokens[usize::from(tokens.first)].span.of(self.text)
    }

    pub fn covered(&self, tokens: Tokens) -> &'a str {
        &self.text[self.tokens[usize::from(tokens.first)].span.start_byte
            ..self.tokens[usize::from(tokens.last)].span.end_byte]
    }

    /// What stood between a token and the next.
    fn gap_after(&self, token: u16) -> Option<&'a str> {
        let [this, next] = self.tokens.get(token.into()..)?.first_chunk()?;
        Some(&self.text[this.span.end_byte..next.span.start_byte])
    }

    /// Words that were neighbours keep the space between them, and a sign stays against whatever it touched.
    fn gap(&self, left: &Written, right: &Written, forms: &Forms) -> &'a str {
        let [left_form, right_form] = [left.form, right.form].map(|form| forms.get(form));
        let is_sign = |kind| !matches!(kind, TokenKind::Word | TokenKind::Number);
        if left.touches_next {
            return "";
        }
        if left.tokens.last + 1 == right.tokens.first {
            let gap = self.gap_after(left.tokens.last).unwrap_or(" ");
            let is_as_typed =
                || self.typed(left.tokens) == left_form.text && self.typed(right.tokens) == right_form.text;
            let is_parted =
                gap.contains(char::is_whitespace) || is_sign(left_form.kind) || is_sign(right_form.kind);
            return if is_parted || is_as_typed() { gap } else { " " };
        }
        let (before, after) =
            (self.tokens[..=right.tokens.first.into()].iter().rev(), &self.tokens[left.tokens.last.into()..]);
        let hugs = left.tokens != right.tokens
            && ((is_sign(right_form.kind) && is_written_onto(before))
                || (is_sign(left_form.kind) && is_written_onto(after.iter())));
        if hugs { "" } else { " " }
    }
}

/// Whether the first token reaches one that is not punctuation with no space between. So a closing bracket or an
/// address is not written onto the full stop after it, and stays apart from a word that moves there.
fn is_written_onto<'a>(tokens: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let touch = |(a, b): &(&Token, &Token)| {
        a.span.end_byte == b.span.start_byte || b.span.end_byte == a.span.start_byte
    };
    tokens.clone().zip(tokens.skip(1)).take_while(touch).any(|(_, next)| next.kind != TokenKind::Punctuation)
}
