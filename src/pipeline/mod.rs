//! The translator: one file a stage. Nothing here reads a file or writes to a terminal.

mod analyse;
mod correct;
mod explain;
mod forms;
mod generate;
mod graph;
mod identify;
mod lattice;
mod look_up;
mod matching;
mod nbest;
mod normalise;
mod rank;
mod reading;
mod scores;
mod tag;
pub mod trace;
mod transfer;
mod translator;
mod tree;
mod word;

pub use scores::{Component, Scores};
pub use trace::Trace;
pub use translator::{ScoredText, Translator, Worker};
