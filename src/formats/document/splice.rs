//! Changing parts of a text, and copying the rest byte for byte.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::rendering::Event;
use crate::text::Span;

/// New text for a span. An empty span inserts.
pub(super) type Edit = (Span, String);

pub(super) fn insertion(byte: usize, text: impl Into<String>) -> Edit {
    ((byte..byte).into(), text.into())
}

/// An edit hides those inside it. They still show in a [copy](Self::copy), so a text box is translated first
/// and then moved with its anchor.
pub(super) struct Splice<'a> {
    text: &'a str,
    /// By start, then insertions first, then the longest first.
    edits: BTreeMap<(usize, bool, Reverse<usize>), String>,
}

impl<'a> Splice<'a> {
    pub fn new(text: &'a str, edits: &[Edit]) -> Self {
        let mut splice = Self { text, edits: BTreeMap::new() };
        edits.iter().cloned().for_each(|edit| splice.edit(edit));
        splice
    }

    /// Takes the place of an earlier edit of the same span, but follows an earlier insertion.
    pub fn edit(&mut self, (span, text): Edit) {
        let replaces = !span.range().is_empty();
        let known = self.edits.entry((span.start_byte, replaces, Reverse(span.end_byte))).or_default();
        if replaces { *known = text } else { *known += &text }
    }

    /// Insertions at its very edges belong to its neighbours.
    pub fn copy(&self, bytes: &Range<usize>, out: &mut String) {
        if !bytes.is_empty() {
            self.apply(bytes.clone(), false, out);
        }
    }

    pub fn finish(self) -> String {
        let mut out = String::with_capacity(self.text.len());
        self.apply(0..self.text.len(), true, &mut out);
        out
    }

    /// Events whose markup is bytes of this text.
    pub fn write(&self, events: &[Event], escape: impl Fn(&str) -> Cow<str>) -> String {
        let mut out = String::new();
        for event in events {
            match event {
                Event::Text(text) => out += &escape(text),
                Event::Open(code) => self.copy(&code.open, &mut out),
                Event::Close(code) => self.copy(&code.close, &mut out),
                Event::Alone(code) => [&code.open, &code.close].iter().for_each(|it| self.copy(it, &mut out)),
            }
        }
        out
    }

    fn apply(&self, bytes: Range<usize>, takes_edges: bool, out: &mut String) {
        let keys =
            (bytes.start, !takes_edges, Reverse(usize::MAX))..(bytes.end, takes_edges, Reverse(usize::MAX));
        let mut done_bytes = bytes.start;
        for (&(start, _, Reverse(end)), text) in self.edits.range(keys) {
            if start >= done_bytes && end <= bytes.end {
                out.extend([&self.text[done_bytes..start], text]);
                done_bytes = end;
            }
        }
        *out += &self.text[done_bytes..bytes.end];
    }
}
