//! Word documents: the body, headers, footers, notes, comments, text boxes and descriptions of pictures.

mod atoms;
mod codes;
mod direction;
mod package;
mod pictures;
mod runs;
mod styles;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use self::atoms::Atom;
use self::pictures::Picture;
use self::styles::Styles;
use super::rendering::Rendering;
use super::splice::{Edit, Splice};
use super::xml_edits::declare_utf8;
use super::{DocumentError, Kind, Languages, MAX_SEGMENTS, Paragraph, Parsed, Skeleton};
use crate::formats::archive::Archive;
use crate::formats::xml::{Element, MAX_FILE_BYTES, Xml};
use crate::text::Span;

struct Docx {
    name: String,
    bytes: Vec<u8>,
    parts: Vec<Part>,
}

struct Part {
    entry: String,
    xml: Xml,
    /// Made whatever is translated.
    edits: Vec<Edit>,
    styles: Styles,
    slots: Vec<Slot>,
    /// Their paragraphs follow those of every part's slots.
    pictures: Vec<Picture>,
}

/// A paragraph that has words.
struct Slot {
    /// All but its properties.
    body: Span,
    /// The markup of its codes is ranges of these.
    atoms: Vec<Atom>,
    /// That of most of its text, which needs no tag.
    base_style: usize,
}

pub(super) fn read(name: &str, bytes: &[u8], languages: &Languages) -> Result<Parsed, DocumentError> {
    let mut archive = Archive::open(name, bytes)?;
    let (mut paragraphs, mut parts) = (Vec::new(), Vec::new());
    for entry in package::parts(name, &mut archive)? {
        let xml = package::xml(name, &mut archive, &entry)?;
        parts.push(Part::read(entry, xml, languages, &mut paragraphs)?);
    }
    pictures::add_paragraphs(parts.iter().flat_map(|part| &part.pictures), &mut paragraphs);
    let skeleton = Box::new(Docx { name: name.into(), bytes: bytes.into(), parts });
    Ok(Parsed { paragraphs, skeleton, notices: Vec::new() })
}

/// With its colon.
fn prefix(element: &Element) -> &str {
    &element.name[..element.name.len() - element.local_name().len()]
}

impl Part {
    fn read(
        entry: String,
        xml: Xml,
        languages: &Languages,
        paragraphs: &mut Vec<Paragraph>,
    ) -> Result<Self, DocumentError> {
        let (mut edits, mut slots, mut styles) = (Vec::new(), Vec::<Slot>::new(), Styles::new(languages));
        let (text, mut pictures) = (xml.text(), Vec::new());
        // The paragraphs of text boxes, by their shape.
        let mut boxed: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        // The paragraphs of a text box close, and so come, before the one that holds it.
        let root = xml.stream(&["p", "tbl"], |element, above| {
            if prefix(&element) != prefix(&above[0]) || paragraphs.len() > MAX_SEGMENTS {
                return;
            }
            direction::mark(&element, languages, &mut edits);
            if element.local_name() != "p" {
                return;
            }
            pictures.extend(pictures::within(&element));
            let mut atoms = atoms::read(&element, text, &mut styles);
            let (content, base_style) = codes::content(&mut atoms, &styles);
            let Some(mut paragraph) = Paragraph::prose(content) else { return };
            // Word saves each text box twice, the second time for older programs.
            if above.iter().any(|it| matches!(it.local_name(), "Choice" | "Fallback")) {
                let alike = boxed.entry(paragraph.content.shape()).or_default();
                if let Some(at) = above.iter().skip(1).rposition(|it| it.local_name() == "Fallback") {
                    let earlier =
                        slots.partition_point(|slot| slot.body.start_byte <= above[at].span.start_byte);
                    let first_sibling = paragraphs.len() - (slots.len() - earlier);
                    let original = alike.get(alike.partition_point(|&index| index < first_sibling));
                    paragraph.kind = original.map_or(Kind::Prose, |&index| Kind::CopyOf(index));
                }
                alike.push(paragraphs.len());
            }
            let start_byte = element.child("pPr").map_or(element.content.start_byte, |it| it.span.end_byte);
            slots.push(Slot { body: Span { start_byte, ..element.content }, atoms, base_style });
            paragraphs.push(paragraph);
        })?;
        root.child("body").into_iter().for_each(|body| direction::mark(body, languages, &mut edits));
        if matches!(root.local_name(), "styles" | "numbering") {
            edits.extend(styles.mirror_definitions(&root, text));
        }
        edits.extend(declare_utf8(text));
        Ok(Self { entry, xml, edits, styles, slots, pictures })
    }
}

impl Skeleton for Docx {
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError> {
        let mut descriptions = paragraphs.iter().skip(self.parts.iter().map(|part| part.slots.len()).sum());
        let (mut paragraphs, mut replaced, mut spare_bytes) =
            (paragraphs.iter(), BTreeMap::new(), MAX_FILE_BYTES);
        for part in &self.parts {
            let mut splice = Splice::new(part.xml.text(), &part.edits);
            part.pictures.iter().for_each(|picture| picture.write(&mut descriptions, &mut splice));
            for (slot, rendering) in part.slots.iter().zip(&mut paragraphs) {
                let Some(rendering) = rendering else { continue };
                let Some(runs) = runs::write(&rendering.events, slot, &part.styles, &splice, spare_bytes)
                else {
                    let size = format!("over {} MB with its formatting", MAX_FILE_BYTES >> 20);
                    return Err(DocumentError::unusable(
                        &self.name,
                        format!("its text would take {size}; split it"),
                    ));
                };
                spare_bytes -= runs.len();
                splice.edit((slot.body, runs));
            }
            replaced.insert(part.entry.as_str(), splice.finish());
        }
        Ok(Archive::open(&self.name, &self.bytes)?.with_replaced(&replaced)?)
    }
}
