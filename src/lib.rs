//! Tarjuma: a hybrid translator, and the workbench around it.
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
