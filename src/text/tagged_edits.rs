//! Between a text's words and its typed form, for editors that find things in the one and show the other.

use std::ops::Range;

use super::{Piece, Span, TaggedText};

impl TaggedText {
    /// Where a stretch of [`text`](Self::text) is in the typed form, without the tags at its ends.
    pub fn typed_range(&self, span: Span) -> Range<usize> {
        let typed_length = |byte: usize, with_tags_there: bool| {
            let (byte, mut start) = (self.text().floor_char_boundary(byte), Self::default());
            let tags = self.tags().iter().filter(|(at, _)| *at < byte || (with_tags_there && *at == byte));
            for &(at, tag) in tags {
                start.push_str(&self.text()[start.text().len()..at]);
                start.push_tag(tag);
            }
            start.push_str(&self.text()[start.text().len()..byte]);
            start.to_string().len()
        };
        let start = typed_length(span.start_byte, true);
        start..typed_length(span.end_byte, false).max(start)
    }

    /// Where each of some words is in the typed form. They are in order, and are of a text that is this one but for
    /// its tags, or what stands for them. `None` for a word that this one lacks.
    pub fn find_words(&self, text: &str, words: impl Iterator<Item = Span>) -> Vec<Option<Range<usize>>> {
        if self.tags().is_empty() && self.to_string() == text {
            return words.map(|word| Some(word.range())).collect();
        }
        let (mut last, mut done_bytes) = (None, 0);
        let find = |word: Span| {
            if let Some((_, found)) = last.as_ref().filter(|(span, _)| *span == word) {
                return Option::clone(found);
            }
            let start = self.text()[done_bytes..].find(word.of(text)).map(|at| done_bytes + at);
            let found = start.map(|start| {
                done_bytes = start + word.range().len();
                self.typed_range((start..done_bytes).into())
            });
            last.insert((word, found)).1.clone()
        };
        words.map(find).collect()
    }

    /// With stretches of the text replaced. They are in order. A tag inside one follows what replaces it.
    pub fn replaced(&self, replacements: &[(Span, String)]) -> Self {
        let (mut result, mut done_bytes, mut tags) = (Self::default(), 0, self.tags().iter().peekable());
        let end = (Span::from(self.text().len()..self.text().len()), String::new());
        for (span, new) in replacements.iter().chain([&end]) {
            while let Some(&(at, tag)) = tags.next_if(|(at, _)| *at <= span.start_byte) {
                result.push_str(&self.text()[done_bytes..at.max(done_bytes)]);
                result.push(Piece::Tag(tag));
                done_bytes = at.max(done_bytes);
            }
            result.push_str(&self.text()[done_bytes..span.start_byte]);
            result.push_str(new);
            done_bytes = span.end_byte;
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_and_replaced_between_tags() {
        let typed = "a <1>big</1> d<2/>og<3/>";
        let text = TaggedText::parse(typed);
        assert_eq!(&typed[text.typed_range((2..5).into())], "big");
        assert_eq!(&typed[text.typed_range((6..9).into())], "d<2/>og");
        let words = [0..1, 2..5, 2..5, 6..10, 11..14].map(Span::from).into_iter();
        let found = text.find_words("a big {t3} dog", words).into_iter().map(|it| it.map(|it| &typed[it]));
        assert_eq!(Vec::from_iter(found), [Some("a"), Some("big"), Some("big"), None, Some("d<2/>og")]);
        let replaced = text.replaced(&[((2..5).into(), "<9>".into()), ((6..9).into(), "cat".into())]);
        assert_eq!(replaced.to_string(), r"a <1><\9></1> cat<2/><3/>");
    }
}
