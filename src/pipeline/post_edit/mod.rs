//! All that sets the engine's translation beside a translator's: learning, adapting a match, and completing.
//! See `docs/memory.md`.

mod align;
mod alternatives;
mod complete;
mod corrected;
mod drafted;
mod echo;
mod example;
mod forecast;
mod lesson;
mod lessons;
mod recall;
mod reword;
mod spelled;
mod temper;
mod usage;
mod wording;

pub use alternatives::{Alternative, Alternatives};
pub use corrected::CorrectedWord;
pub(super) use echo::favour_echoes;
pub(super) use lessons::Lessons;
pub(super) use recall::add_confirmed;
pub(super) use reword::reword;

/// Lining two texts up takes time in the product of their lengths. This is many times a long sentence.
const MAX_SEGMENT_BYTES: usize = 6_000;

fn is_segment(text: &str) -> bool {
    text.len() <= MAX_SEGMENT_BYTES && !text.trim().is_empty()
}
