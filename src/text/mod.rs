//! Scripts, folding, segmentation and spans.

mod digits;
mod distance;
mod fold;
mod inline_tags;
mod protected;
mod script;
mod sentences;
mod span;
mod tagged_edits;
mod tokens;
mod words;

pub use digits::{with_digits, zero_of};
pub use distance::edit_distance;
pub use fold::{Folding, FoldingSpec, Key, is_direction_mark};
pub use inline_tags::{Piece, Tag, TagKind, TaggedText};
pub use script::{Direction, WritingSystem};
pub use sentences::{MAX_SENTENCE_TOKENS, SentenceRules};
pub use span::Span;
pub use tokens::{Token, TokenKind, tokenise};
pub use words::{WordRules, part_final_stop};

/// A short string, held inline when it fits.
pub type Text = compact_str::CompactString;
