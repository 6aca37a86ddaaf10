//! Measuring translations and lexicons.
