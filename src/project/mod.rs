//! Files on disk: the built-in lexicons and models, and a user's project folder over them.

mod confirmed;
mod data;
mod edits;
mod error;
mod folder;
mod manifest;
mod models;
mod plain_text;
mod segments;
mod skeleton;
mod store;
mod training;

pub use confirmed::Confirmed;
pub use data::{Data, DataError, read_lexicons};
pub use error::ProjectError;
pub use folder::Project;
pub use segments::{Segment, SegmentId};
pub use store::Damage;
pub use training::{Training, TrainingError};
