//! Places in a text.

use std::ops::Range;

use serde::Serialize;

/// A stretch of a text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Span {
    pub start_byte: usize,
    pub end_byte: usize,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start_byte..self.end_byte
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn shifted(self, bytes: usize) -> Self {
        (self.start_byte + bytes..self.end_byte + bytes).into()
    }
}

impl From<Range<usize>> for Span {
    fn from(bytes: Range<usize>) -> Self {
        Self { start_byte: bytes.start, end_byte: bytes.end }
    }
}
