//! A document's bytes, and their text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::DocumentError;
use crate::formats::input::is_gzipped;
use crate::text::Span;

/// For a DOCX, most of which may be pictures.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// For the other formats: some ten million words.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

/// Reads a file, gzipped if its name ends in `.gz`. `-` means standard input.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, DocumentError> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let mut read = |reader: &mut dyn Read| reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = if path == Path::new("-") {
        read(&mut std::io::stdin())
    } else if is_gzipped(path) {
        File::open(path).and_then(|file| read(&mut MultiGzDecoder::new(file)))
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    outcome.map_err(|cause| DocumentError::Unreadable { name: name.clone(), cause })?;
    refuse_past(MAX_FILE_BYTES, &name, &bytes).map(|()| bytes)
}

pub(super) fn refuse_past(limit_bytes: usize, name: &str, bytes: &[u8]) -> Result<(), DocumentError> {
    if bytes.len() > limit_bytes {
        return Err(DocumentError::TooLarge { name: name.into(), megabytes: limit_bytes >> 20 });
    }
    Ok(())
}

pub(super) struct Decoded {
    pub text: String,
    pub has_byte_order_mark: bool,
}

/// By the byte order mark, or else by the encoding that the file declares, or else as UTF-8.
pub(super) fn decode(name: &str, bytes: &[u8], declared: Option<&str>) -> Result<Decoded, DocumentError> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    let declared = declared.and_then(|label| Encoding::for_label(label.as_bytes()));
    let encoding = marked.or(declared.map(Encoding::output_encoding)).unwrap_or(UTF_8);
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or_default());
    if decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 != DecoderResult::InputEmpty {
        let message = format!("this line is not {}; save the file as UTF-8 and try again", encoding.name());
        return Err(DocumentError::after(&text, name, message));
    } else if let Some(byte) = text.find('\0') {
        let message = "this is not text, or is UTF-16 with no byte order mark; save the file as UTF-8";
        return Err(DocumentError::after(&text[..byte], name, message));
    }
    text.shrink_to_fit();
    Ok(Decoded { text, has_byte_order_mark: marked.is_some() })
}

/// What follows the first `key`, such as `charset=`, up to the end of a name.
pub(super) fn declared_after(key: &str, text: &str) -> Option<Span> {
    let after = text.to_ascii_lowercase().find(key)? + key.len();
    let name = text[after..].trim_start_matches(['"', '\'', ' ']);
    let length = name.find(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).unwrap_or(name.len());
    Some(Span::from(0..length).shifted(text.len() - name.len()))
}

/// Each line without its end, which is LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = Span::from(start..start + length);
        start = line.end_byte + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// That of the first line.
pub(super) fn line_end(text: &str) -> &'static str {
    let rest = &text[lines(text).next().unwrap_or_default().end_byte..];
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}
