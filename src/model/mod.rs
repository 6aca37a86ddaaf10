//! Statistical models, query side.

pub mod lm;
