//! Statistical models, query side.

pub mod lm;
pub mod options;
pub mod syntax;
pub mod transducer;
