//! What linguists write: morphologies, word lists, dictionaries and rules, as notations and compiled.
//!
//! Nothing here reads a file. Every parser reports all its faults and keeps the rest of its file working.

mod dictionary;
mod factors;
mod features;
mod index;
mod inflector;
mod language;
mod legacy_font;
mod lexicon;
mod library;
mod manifest;
pub mod morphology;
mod notation;
pub mod outline;
mod overlay;
mod pair;
pub mod pattern;
mod phrase;
pub mod rules;
mod sieve;
mod source;
mod speller;
pub mod structure;
pub mod table;
pub mod tag_sets;
mod variants;

pub use dictionary::{Dictionary, Entry, EntryFields, EntryId, EntryRow, Spellings, Status};
pub use factors::{Ending, Factor, Factored};
pub use features::{Feature, FeatureSet, Features, Inventory, Pos, PosSet, UNIVERSAL_TAGS, Value, ValueSet};
pub use inflector::Inflector;
pub use language::Language;
pub use legacy_font::{FontError, LegacyFont};
pub use lexicon::{Lexicon, WordFields};
pub use library::Library;
pub use manifest::{
    GrammarError, LanguageManifest, PairManifest, PhraseHead, Priors, Stage, SyntaxTraining, Training,
    ron_fault,
};
pub use pair::{ForeignWords, Pair};
pub use phrase::{Phrase, PhraseWord};
pub use sieve::{Roles, Sieve};
pub use source::{Author, Diagnostic, Location, Parsed, Problem, SourceFile};
pub use speller::Speller;
pub use variants::{Variant, Variants};
