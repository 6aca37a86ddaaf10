//! Text with inline tags, and the form in which a translator types it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TagKind {
    /// `<1>`
    Open,
    /// `</1>`
    Close,
    /// `<1/>`
    Alone,
}

/// Stands for a piece of a document's markup. Each segment numbers its own from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag {
    pub number: u32,
    pub kind: TagKind,
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            TagKind::Open => write!(out, "<{}>", self.number),
            TagKind::Close => write!(out, "</{}>", self.number),
            TagKind::Alone => write!(out, "<{}/>", self.number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Tag(Tag),
}

/// Plain text, and tags at places in it.
///
/// It displays, parses and is stored in its typed form, `Ram reads <1>a book</1><2/>.` Text that only looks like a
/// tag has one more backslash after its `<`, as in `<\1>`. All other text is its own typed form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct TaggedText {
    text: String,
    /// In order, each with its byte in `text`.
    tags: Vec<(usize, Tag)>,
}

impl TaggedText {
    /// Text with no tags, whatever it looks like.
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), tags: Vec::new() }
    }

    /// Any string is a typed form.
    pub fn parse(typed: &str) -> Self {
        let (mut parsed, mut done_bytes) = (Self::default(), 0);
        for (span, tag, is_escaped) in tag_shapes(typed) {
            parsed.push_str(&typed[done_bytes..span.start_byte]);
            if is_escaped {
                parsed.text.extend(["<", &span.of(typed)[2..]]);
            } else {
                parsed.push_tag(tag);
            }
            done_bytes = span.end_byte;
        }
        parsed.push_str(&typed[done_bytes..]);
        parsed
    }

    /// Where the tags are in a typed form, for a text field to mark them or step over them.
    pub fn typed_tags(typed: &str) -> impl Iterator<Item = (Span, Tag)> {
        tag_shapes(typed).filter(|(.., is_escaped)| !is_escaped).map(|(span, tag, _)| (span, tag))
    }

    /// The text without its tags.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each tag in order, with its byte in [`text`](Self::text).
    pub fn tags(&self) -> &[(usize, Tag)] {
        &self.tags
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.tags.is_empty()
    }

    pub fn push_str(&mut self, text: &str) {
        self.text += text;
    }

    pub fn push_tag(&mut self, tag: Tag) {
        self.tags.push((self.text.len(), tag));
    }

    pub fn push(&mut self, piece: Piece) {
        match piece {
            Piece::Text(text) => self.push_str(text),
            Piece::Tag(tag) => self.push_tag(tag),
        }
    }

    /// No piece of text is empty.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut done_bytes = 0;
        let stops = self.tags.iter().map(|&(byte, tag)| (byte, Some(tag))).chain([(self.text.len(), None)]);
        stops.flat_map(move |(byte, tag)| {
            let text = &self.text[std::mem::replace(&mut done_bytes, byte)..byte];
            (!text.is_empty()).then_some(Piece::Text(text)).into_iter().chain(tag.map(Piece::Tag))
        })
    }

    /// With each stretch of text between tags changed.
    pub fn map_text(&self, mut change: impl FnMut(&str) -> String) -> Self {
        let mut changed = Self::default();
        self.pieces().for_each(|piece| match piece {
            Piece::Text(text) => changed.push_str(&change(text)),
            Piece::Tag(tag) => changed.push_tag(tag),
        });
        changed
    }
}

impl fmt::Display for TaggedText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.pieces().try_for_each(|piece| match piece {
            Piece::Tag(tag) => tag.fmt(out),
            Piece::Text(text) => {
                let mut done_bytes = 0;
                for (span, ..) in tag_shapes(text) {
                    write!(out, "{}<\\", &text[done_bytes..span.start_byte])?;
                    done_bytes = span.start_byte + 1;
                }
                out.write_str(&text[done_bytes..])
            }
        })
    }
}

impl From<String> for TaggedText {
    fn from(typed: String) -> Self {
        Self::parse(&typed)
    }
}

impl From<TaggedText> for String {
    fn from(text: TaggedText) -> Self {
        text.to_string()
    }
}

/// Whatever is written like a tag, and whether backslashes follow its `<`.
fn tag_shapes(text: &str) -> impl Iterator<Item = (Span, Tag, bool)> {
    memchr::memchr_iter(b'<', text.as_bytes()).filter_map(move |start| {
        let after = &text[start + 1..];
        let bare = after.trim_start_matches('\\');
        let digits = bare.strip_prefix('/').unwrap_or(bare);
        let end = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = digits[..digits.len() - end.len()].parse().ok().filter(|_| !digits.starts_with('0'))?;
        let (kind, rest) = match (bare.starts_with('/'), end.strip_prefix("/>")) {
            (false, Some(rest)) => (TagKind::Alone, rest),
            (false, None) => (TagKind::Open, end.strip_prefix('>')?),
            (true, _) => (TagKind::Close, end.strip_prefix('>')?),
        };
        Some(((start..text.len() - rest.len()).into(), Tag { number, kind }, bare.len() < after.len()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_text_that_looks_like_a_tag_is_escaped() {
        let text = TaggedText::parse(r"a <1>b</1><2/> <\3> <b> 1<2 C:\x");
        assert_eq!(text.text(), r"a b <3> <b> 1<2 C:\x");
        assert_eq!(text.tags().iter().map(|(byte, _)| *byte).collect::<Vec<_>>(), [2, 3, 3]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_typed_form_loses_nothing(text in r"([<>/\\01ب ]|<1>|</2>|<3/>|<\\1>){0,12}") {
            prop_assert_eq!(&TaggedText::parse(&text).to_string(), &text);
            let plain = TaggedText::plain(text);
            prop_assert_eq!(TaggedText::parse(&plain.to_string()), plain);
        }
    }
}
