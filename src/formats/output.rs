//! The one place where a file is written: whole, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

use super::input::is_gzipped;

const UNFINISHED_PREFIX: &str = ".tarjuma-unfinished-";

#[derive(Debug, thiserror::Error)]
#[error("cannot write {name}: {cause}")]
pub struct OutputError {
    name: String,
    cause: io::Error,
}

impl OutputError {
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }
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

/// As [`write_atomically`], and gzipped if the name asks for it.
pub fn write_as_named(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), OutputError> {
    write_atomically(path, |out| {
        if !is_gzipped(path) {
            return write(out);
        }
        let mut zipped = GzEncoder::new(out, Compression::default());
        write(&mut zipped).and_then(|()| zipped.try_finish())
    })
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
    let new = unfinished_file(folder)?;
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

/// A hidden file to fill and then rename. It is locked while it is open, so one that is not was left by a
/// process that was killed, and is cleared away here.
pub fn unfinished_file(folder: &Path) -> io::Result<NamedTempFile> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|it| it.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX)) {
        if entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(left) = File::open(entry.path())
            && left.try_lock().is_ok()
        {
            // It may be another user's.
            let _ = fs::remove_file(entry.path());
        }
    }
    loop {
        let new = tempfile::Builder::new()
            .prefix(UNFINISHED_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, nothing is cleared away either.
        let _ = new.as_file().lock();
        // Another writer may have cleared it away just before it was locked.
        if new.path().try_exists()? {
            return Ok(new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_writer_left_goes_and_what_a_live_one_is_writing_stays() {
        let folder = tempfile::tempdir().unwrap();
        let live = unfinished_file(folder.path()).unwrap();
        let (_, left) = unfinished_file(folder.path()).unwrap().keep().unwrap();
        let other = folder.path().join(".tmpOthers");
        fs::write(&other, "").unwrap();
        write_atomically(&folder.path().join("out"), |out| out.write_all(b"text")).unwrap();
        assert_eq!([live.path(), &left, &other].map(Path::exists), [true, false, true]);
    }
}
