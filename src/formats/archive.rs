//! Zip files in memory, read within limits. No entry is ever unpacked to disk, so its name reaches no path.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use rustc_hash::FxHashMap;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const MAX_ENTRIES: usize = 20_000;
/// What all the entries that are read may expand to.
pub const MAX_EXPANDED_BYTES: u64 = 256 << 20;
/// A zip may expand to this many times its size, or to the least if that is more. Real ones stay under 100.
const MAX_EXPANSION: u64 = 200;
const LEAST_ALLOWED_BYTES: u64 = 16 << 20;
/// Office keeps an encrypted zip, and its formats from before 2007, in this container.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{name} is protected by a password; remove the password in the program that made it")]
    Encrypted { name: String },
    #[error("{name} is in a format from before Office 2007; open it there and save it in today's format")]
    OldOffice { name: String },
    #[error("{name} is damaged or cut short ({cause}); get another copy, or save it again")]
    Damaged { name: String, cause: String },
    #[error("{name} holds over {MAX_ENTRIES} files; split it")]
    TooManyEntries { name: String },
    #[error("{name} expands to over {megabytes} MB of text, the most for a file of its size; split it")]
    TooLarge { name: String, megabytes: u64 },
}

pub struct Archive<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Each entry's name, by its lower case.
    names: FxHashMap<String, String>,
    allowed_bytes: u64,
    read_bytes: u64,
}

impl<'a> Archive<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, ArchiveError> {
        if bytes.starts_with(COMPOUND_FILE) {
            let stream: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            return Err(match memchr::memmem::find(bytes, &stream) {
                Some(_) => ArchiveError::Encrypted { name: name.into() },
                None => ArchiveError::OldOffice { name: name.into() },
            });
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| explain(name, error))?;
        if zip.len() > MAX_ENTRIES {
            return Err(ArchiveError::TooManyEntries { name: name.into() });
        }
        let mut names = FxHashMap::default();
        // Entries that are only ever copied are checked too, so that a file that opens can be written.
        let mut stored_bytes = 0_u64;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(|error| explain(name, error))?;
            let entry = file.name().map_err(|error| explain(name, error))?;
            names.entry(entry.to_ascii_lowercase()).or_insert_with(|| entry.into());
            stored_bytes = stored_bytes.saturating_add(file.compressed_size());
        }
        if stored_bytes > bytes.len() as u64 {
            return Err(ArchiveError::Damaged { name: name.into(), cause: "its entries overlap".into() });
        }
        let allowed_bytes =
            (MAX_EXPANSION * bytes.len() as u64).clamp(LEAST_ALLOWED_BYTES, MAX_EXPANDED_BYTES);
        Ok(Self { name, zip, names, allowed_bytes, read_bytes: 0 })
    }

    pub fn entries(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(Into::into).collect()
    }

    /// The name under which an entry is stored, which may differ in letter case.
    pub fn find(&self, entry: &str) -> Option<String> {
        self.names.get(&entry.to_ascii_lowercase()).cloned()
    }

    pub fn read(&mut self, entry: &str) -> Result<Vec<u8>, ArchiveError> {
        let name = self.name;
        let file = self.zip.by_name(entry).map_err(|error| explain(name, error))?;
        let size = file.size();
        self.read_bytes = self.read_bytes.saturating_add(size);
        if self.read_bytes > self.allowed_bytes {
            return Err(ArchiveError::TooLarge { name: name.into(), megabytes: self.allowed_bytes >> 20 });
        }
        let mut bytes = Vec::new();
        let damaged = |cause| ArchiveError::Damaged { name: name.into(), cause };
        // One byte more reaches the checksum, or shows that the stated size is false.
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(format!("{entry}: {error}")))?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("{entry} is not of its stated size")));
        }
        Ok(bytes)
    }

    /// A copy with some entries replaced. The others are copied without being expanded.
    pub fn with_replaced(&mut self, replaced: &BTreeMap<&str, String>) -> Result<Vec<u8>, ArchiveError> {
        let mut copy = || {
            let mut out = ZipWriter::new(Cursor::new(Vec::new()));
            for index in 0..self.zip.len() {
                let file = self.zip.by_index_raw(index)?;
                match replaced.get_key_value(&*file.name()?) {
                    Some((entry, text)) => {
                        out.start_file(entry, SimpleFileOptions::DEFAULT)?;
                        out.write_all(text.as_bytes())?;
                    }
                    None => out.raw_copy_file(file)?,
                }
            }
            Ok(out.finish()?.into_inner())
        };
        copy().map_err(|error| explain(self.name, error))
    }
}

fn explain(name: &str, error: ZipError) -> ArchiveError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
            ArchiveError::Encrypted { name: name.into() }
        }
        _ => ArchiveError::Damaged { name: name.into(), cause: error.to_string() },
    }
}
