//! Taking the tags out of a text for the engine, and putting them into its translation.

use super::placing::{Link, Mark, place};
use crate::text::{Piece, Span, Tag, TagKind, TaggedText};

/// Digits after a shorter word are part of it, as in km² and CO₂.
const MIN_CITING_CHARS: usize = 3;

pub(super) struct Untagged {
    pub text: String,
    /// The tags that have no placeholder.
    pub marks: Vec<Mark>,
    placeholders: Vec<Placeholder>,
    /// Numbers in a pair of their own that are written onto a word, as raised references are. Each is one mark.
    references: Vec<(Tag, String)>,
}

struct Placeholder {
    text: String,
    tag: Tag,
    /// Whether it stands for a break between two lines, and so has a line of its own.
    is_break: bool,
}

impl Untagged {
    pub fn new(source: &TaggedText) -> Self {
        let mut name = String::from("t");
        while source.text().contains(&format!("{{{name}")) {
            name.push('t');
        }
        let mut untagged =
            Self { text: String::new(), marks: Vec::new(), placeholders: Vec::new(), references: Vec::new() };
        let mut done_bytes = 0;
        let pieces: Vec<_> = source.pieces().collect();
        let mut rest = pieces.as_slice();
        while let Some(&piece) = rest.split_off_first() {
            let tag = match piece {
                Piece::Text(text) => {
                    untagged.text += text;
                    done_bytes += text.len();
                    continue;
                }
                Piece::Tag(tag) => tag,
            };
            let (before, after) = source.text().split_at(done_bytes);
            if let [Piece::Text(digits), Piece::Tag(close), later @ ..] = rest
                && (tag.kind, *close) == (TagKind::Open, Tag { kind: TagKind::Close, ..tag })
                && digits.starts_with(char::is_numeric)
                && digits.chars().all(|c| c.is_numeric() || ",-–".contains(c))
                && ends_in_word(before)
                && !after[digits.len()..].starts_with(char::is_alphanumeric)
            {
                let tag = Tag { kind: TagKind::Alone, ..tag };
                untagged.marks.push(Mark { byte: untagged.text.len(), tag });
                untagged.references.push((tag, (*digits).into()));
                (rest, done_bytes) = (later, done_bytes + digits.len());
                continue;
            }
            let follows_word =
                before.chars().rev().take_while(|c| !c.is_whitespace()).any(char::is_alphanumeric);
            let leads_word = after.starts_with(char::is_alphanumeric);
            if tag.kind != TagKind::Alone || follows_word != leads_word {
                untagged.marks.push(Mark { byte: untagged.text.len(), tag });
                continue;
            }
            let placeholder =
                Placeholder { text: format!("{{{name}{}}}", tag.number), tag, is_break: leads_word };
            let edge = if placeholder.is_break { "\n" } else { "" };
            untagged.text.extend([edge, &placeholder.text, edge]);
            untagged.placeholders.push(placeholder);
        }
        untagged
    }

    /// `links` are in the order of `target`. A placeholder that it lacks goes at its end.
    pub fn tag(&self, target: &str, links: &[Link]) -> TaggedText {
        let mut tags: Vec<(Span, Tag)> = Vec::new();
        let placed = place(&self.text, &self.marks, links, target.len());
        tags.extend(placed.into_iter().map(|Mark { byte, tag }| ((byte..byte).into(), tag)));
        for placeholder in &self.placeholders {
            let start = target.find(&placeholder.text);
            let mut bytes =
                start.map_or(target.len()..target.len(), |start| start..start + placeholder.text.len());
            if placeholder.is_break {
                bytes.start -= usize::from(target[..bytes.start].ends_with('\n'));
                bytes.end += usize::from(target[bytes.end..].starts_with('\n'));
            }
            tags.push((bytes.into(), placeholder.tag));
        }
        tags.sort_by_key(|(span, _)| span.start_byte);
        let (mut tagged, mut done_bytes) = (TaggedText::default(), 0);
        for (span, tag) in tags {
            tagged.push_str(target.get(done_bytes..span.start_byte).unwrap_or_default());
            match self.references.iter().find(|(reference, _)| *reference == tag) {
                Some((_, digits)) => {
                    tagged.push_tag(Tag { kind: TagKind::Open, ..tag });
                    tagged.push_str(digits);
                    tagged.push_tag(Tag { kind: TagKind::Close, ..tag });
                }
                None => tagged.push_tag(tag),
            }
            done_bytes = done_bytes.max(span.end_byte);
        }
        tagged.push_str(&target[done_bytes..]);
        tagged
    }

    pub fn has_mark_within(&self, span: Span) -> bool {
        let first = self.marks.partition_point(|mark| mark.byte <= span.start_byte);
        self.marks.get(first).is_some_and(|mark| mark.byte < span.end_byte)
    }
}

fn ends_in_word(text: &str) -> bool {
    let word = text.trim_end_matches(['.', ',', ';', ':', ')', '"', '”']).chars().rev();
    word.take(MIN_CITING_CHARS).filter(|c| c.is_alphabetic()).count() == MIN_CITING_CHARS
}
