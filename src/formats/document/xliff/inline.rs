//! The text and codes of an XLIFF source or target, in either version.

use crate::formats::document::content::{Code, Content, ContentBuilder, Role};
use crate::formats::xml::{Element, Node, Xml, XmlError};

/// `preserves_space` is what the elements around it say.
pub(super) fn read(element: &Element, xml: &Xml, preserves_space: bool) -> Result<Content, XmlError> {
    let mut content = ContentBuilder::default();
    add_children(element, xml, preserves_space, &mut content)?;
    Ok(content.finish())
}

fn add_children(
    parent: &Element,
    xml: &Xml,
    inherited: bool,
    content: &mut ContentBuilder,
) -> Result<(), XmlError> {
    let preserves_space = parent.attribute("xml:space").map_or(inherited, |value| value == "preserve");
    for node in &parent.children {
        match node {
            Node::Text(text) if preserves_space => content.text(text),
            Node::Text(text) => content.flowing_text(text),
            Node::Element(element) => add_element(element, xml, preserves_space, content)?,
        }
    }
    Ok(())
}

fn add_element(
    element: &Element,
    xml: &Xml,
    preserves_space: bool,
    content: &mut ContentBuilder,
) -> Result<(), XmlError> {
    let (name, whole, inside) = (element.local_name(), element.span.range(), element.content.range());
    let id = ["rid", "startRef", "id", "mid", "hex"].into_iter().find_map(|name| element.attribute(name));
    let key = |kind| format!("{kind} {}", id.unwrap_or_default());
    let is_protected =
        element.attribute("mtype") == Some("protected") || element.attribute("translate") == Some("no");
    let (native, start_tag) = (element.text(), &xml.text()[whole.start..inside.start]);
    let shown =
        ["equiv-text", "equiv", "disp", "dispStart"].into_iter().find_map(|name| element.attribute(name));
    let label = shown.unwrap_or(if native.is_empty() { start_tag } else { &native });
    match name {
        "g" | "pc" | "mrk" if !is_protected => {
            let code =
                Code::new(Role::Wrapper, &key(name), shown.unwrap_or(start_tag), whole.start..inside.start);
            content.enclose(code, inside.end..whole.end, |inner| {
                add_children(element, xml, preserves_space, inner)
            })?;
        }
        "bpt" | "bx" | "sc" | "sm" => content.code(Code::new(Role::Wrapper, &key("pair"), label, whole)),
        "ept" | "ex" | "ec" | "em" => content.close(&key("pair"), label, whole),
        "cp" if id
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .is_none_or(|it| it > char::MAX.into()) =>
        {
            return Err(
                xml.fault(element.line, "<cp> names no character; give it a code such as hex=\"001B\"")
            );
        }
        _ => content.code(Code::new(Role::Word, &key(name), label, whole)),
    }
    Ok(())
}
