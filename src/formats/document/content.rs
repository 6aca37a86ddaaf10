//! A paragraph in no format: its text, and codes for the markup within it.

mod builder;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(super) use self::builder::ContentBuilder;
use crate::text::{Piece, SentenceRules, Span, Tag, TagKind, TaggedText, Text, is_direction_mark};

pub(super) const STAND_IN_BYTES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A pair that may be dropped or repeated, such as bold.
    Style,
    /// A pair that must be written exactly once, such as a link.
    Wrapper,
    /// Stands as a word: a field, a picture or a variable.
    Word,
    /// A word that a translation may leave out, as a singular may its count.
    OptionalWord,
    /// Marks a place, such as a footnote's.
    Anchor,
    /// Ends a sentence: a tab or a line break.
    Break,
}

impl Role {
    pub fn is_pair(self) -> bool {
        matches!(self, Self::Style | Self::Wrapper)
    }

    /// A character of [`STAND_IN_BYTES`] that sentence splitting treats as it should treat the code.
    fn stand_in(self) -> char {
        match self {
            Self::Word | Self::OptionalWord => '\u{fffc}',
            Self::Break => '\u{2028}',
            _ => '\u{200e}',
        }
    }
}

/// Where the skeleton finds some markup: for most formats, bytes of the file.
pub type Markup = Range<usize>;

#[derive(Clone, Debug)]
pub struct Code {
    pub role: Role,
    /// What a closing code, or the same code in a target, is matched by.
    pub key: Text,
    /// For the translator.
    pub label: Text,
    pub open: Markup,
    /// Empty for most codes that stand alone.
    pub close: Markup,
    /// What a pair encloses, or the stand-in of any other code. Empty for one that only a target has.
    span: Span,
    parent: Option<usize>,
}

impl Code {
    pub fn new(role: Role, key: &str, label: &str, open: Markup) -> Self {
        let label = label[..label.floor_char_boundary(200)].into();
        Self { role, key: key.into(), label, open, close: 0..0, span: Span::default(), parent: None }
    }

    /// Whether a translation that lacks it gets it all the same.
    pub fn is_required(&self) -> bool {
        !matches!(self.role, Role::Style | Role::OptionalWord) && !self.span.range().is_empty()
    }
}

#[derive(Default)]
pub struct Content {
    text: String,
    /// By start, and outer before inner.
    codes: Vec<Code>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Shape(String, Vec<(Role, Span)>);

/// A stretch of a paragraph as the translator sees it.
#[derive(Default)]
pub struct Excerpt {
    pub text: TaggedText,
    /// The code of each tag number, from 1. They ascend.
    pub codes: Vec<usize>,
    /// The pairs that enclose all of it, and so have no tags.
    pub around: Vec<usize>,
}

impl Excerpt {
    pub fn code(&self, number: u32) -> Option<usize> {
        self.codes.get((number as usize).checked_sub(1)?).copied()
    }

    pub fn number(&self, code: usize) -> Option<u32> {
        Some(self.codes.binary_search(&code).ok()? as u32 + 1)
    }
}

impl Content {
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), codes: Vec::new() }
    }

    /// With a stand-in for each code that is not a pair.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn code(&self, index: usize) -> &Code {
        &self.codes[index]
    }

    /// The same for two that can take one translation.
    pub fn shape(&self) -> Shape {
        Shape(self.text.clone(), self.codes.iter().map(|code| (code.role, code.span)).collect())
    }

    /// Those that have words.
    pub fn sentences(&self, rules: &SentenceRules) -> Vec<Span> {
        let sentences = rules.split(&self.text).into_iter().filter(|text| text.contains(char::is_alphabetic));
        let span =
            |text: &str| Span::from(0..text.len()).shifted(text.as_ptr().addr() - self.text.as_ptr().addr());
        sentences.map(span).collect()
    }

    pub fn trimmed(&self) -> Span {
        self.trim((0..self.text.len()).into())
    }

    /// Without the spaces, anchors and breaks at its edges.
    pub fn trim(&self, span: Span) -> Span {
        let is_blank = |c: char| c.is_whitespace() || is_direction_mark(c);
        let rest = span.of(&self.text).trim_start_matches(is_blank);
        Span::from(0..rest.trim_end_matches(is_blank).len()).shifted(span.end_byte - rest.len())
    }

    pub fn excerpt(&self, span: Span) -> Excerpt {
        let starting_before = |byte| self.codes.partition_point(|code| code.span.start_byte < byte);
        let first = starting_before(span.start_byte);
        let earlier = std::iter::successors(first.checked_sub(1), |&index| self.codes[index].parent);
        let mut codes: Vec<_> =
            earlier.filter(|&at| self.codes[at].span.end_byte > span.start_byte).collect();
        codes.reverse();
        codes.extend(first..starting_before(span.end_byte));
        let (around, mut codes): (Vec<_>, Vec<_>) = codes.into_iter().partition(|&index| {
            let Code { role, span: own, .. } = self.codes[index];
            role.is_pair() && own.start_byte <= span.start_byte && own.end_byte >= span.end_byte
        });
        let text = self.tagged(span, &codes);
        codes.extend(starting_before(self.text.len())..self.codes.len());
        Excerpt { text, codes, around }
    }

    fn tagged(&self, span: Span, codes: &[usize]) -> TaggedText {
        let (mut tagged, mut done_bytes) = (TaggedText::default(), span.start_byte);
        let mut push = |byte: usize, number, kind| {
            let byte = byte.clamp(done_bytes, span.end_byte);
            tagged.push_str(&self.text[done_bytes..byte]);
            tagged.push_tag(Tag { number, kind });
            done_bytes = byte + if kind == TagKind::Alone { STAND_IN_BYTES } else { 0 };
        };
        let mut open: Vec<(usize, u32)> = Vec::new();
        for (number, code) in (1..).zip(codes.iter().map(|&index| &self.codes[index])) {
            while let Some((end, number)) = open.pop_if(|(end, _)| *end <= code.span.start_byte) {
                push(end, number, TagKind::Close);
            }
            if code.role.is_pair() {
                open.push((code.span.end_byte, number));
            }
            push(
                code.span.start_byte,
                number,
                if code.role.is_pair() { TagKind::Open } else { TagKind::Alone },
            );
        }
        open.into_iter().rev().for_each(|(end, number)| push(end, number, TagKind::Close));
        tagged.push_str(&self.text[done_bytes..span.end_byte]);
        tagged
    }

    /// A translation of all this content, with our tag numbers. Codes that only it has become ours too.
    pub fn adopt(&mut self, target: &Self) -> TaggedText {
        let ours = self.excerpt(self.trimmed());
        let mut unused: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, code) in self.codes.iter().enumerate().rev() {
            unused.entry((code.key.clone(), code.role.is_pair())).or_default().push(index);
        }
        let theirs = target.excerpt(target.trimmed());
        let (codes, mut last_number) = ([theirs.around, theirs.codes].concat(), ours.codes.len() as u32);
        let number = |&index: &usize| {
            let code = &target.codes[index];
            if let Some(same) = unused.get_mut(&(code.key.clone(), code.role.is_pair())).and_then(Vec::pop) {
                return ours.number(same);
            }
            let span = (self.text.len()..self.text.len()).into();
            self.codes.push(Code { span, parent: None, ..code.clone() });
            last_number += 1;
            Some(last_number)
        };
        let (numbers, mut adopted): (Vec<_>, _) = (codes.iter().map(number).collect(), TaggedText::default());
        for piece in target.tagged(target.trimmed(), &codes).pieces() {
            match piece {
                Piece::Text(text) => adopted.push_str(text),
                Piece::Tag(tag) => {
                    if let Some(number) = numbers[tag.number as usize - 1] {
                        adopted.push_tag(Tag { number, ..tag });
                    }
                }
            }
        }
        adopted
    }
}
