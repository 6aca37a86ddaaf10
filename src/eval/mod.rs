//! Measuring translations and lexicons.

pub mod batch;
pub mod check;
pub mod coverage;
pub mod endings;
pub mod impact;
pub mod lint;
pub mod metrics;
pub mod proofing;
pub mod quality;
pub mod suite;
pub mod syntax;
pub mod why_not;
