//! Statistical models, query side.
