//! Any document's segments as XLIFF 1.2 for a reviser, and what the reviser sends back.

use super::xliff::{read_state, state_name};
use super::{DocumentError, Languages, State, Translation};
use crate::formats::xml::{Element, Node, Xml, escape};
use crate::text::{Piece, Tag, TagKind, TaggedText};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub id: String,
    pub source: TaggedText,
    pub target: Option<Translation>,
    pub notes: Vec<String>,
}

/// `original` is the name of the document that the rows are of.
pub fn export(original: &str, rows: &[Row], languages: &Languages) -> String {
    let [original, source, target] = [original, languages.source.tag(), languages.target.tag()].map(escape);
    let mut out = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <xliff version=\"1.2\" xmlns=\"urn:oasis:names:tc:xliff:document:1.2\">\n\
         <file original=\"{original}\" source-language=\"{source}\" target-language=\"{target}\" datatype=\"plaintext\">\n\
         <body>\n"
    );
    for row in rows {
        let is_approved = row.target.as_ref().is_some_and(|target| target.state == State::Reviewed);
        let approved = if is_approved { " approved=\"yes\"" } else { "" };
        out += &format!("<trans-unit id=\"{}\"{approved} xml:space=\"preserve\">\n", escape(&row.id));
        out += &format!("  <source>{}</source>\n", inline(&row.source));
        if let Some(Translation { text, state }) = &row.target {
            out += &format!("  <target state=\"{}\">{}</target>\n", state_name(*state), inline(text));
        }
        out.extend(row.notes.iter().map(|note| format!("  <note>{}</note>\n", escape(note))));
        out += "</trans-unit>\n";
    }
    out + "</body>\n</file>\n</xliff>\n"
}

/// The rows of a file that [`export`] wrote and another tool may have saved. A row is of a segment only if both
/// its id and its source are that segment's.
pub fn import(name: &str, bytes: &[u8], languages: &Languages) -> Result<Vec<Row>, DocumentError> {
    let (xml, mut rows) = (Xml::from_reader(name, bytes)?, Vec::new());
    let root = xml.stream(&["trans-unit"], |unit, _| rows.extend(row(&unit)))?;
    let mut declared = root.all("file").filter_map(|file| file.attribute("target-language"));
    if let Some(tag) = declared.find(|tag| !languages.target.is(tag)) {
        let ours = &languages.target.manifest.name;
        return Err(DocumentError::unusable(
            name,
            format!("its targets are in `{tag}`, and not {ours}; choose another file"),
        ));
    } else if rows.is_empty() {
        let message =
            "this holds no segments in XLIFF 1.2; ask for the file in the format in which it was sent";
        return Err(DocumentError::unusable(name, message));
    }
    Ok(rows)
}

fn row(unit: &Element) -> Option<Row> {
    let tagged = |element| {
        let mut text = TaggedText::default();
        read_inline(element, &mut text);
        text
    };
    let target = unit.child("target").map(|it| Translation { text: tagged(it), state: read_state(unit, it) });
    Some(Row {
        id: unit.attribute("id")?.into(),
        source: tagged(unit.child("source")?),
        target: target.filter(|target| !target.text.is_empty()),
        notes: unit.all("note").map(Element::text).collect(),
    })
}

fn read_inline(parent: &Element, text: &mut TaggedText) {
    for node in &parent.children {
        let element = match node {
            Node::Text(more) => {
                text.push_str(more);
                continue;
            }
            Node::Element(element) => element,
        };
        let number = element.attribute("rid").or(element.attribute("id")).and_then(|id| id.parse().ok());
        let push = |text: &mut TaggedText, kind| {
            number
                .filter(|&number| number > 0)
                .into_iter()
                .for_each(|number| text.push_tag(Tag { number, kind }));
        };
        match element.local_name() {
            "g" => {
                push(text, TagKind::Open);
                read_inline(element, text);
                push(text, TagKind::Close);
            }
            "bx" | "bpt" => push(text, TagKind::Open),
            "ex" | "ept" => push(text, TagKind::Close),
            "x" | "ph" => push(text, TagKind::Alone),
            _ => read_inline(element, text),
        }
    }
}

fn inline(text: &TaggedText) -> String {
    let mut open = Vec::new();
    let nests = text.tags().iter().all(|(_, tag)| match tag.kind {
        TagKind::Open => {
            open.push(tag.number);
            true
        }
        TagKind::Close => open.pop() == Some(tag.number),
        TagKind::Alone => true,
    }) && open.is_empty();
    let write = |piece| match piece {
        Piece::Text(text) => escape(text).into_owned(),
        Piece::Tag(Tag { number, kind }) => match (kind, nests) {
            (TagKind::Alone, _) => format!("<x id=\"{number}\"/>"),
            (TagKind::Open, true) => format!("<g id=\"{number}\">"),
            (TagKind::Close, true) => "</g>".into(),
            (TagKind::Open, false) => format!("<bx id=\"{number}\"/>"),
            (TagKind::Close, false) => format!("<ex id=\"{number}\"/>"),
        },
    };
    text.pieces().map(write).collect()
}
