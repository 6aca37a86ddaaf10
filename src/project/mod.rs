//! Files on disk: the built-in lexicons and models, and a user's project folder over them.

mod attachments;
mod changes;
mod data;
mod edits;
mod error;
mod exchange;
mod folder;
mod git;
mod keyboard;
mod manifest;
mod memory;
mod models;
pub mod notation;
mod plain_text;
mod segments;
mod skeleton;
mod store;
mod training;

pub use attachments::{Attachment, Attachments};
pub use changes::RowChange;
pub use data::{Data, DataError, read_lexicons};
pub use edits::OWN_FILE;
pub use error::ProjectError;
pub use exchange::{Import, ImportOptions};
pub use folder::Project;
pub use git::merge_versions;
pub use memory::{Imported, MemoryFileError};
pub use segments::{Segment, SegmentId};
pub use store::Damage;
pub use training::{Training, TrainingError};
