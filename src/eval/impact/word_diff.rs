//! Where two wordings differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::text::{Span, tokenise};

/// For each of two texts, the stretches of words that the other lacks there.
pub fn differing_words(texts: [&str; 2]) -> [Vec<Span>; 2] {
    let spans = texts.map(|text| tokenise(text).map(|token| token.span).collect::<Vec<_>>());
    let [old, new] = [0, 1].map(|side| spans[side].iter().map(|it| it.of(texts[side])).collect::<Vec<_>>());
    let mut differing = [Vec::new(), Vec::new()];
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, was, is) = change.as_tag_tuple();
        for (side, words) in [was, is].into_iter().enumerate() {
            if tag != DiffTag::Equal && !words.is_empty() {
                let (first, last) = (spans[side][words.start], spans[side][words.end - 1]);
                differing[side].push(Span::from(first.start_byte..last.end_byte));
            }
        }
    }
    differing
}
