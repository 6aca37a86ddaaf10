//! The one place where a file or standard input becomes lines of text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// Far above any paragraph, and low enough that a binary file is refused before it fills memory.
pub const MAX_LINE_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name}:{line}: this line is not UTF-8; save the file as UTF-8 and try again")]
    NotUtf8 { name: String, line: usize },
    #[error("{name}:{line}: this line is longer than {} MB; split it into paragraphs", MAX_LINE_BYTES >> 20)]
    LineTooLong { name: String, line: usize },
}

/// A stream of lines, without their line ends.
pub struct Input {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    lines_read: usize,
}

impl Input {
    /// Opens a file, gzipped if its name ends in `.gz`. `None` and `-` mean standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, InputError> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::from_reader("standard input", io::stdin()));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| InputError::Unreadable { name: name.clone(), cause })?;
        Ok(if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            Self::from_reader(name, MultiGzDecoder::new(file))
        } else {
            Self::from_reader(name, file)
        })
    }

    pub fn from_reader(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self { name: name.into(), reader: BufReader::with_capacity(1 << 18, Box::new(text)), lines_read: 0 }
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number, from 1, of the line last read.
    pub fn line_number(&self) -> usize {
        self.lines_read
    }

    /// Whether another line can be read without waiting for the writer.
    pub fn has_line_ready(&self) -> bool {
        memchr::memchr(b'\n', self.reader.buffer()).is_some()
    }

    /// Replaces `line` with the next line. Returns false at the end.
    pub fn read_line(&mut self, line: &mut String) -> Result<bool, InputError> {
        line.clear();
        let read = (&mut self.reader).take(MAX_LINE_BYTES as u64 + 1).read_line(line);
        let (name, number) = (|| self.name.clone(), self.lines_read + 1);
        match read {
            Ok(0) => return Ok(false),
            Ok(length) if length > MAX_LINE_BYTES => {
                return Err(InputError::LineTooLong { name: name(), line: number });
            }
            Ok(_) => {}
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                return Err(InputError::NotUtf8 { name: name(), line: number });
            }
            Err(cause) => return Err(InputError::Unreadable { name: name(), cause }),
        }
        self.lines_read = number;
        line.truncate(line.trim_end_matches(['\n', '\r']).len());
        Ok(true)
    }
}

impl Iterator for Input {
    type Item = Result<String, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = String::new();
        self.read_line(&mut line).map(|more| more.then_some(line)).transpose()
    }
}
