//! Estimating models from corpora.

pub mod align;
pub mod corpora;
mod factors;
mod learn;
pub mod lm;
mod pair;
pub mod progress;
mod revisions;
mod spellings;
pub mod syntax;
mod tune;

pub use factors::{Part, TrainedFactors, train_parts};
pub use learn::Aligner;
pub use pair::{TrainError, Trained, train, train_with_aligner};
pub mod transducer;
