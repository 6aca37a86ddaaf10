//! Keeping writes inside a project. One that came from someone else may hold links to any file of the user's.

use std::io;
use std::path::Path;

/// Fails if `path`, or a folder between `root` and it, is a symbolic link.
pub(super) fn refuse(root: &Path, path: &Path) -> io::Result<()> {
    match path.ancestors().take_while(|step| *step != root).find(|step| step.is_symlink()) {
        Some(link) => Err(io::Error::other(format!(
            "{} is a symbolic link, and a project writes through none; put a copy in its place",
            link.display()
        ))),
        None => Ok(()),
    }
}
