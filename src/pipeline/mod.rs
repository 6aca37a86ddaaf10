//! The translator: one file a stage. Nothing here reads a file or writes to a terminal.

mod analyse;
mod correct;
mod explain;
mod forms;
mod generate;
mod graph;
mod identify;
mod lattice;
mod links;
mod look_up;
mod matching;
mod models;
mod nbest;
mod normalise;
mod parse;
mod parsed_reading;
mod parsed_tree;
mod phrases;
mod rank;
mod reading;
mod scores;
mod strategy;
mod tag;
mod tagged;
pub mod trace;
mod transfer;
mod translator;
mod tree;
mod word;

pub use models::{Models, TunedWeights};
pub use parse::{Annotator, Parser};
pub use scores::{Component, Scores};
pub use strategy::Strategy;
pub use tagged::TaggedToken;
pub use trace::Trace;
pub use translator::{ScoredText, Translator, Worker};
