//! Estimating models from corpora.

pub mod align;
pub mod lm;
pub mod progress;
