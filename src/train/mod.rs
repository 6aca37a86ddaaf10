//! Estimating models from corpora.
