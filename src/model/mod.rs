//! Statistical models, query side.

pub mod lm;
pub mod options;
pub mod revisions;
pub mod syntax;
pub mod transducer;
