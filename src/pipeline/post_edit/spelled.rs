//! A word of a target text, with what the target's morphology can tell of it.

use crate::grammar::morphology::Analysis;
use crate::grammar::{Language, Pos};
use crate::text::{Key, Span, Text, TokenKind, tokenise, with_digits};

/// Words that begin with this many letters alike may be forms of one word.
const STEM_LETTERS: usize = 4;

pub(super) struct Spelled {
    pub text: Text,
    /// Without what the next word did to its end.
    pub bare: Text,
    pub span: Span,
    pub kind: TokenKind,
    /// The same for all its spellings, and for a number in any script.
    pub key: Key,
    pub analyses: Vec<Analysis>,
    /// Whether it is a word, and in no closed class.
    pub is_content: bool,
    pub is_negative: bool,
}

impl Spelled {
    pub fn new(target: &Language, text: &str, span: Span, kind: TokenKind) -> Self {
        let (written, bare) = (text.into(), target.without_sandhi(text));
        let text = bare.as_str();
        let analyses = if kind == TokenKind::Word { target.analyse(text, None) } else { Vec::new() };
        let has_exact = analyses.iter().any(|analysis| analysis.is_exact);
        let likely = || analyses.iter().filter(|analysis| analysis.is_exact == has_exact);
        let negates = |it: &&Analysis| target.is_negative(it.lexeme.key, it.lexeme.pos, &it.features);
        Self {
            text: written,
            span,
            kind,
            key: match kind {
                TokenKind::Number => Key::of(&with_digits(text, '0')),
                _ => target.folding().key(text),
            },
            is_content: kind == TokenKind::Word && likely().all(|it| it.lexeme.pos.is_content()),
            is_negative: likely().any(|it| negates(&it) && !it.lexeme.pos.is_content())
                || (likely().next().is_some() && likely().all(|it| negates(&it))),
            analyses,
            bare,
        }
    }

    pub fn all(target: &Language, text: &str) -> Vec<Self> {
        tokenise(text).map(|token| Self::new(target, token.span.of(text), token.span, token.kind)).collect()
    }

    /// Whether it is spelled so, or is a form of a lemma that is.
    pub fn is_form_of(&self, lemma: Key) -> bool {
        self.key == lemma || self.analyses.iter().any(|analysis| analysis.lexeme.key == lemma)
    }

    pub fn shares_lemma(&self, other: &Self) -> bool {
        self.key == other.key || self.analyses.iter().any(|analysis| other.is_form_of(analysis.lexeme.key))
    }

    pub fn may_be(&self, is_wanted: impl Fn(Pos) -> bool) -> bool {
        self.analyses.iter().any(|analysis| is_wanted(analysis.lexeme.pos))
    }

    /// Whether it must arrive in any translation.
    pub fn is_literal(&self) -> bool {
        !matches!(self.kind, TokenKind::Word | TokenKind::Punctuation)
    }
}

/// How alike two words look, from 0 to 1. An ending counts for little.
pub(super) fn resemblance(a: &str, b: &str) -> f32 {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let shorter = a.chars().count().min(b.chars().count());
    let by_stem = if shared >= STEM_LETTERS { 0.9 * shared as f32 / shorter as f32 } else { 0.0 };
    if shorter < 3 { 0.0 } else { by_stem.max(strsim::normalized_levenshtein(a, b) as f32) }
}

/// Just enough of a word to match it quickly.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub exact: Key,
    pub stem: Key,
    /// Its letters, and one for being a word.
    pub size: f32,
}

impl Shape {
    pub fn of(target: &Language, text: &str) -> Self {
        let stem: Text = target.folding().loose(text).chars().take(STEM_LETTERS).collect();
        Self { exact: Key::of(text), stem: Key::of(&stem), size: text.chars().count() as f32 + 1.0 }
    }
}
