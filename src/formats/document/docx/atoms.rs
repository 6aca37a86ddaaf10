//! A paragraph's XML as a flat list, free of how Word happened to cut it into runs.

use super::prefix;
use super::styles::Styles;
use crate::formats::document::content::Role;
use crate::formats::xml::Element;
use crate::text::{Span, Text};

pub(super) enum Atom {
    Text {
        style: usize,
        text: String,
    },
    /// With a style if it must stand in a run.
    Xml {
        span: Span,
        style: Option<usize>,
        meaning: Meaning,
        label: &'static str,
    },
    /// No part of the file, but what a formatting tag's code points to.
    Style(usize),
}

#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    Alone(Role),
    /// The two ends of an element that holds runs.
    Open,
    Close,
    /// The marks round a bookmark, a comment or moved text, with what pairs them.
    RangeStart(Text),
    RangeEnd(Text),
    FieldStart,
    FieldInstruction(String),
    FieldSeparator,
    FieldEnd,
}

/// Only these fields show the author's own words.
pub(super) fn is_link(instruction: &str) -> bool {
    instruction
        .trim_start()
        .get(.."HYPERLINK".len())
        .is_some_and(|word| word.eq_ignore_ascii_case("HYPERLINK"))
}

pub(super) fn read(paragraph: &Element, text: &str, styles: &mut Styles) -> Vec<Atom> {
    let mut reader = Reader { text, styles, atoms: Vec::new(), caret: Vec::new(), caret_id: None };
    reader.children(paragraph);
    reader.atoms.extend(reader.caret);
    reader.atoms
}

struct Reader<'a> {
    text: &'a str,
    styles: &'a mut Styles,
    atoms: Vec<Atom>,
    /// The marks of the caret's bookmark, which go to the paragraph's end.
    caret: Vec<Atom>,
    caret_id: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn children(&mut self, parent: &'a Element) {
        for child in parent.elements() {
            let (name, id) = (child.local_name(), child.attribute("id"));
            let range = |kind: &str| Text::from(format!("{kind} {}", id.unwrap_or_default()));
            let (meaning, label) = match name {
                "oMath" | "oMathPara" => (Meaning::Alone(Role::Word), "equation"),
                _ if prefix(child) != prefix(parent) => (Meaning::Alone(Role::Anchor), "object"),
                "pPr" | "smartTagPr" | "customXmlPr" | "proofErr" => continue,
                "r" => {
                    self.run(child);
                    continue;
                }
                "del" | "moveFrom" => (Meaning::Alone(Role::Anchor), "tracked deletion"),
                "fldSimple" if !child.attribute("instr").is_some_and(is_link) => {
                    (Meaning::Alone(Role::Word), "field")
                }
                _ if let Some(label) = wrapper(name) => {
                    self.wrapper(child, child.child("sdtContent").unwrap_or(child), label);
                    continue;
                }
                _ if let Some(kind) = name.strip_suffix("Start") => {
                    (Meaning::RangeStart(range(kind)), range_label(kind))
                }
                _ if let Some(kind) = name.strip_suffix("End") => {
                    (Meaning::RangeEnd(range(kind)), range_label(kind))
                }
                _ => (Meaning::Alone(Role::Anchor), "mark"),
            };
            // Word's own note of where the caret was would cut a word in two.
            if child.attribute("name") == Some("_GoBack") && self.caret.is_empty() {
                self.caret_id = id;
            }
            let is_caret = name.starts_with("bookmark") && id.is_some() && id == self.caret_id;
            let atoms = if is_caret { &mut self.caret } else { &mut self.atoms };
            atoms.push(Atom::Xml { span: child.span, style: None, meaning, label });
        }
    }

    /// `holder` is the element itself, or the child of it that holds its runs.
    fn wrapper(&mut self, element: &'a Element, holder: &'a Element, label: &'static str) {
        let xml = |span, meaning| Atom::Xml { span, style: None, meaning, label };
        let first = holder.elements().find(|child| !child.name.ends_with("Pr"));
        let is_hollow = element.local_name() == "sdt" && element.span == holder.span;
        let first = first.filter(|_| !is_hollow);
        let Some(start_byte) = first.map(|first| first.span.start_byte) else {
            return self.atoms.push(xml(element.span, Meaning::Alone(Role::Anchor)));
        };
        self.atoms.push(xml(Span { end_byte: start_byte, ..element.span }, Meaning::Open));
        self.children(holder);
        self.atoms.push(xml(Span { start_byte: holder.content.end_byte, ..element.span }, Meaning::Close));
    }

    fn run(&mut self, run: &Element) {
        let style = self.styles.of_run(run, self.text);
        for child in run.elements() {
            let (meaning, label) = match child.local_name() {
                "rPr" | "lastRenderedPageBreak" | "softHyphen" => continue,
                name @ ("t" | "noBreakHyphen") => {
                    let text =
                        if name == "t" { child.text().replace(['\n', '\r'], " ") } else { "\u{2011}".into() };
                    self.atoms.extend((!text.is_empty()).then_some(Atom::Text { style, text }));
                    continue;
                }
                "tab" | "ptab" => (Meaning::Alone(Role::Break), "tab"),
                "br" | "cr" => (Meaning::Alone(Role::Break), "break"),
                "instrText" => (Meaning::FieldInstruction(child.text()), "field"),
                "fldChar" => match child.attribute("fldCharType") {
                    Some("begin") => (Meaning::FieldStart, "field"),
                    Some("separate") => (Meaning::FieldSeparator, "field"),
                    _ => (Meaning::FieldEnd, "field"),
                },
                "drawing" | "pict" | "object" | "AlternateContent" => {
                    let floats = |it: &Element| {
                        it.local_name() == "anchor"
                            || it.attribute("style").is_some_and(|it| it.contains("absolute"))
                    };
                    let role = if child.descendants().any(floats) { Role::Anchor } else { Role::Word };
                    (Meaning::Alone(role), "picture or text box")
                }
                "sym" | "ruby" | "pgNum" => (Meaning::Alone(Role::Word), "symbol"),
                "footnoteReference" | "endnoteReference" => (Meaning::Alone(Role::Anchor), "note"),
                "commentReference" => (Meaning::Alone(Role::Anchor), "comment"),
                _ => (Meaning::Alone(Role::Anchor), "mark"),
            };
            self.atoms.push(Atom::Xml { span: child.span, style: Some(style), meaning, label });
        }
    }
}

fn wrapper(name: &str) -> Option<&'static str> {
    match name {
        "hyperlink" | "fldSimple" => Some("link"),
        "ins" | "moveTo" => Some("tracked insertion"),
        "sdt" => Some("content control"),
        "smartTag" | "customXml" | "dir" | "bdo" => Some("marked text"),
        _ => None,
    }
}

fn range_label(kind: &str) -> &'static str {
    match kind {
        "bookmark" => "bookmark",
        "commentRange" => "comment",
        _ => "marked text",
    }
}
