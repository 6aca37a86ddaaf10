//! A document's units of work.

use serde::{Deserialize, Serialize};

use crate::text::{Span, TaggedText};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// The engine's, or not finished.
    #[default]
    Draft,
    Confirmed,
    /// Approved by a reviser.
    Reviewed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Translation {
    pub text: TaggedText,
    pub state: State,
}

/// Where a segment is in its document. The bytes mean something only to that document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub paragraph: usize,
    pub start_byte: usize,
    pub end_byte: usize,
}

impl Place {
    pub(super) fn new(paragraph: usize, span: Span) -> Self {
        Self { paragraph, start_byte: span.start_byte, end_byte: span.end_byte }
    }

    pub(super) fn span(self) -> Span {
        (self.start_byte..self.end_byte).into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub place: Place,
    /// Without the tags that enclose all of it, or that only mark its edges.
    pub source: TaggedText,
    /// What a bilingual file already has.
    pub target: Option<Translation>,
    pub notes: Vec<String>,
}
