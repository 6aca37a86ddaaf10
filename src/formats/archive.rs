//! Zip files in memory, read within limits. No entry is ever unpacked to disk, so its name reaches no path.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const MAX_ENTRIES: usize = 20_000;
/// What all the entries that are read may expand to.
pub const MAX_EXPANDED_BYTES: u64 = 256 << 20;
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
    #[error("{name} expands to over {} MB of text; split it", MAX_EXPANDED_BYTES >> 20)]
    TooLarge { name: String },
}

pub struct Archive<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: u64,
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
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| explain(name, error))?;
        if zip.len() > MAX_ENTRIES {
            return Err(ArchiveError::TooManyEntries { name: name.into() });
        }
        Ok(Self { name, zip, bytes_left: MAX_EXPANDED_BYTES })
    }

    pub fn entries(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(Into::into).collect()
    }

    /// The name under which an entry is stored, which may differ in letter case.
    pub fn find(&self, entry: &str) -> Option<String> {
        self.zip.file_names().flatten().find(|name| name.eq_ignore_ascii_case(entry)).map(Into::into)
    }

    pub fn read(&mut self, entry: &str) -> Result<Vec<u8>, ArchiveError> {
        let name = self.name;
        let file = self.zip.by_name(entry).map_err(|error| explain(name, error))?;
        let size = file.size();
        self.bytes_left =
            self.bytes_left.checked_sub(size).ok_or_else(|| ArchiveError::TooLarge { name: name.into() })?;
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
