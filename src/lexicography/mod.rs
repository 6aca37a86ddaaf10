//! Work on a dictionary: finding its entries, their examples in a text, and the words that it lacks.

mod concordance;
mod search;
mod unknown;

pub use concordance::{Example, Passage, examples};
pub use search::{Column, Order, Query, Subset, search};
pub use unknown::{Basis, Survey, UnknownWord};
