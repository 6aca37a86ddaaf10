//! The one place where a file is written: whole, or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {name}: {cause}")]
pub struct OutputError {
    name: String,
    cause: io::Error,
}

/// Writes a new file beside `path` and renames it into place, so that a failure leaves the old one.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), OutputError> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        write(&mut out)?;
        out.flush()
    };
    replace(path, fill).map_err(|cause| OutputError { name: path.display().to_string(), cause })
}

/// Fails if writing `output` would destroy `input`, under whatever name.
pub fn refuse_to_replace(input: &Path, output: &Path) -> Result<(), OutputError> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(same)) if input == same && input.is_file() => Err(OutputError {
            name: output.display().to_string(),
            cause: io::Error::other("it is the file being translated; choose another name"),
        }),
        _ => Ok(()),
    }
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let old = path.metadata().ok();
    // A device or a pipe must not be renamed over.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    new.as_file().sync_data()?;
    new.persist(&target)?;
    // The rename is durable once its folder is. Some systems cannot sync a folder, and the file is in place all the same.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
