//! The titles and descriptions of pictures, which screen readers speak.

use rustc_hash::FxHashMap;

use crate::formats::document::content::Content;
use crate::formats::document::rendering::Rendering;
use crate::formats::document::splice::Splice;
use crate::formats::document::xml_edits::set_attributes;
use crate::formats::document::{Kind, Paragraph};
use crate::formats::xml::Element;

pub(super) struct Picture {
    element: Element,
    /// Those that have words.
    attributes: Vec<&'static str>,
}

pub(super) fn within(paragraph: &Element) -> impl Iterator<Item = Picture> {
    paragraph.descendants().filter_map(|element| {
        let names: &[_] = match element.local_name() {
            "docPr" | "cNvPr" => &["title", "descr"],
            _ if element.name.starts_with("v:") => &["alt"],
            _ => return None,
        };
        let is_prose =
            |name: &&str| element.attributes.iter().any(|(own, text)| own == name && is_prose(text));
        let attributes: Vec<_> = names.iter().copied().filter(is_prose).collect();
        (!attributes.is_empty()).then(|| Picture { element: element.childless(), attributes })
    })
}

/// Word fills a description in with the path or address that the picture came from.
fn is_prose(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let names_file =
        (3..=4).contains(&extension.len()) && extension.bytes().all(|it| it.is_ascii_alphabetic());
    let is_address = text.contains("://") && !text.contains(' ');
    text.contains(char::is_alphabetic) && !names_file && !is_address
}

/// Word stores a description two or three times, and the translator sees it once.
pub(super) fn add_paragraphs<'a>(
    pictures: impl Iterator<Item = &'a Picture>,
    paragraphs: &mut Vec<Paragraph>,
) {
    let mut firsts = FxHashMap::default();
    for text in pictures.flat_map(Picture::texts) {
        let first = *firsts.entry(text).or_insert(paragraphs.len());
        let kind = if first == paragraphs.len() { Kind::Prose } else { Kind::CopyOf(first) };
        paragraphs.push(Paragraph { content: Content::plain(text), kind });
    }
}

impl Picture {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.attributes.iter().map(|name| self.element.attribute(name).unwrap_or_default())
    }

    /// Takes its own from the front of `renderings`.
    pub fn write<'a>(
        &self,
        renderings: impl Iterator<Item = &'a Option<Rendering<'a>>>,
        splice: &mut Splice,
    ) {
        let written = self.attributes.iter().zip(renderings).filter_map(|(name, rendering)| {
            Some((*name, splice.write(&rendering.as_ref()?.events, |text| text.into())))
        });
        let written: Vec<_> = written.collect();
        if !written.is_empty() {
            let changes: Vec<_> = written.iter().map(|(name, text)| (*name, Some(text.as_str()))).collect();
            splice.edit(set_attributes(&self.element, &changes));
        }
    }
}
