//! Files that other programs also read and write.

pub mod archive;
pub mod arpa;
pub mod conllu;
pub mod document;
pub mod exchange;
pub mod input;
pub mod language_tag;
pub mod output;
pub mod parallel;
pub mod tmx;
pub mod unit_table;
pub mod xml;

pub use document::revision;
