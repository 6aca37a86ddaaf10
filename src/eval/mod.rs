//! Measuring translations and lexicons.

pub mod metrics;
