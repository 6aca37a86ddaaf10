//! Statistical models, query side.

pub mod clue_weights;
pub mod gaps;
pub mod lm;
pub mod options;
pub mod revisions;
pub mod syntax;
pub mod transducer;
