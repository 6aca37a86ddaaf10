//! Translating text with inline tags. The engine sees none of them, and they then follow their words' links.

mod placing;
mod untagged;

use self::placing::Link;
use self::untagged::Untagged;
use super::Worker;
use super::trace::{Candidate, TokenTrace, Trace};
use crate::text::{Piece, Span, TagKind, TaggedText, Text, tokenise};

/// Two forms of a word share at least this many first letters.
const STEM_CHARS: usize = 3;
/// How many translations of a word are compared with words that have no links.
const SYNONYMS: usize = 8;
/// Each tag is placed by looking at every word, so a text with more is translated a stretch at a time.
const MAX_STRETCH_TAGS: usize = 500;

/// What the engine is given for a text: no tags, but a placeholder such as `{t1}` for one that stands as a word.
pub fn engine_text(source: &TaggedText) -> String {
    Untagged::new(source).text
}

impl Worker<'_> {
    /// The best translation, with every tag of the source once, and its pairs nested as they were.
    pub fn translate_tagged(&mut self, source: &TaggedText) -> TaggedText {
        let mut translation = TaggedText::default();
        for stretch in stretches(source) {
            self.translate_stretch(&stretch).pieces().for_each(|piece| translation.push(piece));
        }
        translation
    }

    fn translate_stretch(&mut self, source: &TaggedText) -> TaggedText {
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

    /// Anyone's translation with the source's tags, as far as its words can be lined up with the engine's.
    pub fn tag_translation(&mut self, source: &TaggedText, translation: &str) -> TaggedText {
        let untagged = Untagged::new(source);
        if untagged.marks.is_empty() {
            return untagged.tag(translation, &[]);
        }
        let links = self.sources_of_words(&untagged.text, translation).into_iter();
        let links = links.map(|(target, source)| Link { source, target });
        untagged.tag(translation, &links.collect::<Vec<_>>())
    }

    /// The words that each token may become by itself, with its span.
    fn words_alone(&mut self, trace: &Trace, tokens: &[TokenTrace]) -> Vec<(Text, Span)> {
        let mut words = Vec::new();
        for token in tokens {
            for candidate in self.candidates(token.span.of(&trace.source), SYNONYMS) {
                words.extend(candidate.text.split(' ').map(|word| (word.into(), token.span)));
            }
        }
        words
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
            let alone = self
                .words_alone(trace, if is_cut && first < last { &trace.tokens[first..=last] } else { &[] });
            links.extend(tokenise(target.of(text)).map(|token| {
                let word = token.span.shifted(target.start_byte);
                Link {
                    source: Some(likest(word.of(text), &alone).map_or(source, |at| alone[at].1)),
                    target: word,
                }
            }));
        }
        links
    }
}

/// Cuts outside every pair if it can.
fn stretches(text: &TaggedText) -> Vec<TaggedText> {
    let (mut stretches, mut stretch, mut depth) = (Vec::new(), TaggedText::default(), 0);
    for piece in text.pieces() {
        if let Piece::Tag(tag) = piece {
            if stretch.tags().len() >= if depth == 0 { MAX_STRETCH_TAGS } else { 2 * MAX_STRETCH_TAGS } {
                stretches.push(std::mem::take(&mut stretch));
            }
            depth += i32::from(tag.kind == TagKind::Open) - i32::from(tag.kind == TagKind::Close);
        }
        stretch.push(piece);
    }
    stretches.push(stretch);
    stretches
}

/// The first of the known words that is most like this one, if any could be a form of it.
fn likest(word: &str, known: &[(Text, Span)]) -> Option<usize> {
    let likeness = |other: &Text| match other == word {
        true => usize::MAX,
        false => other.chars().zip(word.chars()).take_while(|(a, b)| a == b).count(),
    };
    let likenesses = known.iter().map(|(other, _)| likeness(other)).enumerate().rev();
    let (at, _) =
        likenesses.filter(|&(_, likeness)| likeness >= STEM_CHARS).max_by_key(|&(_, likeness)| likeness)?;
    Some(at)
}
