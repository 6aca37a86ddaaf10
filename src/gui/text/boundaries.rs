//! Where graphemes, words and paragraphs begin and end.

use std::ops::Range;

use unicode_properties::UnicodeEmoji;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// The word that holds `offset`, with its marks and joiners; between words, the gap or punctuation mark.
/// An offset at or past the end gives the last one.
pub fn word_at(text: &str, offset: usize) -> Range<usize> {
    let last_begun = text.split_word_bound_indices().take_while(|&(start, _)| start <= offset).last();
    last_begun.map_or(0..0, |(start, word)| start..start + word.len())
}

pub(super) fn paragraph_at(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

pub(super) fn next_grapheme(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
}

pub(super) fn previous_grapheme(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).prev_boundary(text, 0).ok().flatten().unwrap_or(0)
}

/// The nearest grapheme boundary at or before any offset at all.
pub(super) fn snap(text: &str, offset: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let on_boundary = GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0).unwrap_or(true);
    if on_boundary { offset } else { previous_grapheme(text, offset) }
}

pub(super) fn next_word_end(text: &str, offset: usize) -> usize {
    let mut ends = text.unicode_word_indices().map(|(start, word)| start + word.len());
    ends.find(|&end| end > offset).unwrap_or(text.len())
}

pub(super) fn previous_word_start(text: &str, offset: usize) -> usize {
    let starts = text.unicode_word_indices().map(|(start, _)| start);
    starts.take_while(|&start| start < offset).last().unwrap_or(0)
}

/// Where Backspace stops. It takes one character, so that a wrong vowel sign can be mended without
/// retyping the syllable, but all of an emoji or a CRLF.
pub(super) fn backspace_start(text: &str, offset: usize) -> usize {
    let start = previous_grapheme(text, offset);
    let grapheme = &text[start..offset];
    if grapheme.contains(|c: char| matches!(c, '\r' | '\u{fe0f}') || (!c.is_ascii() && c.is_emoji_char())) {
        start
    } else {
        text.floor_char_boundary(offset.saturating_sub(1))
    }
}
