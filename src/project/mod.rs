//! Files on disk: the built-in lexicons and models, and a user's project folder over them.

mod data;

pub use data::{Data, DataError, read_lexicons};
