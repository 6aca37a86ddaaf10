//! The one place where bytes become XML: decoded, checked, and with a line for every element and fault.
//!
//! No DTD is read and no declared entity is expanded, so a file cannot grow in memory or reach another file.

mod element;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub use self::element::{Element, Node};
use super::input::is_gzipped;

/// After any gzip is undone.
pub const MAX_FILE_BYTES: usize = 512 << 20;
/// Far above any real document, and low enough that code may recurse over a tree.
pub const MAX_DEPTH: usize = 256;
/// Elements, attributes and texts in memory at once. Those that a stream has handed over do not count.
const MAX_HELD_NODES: usize = 3_000_000;

#[derive(Debug, thiserror::Error)]
pub enum XmlError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is larger than {} MB; split it into smaller files", MAX_FILE_BYTES >> 20)]
    TooLarge { name: String },
    #[error("{name}:{line}: {message}")]
    Faulty { name: String, line: usize, message: String },
}

/// A decoded file.
#[derive(Clone, Debug)]
pub struct Xml {
    name: String,
    text: String,
}

impl Xml {
    /// Opens a file, gzipped if its name ends in `.gz`.
    pub fn open(path: &Path) -> Result<Self, XmlError> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) if is_gzipped(path) => Self::from_reader(name, MultiGzDecoder::new(file)),
            Ok(file) => Self::from_reader(name, file),
            Err(cause) => Err(XmlError::Unreadable { name, cause }),
        }
    }

    /// Decodes by the byte order mark, or else by the declaration, or else as UTF-8.
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> Result<Self, XmlError> {
        let (name, mut bytes) = (name.into(), Vec::new());
        if let Err(cause) = reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
            return Err(XmlError::Unreadable { name, cause });
        } else if bytes.len() > MAX_FILE_BYTES {
            return Err(XmlError::TooLarge { name });
        }
        let mut xml = Self { name, text: String::new() };
        let encoding = encoding_of(&bytes)
            .map_err(|label| xml.fault(1, format!("the encoding `{label}` is unknown; save it as UTF-8")))?;
        let mut decoder = encoding.new_decoder_with_bom_removal();
        xml.text.reserve(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or_default());
        match decoder.decode_to_string_without_replacement(&bytes, &mut xml.text, true).0 {
            DecoderResult::InputEmpty => Ok(xml),
            _ => Err(xml.fault_at(
                xml.text.len(),
                format!(
                    "this line is not {}; save the file as UTF-8, or declare its encoding",
                    encoding.name()
                ),
            )),
        }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole file. Its declaration may still name the encoding that it had.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error in this file. The message should end in its remedy.
    pub fn fault(&self, line: usize, message: impl Into<String>) -> XmlError {
        XmlError::Faulty { name: self.name.clone(), line, message: message.into() }
    }

    fn fault_at(&self, byte: usize, message: impl Into<String>) -> XmlError {
        self.fault(1 + line_ends(&self.text, 0, byte.min(self.text.len())), message)
    }

    /// The whole tree.
    pub fn root(&self) -> Result<Element, XmlError> {
        self.stream(&[], |_, _| {})
    }

    /// For large files: hands over each element with one of these local names as it closes, with its
    /// ancestors from the root down, and returns the tree without them. A fault may yet follow, so act on
    /// nothing until this returns.
    pub fn stream(
        &self,
        names: &[&str],
        mut take: impl FnMut(Element, &[Element]),
    ) -> Result<Element, XmlError> {
        let mut reader = Reader::from_str(&self.text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut root, mut line) = (Vec::<Element>::new(), None, 1);
        // The nodes in memory, and how many there were before each open element.
        let (mut held, mut held_before) = (0, Vec::new());
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| self.fault_at(reader.error_position() as usize, explain(&error)))?;
            let end = reader.buffer_position() as usize;
            let fault = |message: String| self.fault(line, message);
            let text = match event {
                _ if held > MAX_HELD_NODES => {
                    let what = format!("over {MAX_HELD_NODES} tags, attributes and texts in one piece");
                    return Err(fault(format!("there are {what}; split the file")));
                }
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(fault(format!("elements nest over {MAX_DEPTH} deep; flatten them")));
                }
                Event::Start(_) if root.is_some() => {
                    return Err(fault("a second document starts here; keep one in each file".into()));
                }
                Event::Start(tag) => {
                    let element = started(&tag).map_err(|error| fault(explain(&error)))?;
                    held_before.push(held);
                    held += 1 + element.attributes.len();
                    open.push(Element {
                        line,
                        span: (start..end).into(),
                        content: (end..end).into(),
                        ..element
                    });
                    None
                }
                Event::End(_) => {
                    let mut element = open.pop().unwrap_or_default();
                    (element.content.end_byte, element.span.end_byte) = (start, end);
                    let before = held_before.pop().unwrap_or_default();
                    match open.last_mut() {
                        None => root = Some(element),
                        Some(_) if names.contains(&element.local_name()) => {
                            held = before;
                            take(element, &open);
                        }
                        Some(parent) => parent.push(Node::Element(element)),
                    }
                    None
                }
                Event::Text(text) => Some(text.xml10_content()),
                Event::CData(text) => Some(text.xml10_content()),
                Event::GeneralRef(reference) => Some(resolve(&reference).map_err(fault)?),
                Event::Eof => break,
                _ => None,
            };
            match (text, open.last_mut()) {
                (Some(text), Some(parent)) => {
                    held += usize::from(!matches!(parent.children.last(), Some(Node::Text(_))));
                    parent.push_text(&text);
                }
                (Some(text), None) if root.is_none() && !text.trim().is_empty() => {
                    return Err(fault(
                        "this is not XML, since text stands outside any tag; check the file".into(),
                    ));
                }
                _ => {}
            }
            line += line_ends(&self.text, start, end);
        }
        root.ok_or_else(|| match open.last() {
            Some(Element { name, line, .. }) => self
                .fault(*line, format!("<{name}> is never closed; the file is cut short, so export it again")),
            None => self.fault(1, "the file holds no XML; export it again"),
        })
    }
}

/// Text as it may stand in an element or in an attribute's quotes. Characters that XML forbids are dropped.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_forbidden =
        |c| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    let text: Cow<str> =
        if text.contains(is_forbidden) { text.replace(is_forbidden, "").into() } else { text.into() };
    quick_xml::escape::escape(text)
}

/// Fails with the label, if the declaration names an unknown encoding.
fn encoding_of(bytes: &[u8]) -> Result<&'static Encoding, String> {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => return Ok(encoding),
        (None, [b'<', 0, ..]) => return Ok(UTF_16LE),
        (None, [0, b'<', ..]) => return Ok(UTF_16BE),
        _ => {}
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let Ok(Event::Decl(declaration)) = Reader::from_str(head.trim_start()).read_event() else {
        return Ok(UTF_8);
    };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(UTF_8) };
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding).ok_or_else(|| label.into_owned())
}

fn line_ends(text: &str, start: usize, end: usize) -> usize {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[start..end]).map(|at| start + at);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

fn started(tag: &BytesStart) -> quick_xml::Result<Element> {
    let attributes = tag.attributes().take(MAX_HELD_NODES).map(|attribute| {
        let attribute = attribute?;
        Ok((attribute.key.into_inner().into(), attribute.normalized_value(XmlVersion::Explicit1_0)?.into()))
    });
    let attributes = attributes.collect::<quick_xml::Result<_>>()?;
    Ok(Element { name: tag.name().into_inner().into(), attributes, ..Element::default() })
}

fn resolve(reference: &BytesRef) -> Result<Cow<'static, str>, String> {
    match reference.resolve_char_ref().map_err(|error| explain(&error))? {
        Some(character) => Ok(character.to_string().into()),
        None if reference.contains(char::is_whitespace) => Err(BARE_AMPERSAND.into()),
        None => resolve_xml_entity(reference).map(Cow::from).ok_or_else(|| {
            format!("the entity `&{};` is not one of XML's five; write the character itself", &**reference)
        }),
    }
}

const BARE_AMPERSAND: &str = "a bare `&` is not allowed in XML; write `&amp;`";

fn explain(error: &quick_xml::Error) -> String {
    use quick_xml::errors::IllFormedError::UnclosedReference;
    use quick_xml::escape::EscapeError::UnterminatedEntity;
    match error {
        quick_xml::Error::IllFormed(UnclosedReference) | quick_xml::Error::Escape(UnterminatedEntity(_)) => {
            BARE_AMPERSAND.into()
        }
        _ => format!("{error}; correct the XML there"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn root(bytes: impl AsRef<[u8]>) -> Result<Element, String> {
        Xml::from_reader("f", bytes.as_ref()).and_then(|xml| xml.root()).map_err(|error| error.to_string())
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let declared =
            |label| format!("<?xml version='1.0' encoding='{label}'?>\r\n<a>é&#x628;<![CDATA[<]]></a>");
        let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        for bytes in [
            declared("UTF-16").into_bytes(),
            format!("\u{feff}{}", declared("latin1")).into_bytes(),
            utf16(declared("UTF-16")),
            utf16(format!("\u{feff}{}", declared("UTF-8"))),
            encoding_rs::WINDOWS_1254.encode(&declared("windows-1254")).0.into_owned(),
        ] {
            let root = root(bytes).unwrap();
            assert_eq!((root.text().as_str(), root.line), ("éب<", 2));
        }
    }

    #[test]
    fn faults_name_their_line() {
        for (text, expected) in [
            (&b"<a>\n\nR & D</a>"[..], "f:3: a bare `&`"),
            (b"<a>\nR & D; x</a>", "f:2: a bare `&`"),
            (b"<a>\n<b x='&'/></a>", "f:2: a bare `&`"),
            (b"<a>\r<b></a>", "f:2: "),
            (b"<a>\n<b>", "f:2: <b> is never closed"),
            (b"<a>\n\xe9</a>", "f:2: this line is not UTF-8"),
            (b"<!DOCTYPE a [<!ENTITY e 'x'>]>\n<a>&e;</a>", "f:2: the entity `&e;`"),
            (b"source,target", "f:1: this is not XML"),
            (b"", "f:1: the file holds no XML"),
            ("<a>".repeat(100_000).as_bytes(), "f:1: elements nest over 256"),
        ] {
            let error = root(text).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn a_stream_gives_elements_with_their_places() {
        let text = format!("<r xml:lang='x'><w:u>a<b/>{}</w:u><v/></r>", escape("<&\u{1}\""));
        let (xml, mut seen) = (Xml::from_reader("f", text.as_bytes()).unwrap(), Vec::new());
        let rest = xml.stream(&["u"], |unit, above| {
            assert_eq!(above[0].attribute("lang"), Some("x"));
            seen.push(unit);
        });
        assert_eq!(rest.unwrap().descendants().map(Element::local_name).collect::<Vec<_>>(), ["v"]);
        assert_eq!(seen[0].text(), "a<&\"");
        assert_eq!(seen[0].content.of(&text), "a<b/>&lt;&amp;&quot;");
        assert_eq!(seen[0].child("b").unwrap().span.of(&text), "<b/>");
    }
}
