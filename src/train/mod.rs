//! Estimating models from corpora.

pub mod lm;
