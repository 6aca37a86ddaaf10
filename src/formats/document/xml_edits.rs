//! Small changes to XML that is otherwise copied.

use super::decode::declared_after;
use super::splice::Edit;
use crate::formats::xml::{Element, escape};
use crate::text::Span;

/// An element's start tag without its `>`, with some attributes set, or removed by `None`.
pub(super) fn start_tag(element: &Element, changes: &[(&str, Option<&str>)]) -> String {
    let old = element.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let kept = old.filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    let attributes = kept.chain(changes.iter().filter_map(|&(name, value)| Some((name, value?))));
    // Written as they are, these would be read back as spaces.
    let quoted = |value| escape(value).replace('\n', "&#10;").replace('\t', "&#9;");
    let attributes: String =
        attributes.map(|(name, value)| format!(" {name}=\"{}\"", quoted(value))).collect();
    format!("<{}{attributes}", element.name)
}

pub(super) fn set_attributes(element: &Element, changes: &[(&str, Option<&str>)]) -> Edit {
    let end = if element.content.end_byte == element.span.end_byte { "/>" } else { ">" };
    (Span { end_byte: element.content.start_byte, ..element.span }, start_tag(element, changes) + end)
}

/// Whatever a file was in, we write it in UTF-8.
pub(super) fn declare_utf8(text: &str) -> Option<Edit> {
    let declaration = text[..text.find('>')?].strip_suffix('?').filter(|it| it.contains("<?xml"))?;
    let label = declared_after("encoding=", declaration)?;
    (!label.of(text).eq_ignore_ascii_case("UTF-8")).then(|| (label, "UTF-8".into()))
}
