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
        let replaced = text.replaced(&[((2..5).into(), "<9>".into()), ((6..9).into(), "cat".into())]);
        assert_eq!(replaced.to_string(), r"a <1><\9></1> cat<2/><3/>");
    }
}
