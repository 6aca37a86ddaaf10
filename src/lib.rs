#![doc = include_str!("../docs/library.md")]

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod grammar;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
#[doc(hidden)]
pub mod lexicography;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod pipeline;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod train;

#[doc(inline)]
pub use self::{
    grammar::{GrammarError, Library},
    pipeline::{Crew, ScoredText, Strategy, Trace, Translator, Worker, trace},
    project::{Data, DataError, Project, ProjectError},
};

// The driver of the window, which a unit test shares with the others, names the crate.
#[cfg(all(test, feature = "gui"))]
extern crate self as tarjuma;
