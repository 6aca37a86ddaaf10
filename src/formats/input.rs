//! The one place where a file or standard input becomes lines of text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// Far above any paragraph, and low enough that a binary file is refused before it fills memory.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// Of a file that is held in memory. Blank lines count, so that a file of nothing else is soon refused.
const MAX_HELD_LINES: usize = 20_000_000;
const BYTE_ORDER_MARK_STARTS: [u8; 3] = [0xef, 0xfe, 0xff];

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name}:{line}: this line is not UTF-8; save the file as UTF-8 and try again")]
    NotUtf8 { name: String, line: usize },
    #[error("{name}:{line}: this line is longer than {} MB; split it into paragraphs", MAX_LINE_BYTES >> 20)]
    LineTooLong { name: String, line: usize },
    #[error(
        "{name} holds over {megabytes} MB of text or {MAX_HELD_LINES} lines; split it into smaller files"
    )]
    TooLarge { name: String, megabytes: usize },
    #[error("{name}:{line}: this line has no tab; write the source, a tab and the translation")]
    NoTab { name: String, line: usize },
}

type Reader = BufReader<Box<dyn Read + Send>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    /// UTF-8 or Windows-1252, with only ASCII read so far.
    Undecided,
    Utf8SoFar,
    Windows1252,
}

/// A stream of lines, without their line ends.
///
/// A lone carriage return ends a line only in a text with no line feed. Elsewhere it stays in its line,
/// so that lines are numbered as other tools number them.
pub struct Input {
    name: String,
    reader: Reader,
    /// Known once reading has begun.
    line_end: Option<u8>,
    lines_read: usize,
    encoding: Encoding,
    /// The last line's bytes, kept for their room.
    undecoded: Vec<u8>,
}

impl Input {
    /// Opens a file, gzipped if its name ends in `.gz`. `None` and `-` mean standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, InputError> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::from_reader("standard input", io::stdin()));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| InputError::Unreadable { name: name.clone(), cause })?;
        Ok(if is_gzipped(path) {
            Self::from_reader(name, MultiGzDecoder::new(file))
        } else {
            Self::from_reader(name, file)
        })
    }

    pub fn from_reader(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            reader: buffered(bytes),
            line_end: None,
            lines_read: 0,
            encoding: Encoding::Utf8,
            undecoded: Vec::new(),
        }
    }

    /// Reads text that is not UTF-8 as Windows-1252, in place of refusing it.
    pub fn or_windows_1252(self) -> Self {
        Self { encoding: Encoding::Undecided, ..self }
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
        self.line_end.is_some_and(|end| memchr::memchr(end, self.reader.buffer()).is_some())
    }

    /// Replaces `line` with the next line. Returns false at the end.
    pub fn read_line(&mut self, line: &mut String) -> Result<bool, InputError> {
        let mut bytes = std::mem::take(&mut self.undecoded);
        bytes.clear();
        let read = self.read_bytes(&mut bytes);
        let (name, number) = (|| self.name.clone(), self.lines_read + 1);
        read.map_err(|cause| InputError::Unreadable { name: name(), cause })?;
        if bytes.is_empty() {
            return Ok(false);
        } else if bytes.len() > MAX_LINE_BYTES {
            return Err(InputError::LineTooLong { name: name(), line: number });
        }
        let text = self
            .decode(&bytes)
            .ok_or_else(|| InputError::NotUtf8 { name: self.name.clone(), line: number })?;
        text.trim_end_matches(['\n', '\r']).clone_into(line);
        (self.lines_read, self.undecoded) = (number, bytes);
        Ok(true)
    }

    /// All the lines, each ended by a line feed.
    pub fn read_all(mut self, max_bytes: usize) -> Result<String, InputError> {
        let (mut text, mut line) = (String::new(), String::new());
        while self.read_line(&mut line)? {
            text.extend([&line, "\n"]);
            if text.len() > max_bytes || self.lines_read > MAX_HELD_LINES {
                return Err(InputError::TooLarge { name: self.name, megabytes: max_bytes >> 20 });
            }
        }
        Ok(text)
    }

    fn decode<'b>(&mut self, bytes: &'b [u8]) -> Option<Cow<'b, str>> {
        if self.encoding == Encoding::Undecided && !bytes.is_ascii() {
            // One line of Windows-1252 can be UTF-8 by chance, so the text that is waiting has a say.
            let is_broken =
                str::from_utf8(self.reader.buffer()).is_err_and(|error| error.error_len().is_some());
            self.encoding = if is_broken { Encoding::Windows1252 } else { Encoding::Utf8SoFar };
        }
        if self.encoding == Encoding::Utf8SoFar && str::from_utf8(bytes).is_err() {
            self.encoding = Encoding::Windows1252;
        }
        match self.encoding {
            Encoding::Windows1252 => Some(WINDOWS_1252.decode_without_bom_handling(bytes).0),
            _ => UTF_8.decode_without_bom_handling_and_without_replacement(bytes),
        }
    }

    fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if let Some(end) = self.line_end {
            return (&mut self.reader).take(MAX_LINE_BYTES as u64 + 1).read_until(end, bytes).map(|_| ());
        }
        // The decoder waits for a fourth byte, which would leave a short first line unanswered.
        if self.reader.fill_buf()?.first().is_some_and(|byte| BYTE_ORDER_MARK_STARTS.contains(byte)) {
            self.wrap(|rest| {
                buffered(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(rest))
            });
        }
        self.line_end = Some(b'\n');
        self.read_bytes(bytes)?;
        if !bytes.ends_with(b"\n") && bytes.contains(&b'\r') {
            self.wrap(|rest| buffered(Cursor::new(std::mem::take(bytes)).chain(rest)));
            self.line_end = Some(b'\r');
            self.read_bytes(bytes)?;
        }
        Ok(())
    }

    fn wrap(&mut self, wrap: impl FnOnce(Reader) -> Reader) {
        self.reader =
            wrap(std::mem::replace(&mut self.reader, BufReader::with_capacity(0, Box::new(io::empty()))));
    }
}

pub fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn buffered(bytes: impl Read + Send + 'static) -> Reader {
    BufReader::with_capacity(1 << 18, Box::new(bytes))
}

impl Iterator for Input {
    type Item = Result<String, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = String::new();
        self.read_line(&mut line).map(|more| more.then_some(line)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        Input::from_reader("test", Cursor::new(bytes.into())).map(Result::unwrap).collect()
    }

    #[test]
    fn line_ends_and_encodings_change_nothing() {
        for text in ["é\n\nب", "é\r\n\r\nب\r\n", "é\r\rب\r"] {
            let marked = format!("\u{feff}{text}");
            let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into(), marked.into_bytes(), utf16] {
                assert_eq!(lines(bytes), ["é", "", "ب"]);
            }
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let endless = |byte| Input::from_reader("test", io::repeat(byte));
        assert!(matches!(endless(b'a').read_all(1 << 30), Err(InputError::LineTooLong { .. })));
        assert!(matches!(endless(b'\n').read_all(1000), Err(InputError::TooLarge { .. })));
    }

    #[test]
    fn a_stray_carriage_return_stays_in_its_line() {
        assert_eq!(lines("a\rb\nc\rd"), ["a\rb", "c\rd"]);
    }
}
