//! Measuring translations and lexicons.

pub mod check;
pub mod coverage;
pub mod endings;
pub mod metrics;
pub mod proofing;
pub mod quality;
pub mod syntax;
pub mod why_not;
