//! The workbench window.

pub mod text;
