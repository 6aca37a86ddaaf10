//! A project's files, each with a last good copy, and the lock that writers take turns on.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::data::read_text;
use super::error::unwritable;
use super::{DataError, ProjectError, links};
use crate::formats::output::write_atomically;
use crate::grammar::ron_fault;

const PRIVATE: &str = ".tarjuma";
const COPIES: &str = ".tarjuma/last-good";

#[derive(Clone, Debug)]
pub(super) struct Store {
    root: PathBuf,
}

/// The sole right to write to a project, until it is dropped or its process ends.
pub(super) struct Turn<'s> {
    store: &'s Store,
    _lock: File,
}

/// A file's new text, and the text that it has now if it exists.
pub(super) struct Rewrite<'a> {
    pub name: String,
    pub old: Option<&'a str>,
    pub new: String,
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub fn whole(cause: &str) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

/// A file that cannot be trusted, as after a crash.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Damage {
    store: Store,
    name: String,
    fault: Fault,
}

impl Damage {
    pub fn file(&self) -> PathBuf {
        self.store.root.join(&self.name)
    }

    pub fn last_good_copy(&self) -> Option<PathBuf> {
        Some(self.store.copy_path(&self.name)).filter(|copy| copy.is_file())
    }

    /// Puts the last good copy in the file's place. What was there is kept under `.tarjuma/set-aside`.
    pub fn restore(&self) -> Result<(), ProjectError> {
        let turn = self.store.turn()?;
        let text = read_text(&self.store.copy_path(&self.name))?;
        turn.set_aside(&self.file())?;
        turn.put(&self.file(), text.as_bytes())
    }

    /// Takes the file as it stands, for one that was emptied on purpose. The copy is kept under `.tarjuma/set-aside`.
    pub fn accept(&self) -> Result<(), ProjectError> {
        let (turn, copy) = (self.store.turn()?, self.store.copy_path(&self.name));
        turn.set_aside(&copy)?;
        turn.remove(&copy)
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.fault.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}; ", self.file().display(), self.fault.cause)?;
        match self.last_good_copy() {
            Some(copy) => write!(
                f,
                "its last good copy is {}: copy that over it, or correct the file, or delete the copy if the file is as you want it",
                copy.display()
            ),
            None => f.write_str("correct it, or take it from a backup"),
        }
    }
}

impl Store {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn damage(&self, name: &str, fault: Fault) -> Damage {
        Damage { store: self.clone(), name: name.into(), fault }
    }

    pub fn parse_ron<T: DeserializeOwned>(&self, name: &str, text: &str) -> Result<T, Damage> {
        ron::from_str(text)
            .map_err(|error| self.damage(name, Fault::at(error.span.start.line, ron_fault(&error))))
    }

    fn copy_path(&self, name: &str) -> PathBuf {
        self.root.join(COPIES).join(name)
    }

    /// The file of this name, or else its copy, if either exists.
    pub fn trace_of(&self, name: &str) -> Option<PathBuf> {
        [self.root.join(name), self.copy_path(name)].into_iter().find(|path| path.symlink_metadata().is_ok())
    }

    /// A file's text, or `None` if there has never been one.
    pub fn read(&self, name: &str) -> Result<Option<String>, ProjectError> {
        let copy_path = self.copy_path(name);
        let fault = match read_text(&self.root.join(name)) {
            Ok(text) => match crash_mark(&text, &copy_path) {
                Some(cause) => Fault::whole(cause),
                None => return Ok(Some(text)),
            },
            Err(DataError::Unreadable { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                if !copy_path.exists() {
                    return Ok(None);
                }
                Fault::whole("this file is missing")
            }
            Err(DataError::NotUtf8 { line, .. }) if copy_path.exists() => {
                Fault::at(line, "this line is not UTF-8")
            }
            Err(error) => return Err(error.into()),
        };
        Err(self.damage(name, fault).into())
    }

    /// Waits until no other process is writing.
    pub fn turn(&self) -> Result<Turn<'_>, ProjectError> {
        let private = self.root.join(PRIVATE);
        let lock = || {
            ["lock", ".gitignore"]
                .iter()
                .try_for_each(|name| links::refuse(&self.root, &private.join(name)))?;
            fs::create_dir_all(&private)?;
            let lock = File::options().create(true).append(true).open(private.join("lock"))?;
            // Some network file systems have no locks; a project on one still has to save.
            lock.lock().or_else(|error| {
                if error.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(error) }
            })?;
            if !private.join(".gitignore").exists() {
                fs::write(private.join(".gitignore"), "*\n")?;
            }
            Ok(lock)
        };
        Ok(Turn { store: self, _lock: lock().map_err(unwritable(&self.root))? })
    }
}

/// What a crash leaves of a file that was being written in place.
fn crash_mark(text: &str, copy_path: &Path) -> Option<&'static str> {
    if text.contains("\0\0") {
        return Some("this file holds zero bytes, as after a crash");
    } else if text.ends_with('\n') && !text.trim().is_empty() {
        return None;
    }
    let copy = read_text(copy_path).ok()?;
    if text.trim().is_empty() {
        return (!copy.trim().is_empty()).then_some("this file is empty");
    }
    let lost = copy.strip_prefix(text)?;
    (!lost.is_empty() && !lost.starts_with(['\r', '\n'])).then_some("this file is cut short")
}

impl Turn<'_> {
    /// Replaces a file, and then its copy. The caller has read the file in this turn, and found it sound.
    pub fn write(&self, name: &str, text: &str) -> Result<(), ProjectError> {
        self.put(&self.store.copy_path(name), self.replace(name, text)?.as_bytes())
    }

    /// The same, but done once the file itself is safe. A disk too full for the copy must not make the caller
    /// take its own text for another writer's.
    pub fn write_with_or_without_copy(&self, name: &str, text: &str) -> Result<(), ProjectError> {
        self.renew_copy(name, &self.replace(name, text)?);
        Ok(())
    }

    /// Returns the text as it was written.
    fn replace<'t>(&self, name: &str, text: &'t str) -> Result<Cow<'t, str>, ProjectError> {
        let path = self.store.root.join(name);
        // A spreadsheet needs its byte order mark to read the file as Unicode again.
        let marked: Cow<str> =
            if has_byte_order_mark(&path) { format!("\u{feff}{text}").into() } else { text.into() };
        self.put(&path, marked.as_bytes()).map(|()| marked)
    }

    /// Writes a file that never changes, and so needs no copy.
    pub fn write_once(&self, name: &str, bytes: &[u8]) -> Result<(), ProjectError> {
        self.put(&self.store.root.join(name), bytes)
    }

    /// Takes a folder out of the project in one step, and keeps it under `.tarjuma/set-aside`.
    pub fn retire(&self, name: &str) -> Result<(), ProjectError> {
        let folder = self.store.root.join(name);
        let aside = self.place_aside(&folder);
        self.refuse_links(&folder)?;
        self.make_way_for(&aside)?;
        fs::rename(&folder, aside).map_err(unwritable(&folder))?;
        self.discard(name);
        Ok(())
    }

    /// Clears away what there is of a folder that is no part of the project. What stays does no harm.
    pub fn discard(&self, name: &str) {
        let folders = [self.store.root.join(name), self.store.copy_path(name)];
        folders.iter().filter(|it| self.refuse_links(it).is_ok()).for_each(|it| drop(fs::remove_dir_all(it)));
    }

    /// Writes every file, or else puts back those that it had begun on.
    pub fn write_all(&self, rewrites: &[Rewrite]) -> Result<(), ProjectError> {
        for (index, rewrite) in rewrites.iter().enumerate() {
            let Err(error) = self.write(&rewrite.name, &rewrite.new) else { continue };
            // The first error is the one to tell, whatever else now fails.
            for Rewrite { name, old, .. } in &rewrites[..=index] {
                match old {
                    Some(old) => drop(self.write(name, old)),
                    None => drop(
                        [self.store.root.join(name), self.store.copy_path(name)].map(|it| self.remove(&it)),
                    ),
                }
            }
            return Err(error);
        }
        Ok(())
    }

    /// Gives a file another text, or with none removes it. What it held is kept under `.tarjuma/set-aside`.
    pub fn displace(&self, name: &str, text: Option<&str>) -> Result<(), ProjectError> {
        let path = self.store.root.join(name);
        self.set_aside(&path)?;
        let Some(text) = text else {
            // The copy goes first, since a file that is missing beside its copy counts as damaged.
            let mut existing = [self.store.copy_path(name), path].into_iter().filter(|path| path.exists());
            return existing.try_for_each(|path| self.remove(&path));
        };
        self.write(name, text)
    }

    /// Takes a sound text that another program wrote as the last good copy.
    pub fn remember(&self, name: &str, text: &str) {
        if !read_text(&self.store.copy_path(name)).is_ok_and(|known| known == text) {
            self.renew_copy(name, text);
        }
    }

    /// If it fails, the older copy stays.
    fn renew_copy(&self, name: &str, text: &str) {
        drop(self.put(&self.store.copy_path(name), text.as_bytes()));
    }

    fn set_aside(&self, path: &Path) -> Result<(), ProjectError> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            self.copy_file(path, &self.place_aside(path))?;
        }
        Ok(())
    }

    pub fn copy_file(&self, from: &Path, to: &Path) -> Result<(), ProjectError> {
        self.put(to, &fs::read(from).map_err(|cause| DataError::Unreadable { path: from.into(), cause })?)
    }

    fn put(&self, path: &Path, bytes: &[u8]) -> Result<(), ProjectError> {
        self.make_way_for(path)?;
        Ok(write_atomically(path, |out| out.write_all(bytes))?)
    }

    /// Makes the folders above a file of the project's.
    pub fn make_way_for(&self, path: &Path) -> Result<(), ProjectError> {
        self.refuse_links(path)?;
        let Some(folder) = path.parent() else { return Ok(()) };
        let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(folder).map_err(unwritable(folder))?;
        // A new folder is durable once the one that holds it is. Some systems cannot sync a folder.
        let holders = folder.ancestors().skip(1).take(missing);
        holders.for_each(|holder| drop(File::open(holder).and_then(|it| it.sync_all())));
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), ProjectError> {
        self.refuse_links(path)?;
        fs::remove_file(path).map_err(unwritable(path))
    }

    fn refuse_links(&self, path: &Path) -> Result<(), ProjectError> {
        links::refuse(&self.store.root, path).map_err(unwritable(path))
    }

    fn place_aside(&self, path: &Path) -> PathBuf {
        let folder = self.store.root.join(PRIVATE).join("set-aside");
        let name = path.file_name().unwrap_or_default().display();
        (1..)
            .map(|number| folder.join(format!("{number}-{name}")))
            .find(|new| !new.exists())
            .unwrap_or_default()
    }
}

pub(super) fn has_byte_order_mark(path: &Path) -> bool {
    let mut start = [0; 3];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && encoding_rs::Encoding::for_bom(&start).is_some()
}
