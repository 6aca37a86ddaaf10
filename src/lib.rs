//! Tarjuma: a hybrid translator, and the workbench around it.
//!
//! Each module imports only those listed before it in `docs/architecture.md`.

pub mod cli;
pub mod eval;
pub mod formats;
#[cfg(feature = "gui")]
pub mod gui;
pub mod model;
pub mod text;
pub mod train;
