//! Translating text with inline tags. The engine sees none of them, and they then follow their words' links.

mod placing;

use self::placing::{Link, Mark, place};
use super::Worker;
use super::trace::{Candidate, Trace};
use crate::text::{Piece, Span, Tag, TagKind, TaggedText, tokenise};

/// Two forms of a word share at least this many first letters.
const STEM_CHARS: usize = 3;

/// What the engine is given for a text: no tags, but a placeholder such as `{t1}` for one that stands as a word.
pub fn engine_text(source: &TaggedText) -> String {
    Untagged::new(source).text
}

struct Untagged {
    text: String,
    /// The tags that have no placeholder.
    marks: Vec<Mark>,
    placeholders: Vec<Placeholder>,
}

struct Placeholder {
    text: String,
    tag: Tag,
    /// Whether it stands for a break between two lines, and so has a line of its own.
    is_break: bool,
}

impl Untagged {
    fn new(source: &TaggedText) -> Self {
        let mut name = String::from("t");
        while source.text().contains(&format!("{{{name}")) {
            name.push('t');
        }
        let mut untagged = Self { text: String::new(), marks: Vec::new(), placeholders: Vec::new() };
        let mut done_bytes = 0;
        for piece in source.pieces() {
            let tag = match piece {
                Piece::Text(text) => {
                    untagged.text += text;
                    done_bytes += text.len();
                    continue;
                }
                Piece::Tag(tag) => tag,
            };
            let (before, after) = source.text().split_at(done_bytes);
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
    fn tag(&self, target: &str, links: &[Link]) -> TaggedText {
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
            tagged.push_tag(tag);
            done_bytes = done_bytes.max(span.end_byte);
        }
        tagged.push_str(&target[done_bytes..]);
        tagged
    }

    fn has_mark_within(&self, span: Span) -> bool {
        let first = self.marks.partition_point(|mark| mark.byte <= span.start_byte);
        self.marks.get(first).is_some_and(|mark| mark.byte < span.end_byte)
    }
}

impl Worker<'_> {
    /// The best translation, with every tag of the source once, and its pairs nested as they were.
    pub fn translate_tagged(&mut self, source: &TaggedText) -> TaggedText {
        let untagged = Untagged::new(source);
        if untagged.marks.is_empty() {
            return untagged.tag(&self.translate(&untagged.text), &[]);
        }
        let trace = self.trace(&untagged.text, 1);
        self.tag_candidate(source, &trace, trace.best())
    }

    /// A candidate with the source's tags. The trace must be of the source's [`engine_text`].
    pub fn tag_candidate(&mut self, source: &TaggedText, trace: &Trace, candidate: &Candidate) -> TaggedText {
        let untagged = Untagged::new(source);
        let links = self.links(&untagged, trace, candidate);
        untagged.tag(&candidate.text, &links)
    }

    /// Anyone's translation with the source's tags, as far as its words resemble the engine's.
    pub fn tag_translation(&mut self, source: &TaggedText, translation: &str) -> TaggedText {
        let untagged = Untagged::new(source);
        if untagged.marks.is_empty() {
            return untagged.tag(translation, &[]);
        }
        let trace = self.trace(&untagged.text, 1);
        let mut unused = self.links(&untagged, &trace, trace.best());
        let links = tokenise(translation).map(|token| {
            let likeness =
                |link: &Link| likeness(link.target.of(&trace.best().text), token.span.of(translation));
            let best = (0..unused.len()).rev().max_by_key(|&at| likeness(&unused[at]));
            let source = best.filter(|&at| likeness(&unused[at]) > 0).and_then(|at| unused.remove(at).source);
            Link { source, target: token.span }
        });
        untagged.tag(translation, &links.collect::<Vec<_>>())
    }

    /// One for each token of the candidate, or for each part of a copied token that has a tag inside it.
    fn links(&mut self, untagged: &Untagged, trace: &Trace, candidate: &Candidate) -> Vec<Link> {
        let (text, mut links) = (&candidate.text, Vec::new());
        for words in candidate.words.chunk_by(|a, b| b.span.start_byte < a.span.end_byte) {
            let tokens = words.iter().flat_map(|word| word.tokens.clone());
            let (Some(first), Some(last)) = (tokens.clone().min(), tokens.max()) else { continue };
            let source = Span { end_byte: trace.tokens[last].span.end_byte, ..trace.tokens[first].span };
            let target = Span { end_byte: words[words.len() - 1].span.end_byte, ..words[0].span };
            let is_cut = untagged.has_mark_within(source);
            if is_cut && source.of(&trace.source) == target.of(text) {
                links.extend(source.of(&trace.source).char_indices().map(|(byte, letter)| {
                    let own = Span::from(byte..byte + letter.len_utf8());
                    Link {
                        source: Some(own.shifted(source.start_byte)),
                        target: own.shifted(target.start_byte),
                    }
                }));
                continue;
            }
            // A learned phrase has no links inside it, so its words are compared with each token's translation.
            let tokens = trace.tokens[first..=last].iter().filter(|_| is_cut && first < last);
            let alone: Vec<_> =
                tokens.map(|token| (token.span, self.translate(token.span.of(&trace.source)))).collect();
            for word in tokenise(target.of(text)).map(|token| token.span.shifted(target.start_byte)) {
                let fits = alone.iter().flat_map(|(token, own)| {
                    own.split(' ').map(|own| (likeness(own, word.of(text)), *token))
                });
                let best = fits.filter(|(likeness, _)| *likeness > 0).max_by_key(|(likeness, _)| *likeness);
                links.push(Link { source: Some(best.map_or(source, |(_, token)| token)), target: word });
            }
        }
        links
    }
}

/// 0 unless they could be forms of one word.
fn likeness(a: &str, b: &str) -> usize {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    match a == b {
        true => usize::MAX,
        false if shared >= STEM_CHARS => shared,
        false => 0,
    }
}
