//! Tarjuma: a hybrid translator, and the workbench around it.
//!
//! [`project::Data`] loads a pair as a [`pipeline::Translator`], which threads share. Each thread translates
//! with its own [`pipeline::Worker`], as text or as a [`pipeline::Trace`] of every stage.
//!
//! ```
//! use tarjuma::project::Data;
//!
//! let data = Data::Embedded;
//! let translator = data.translator(&data.library()?, "eng-hin", None)?;
//! let mut worker = translator.worker();
//! assert_eq!(worker.translate("good book"), "अच्छी किताब");
//! let trace = worker.trace("good book", 3);
//! assert_eq!(trace.best().words[0].lemma, "अच्छा");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module imports only those listed before it in `docs/architecture.md`.

pub mod cli;
pub mod eval;
pub mod formats;
pub mod grammar;
#[cfg(feature = "gui")]
pub mod gui;
pub mod lexicography;
pub mod memory;
pub mod model;
pub mod pipeline;
pub mod project;
pub mod text;
pub mod train;

// The driver of the window, which a unit test shares with the others, names the crate.
#[cfg(all(test, feature = "gui"))]
extern crate self as tarjuma;
