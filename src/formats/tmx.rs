//! TMX: versions 1.1 to 1.4 in, and 1.4 out.

use std::collections::BTreeSet;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::language_tag::{OtherLanguages, PairTags, Side};
use super::xml::{Element, Node, Xml, XmlError, escape};
use crate::text::{Piece, Tag, TagKind, TaggedText, Text};

#[derive(Debug, thiserror::Error)]
pub enum TmxError {
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error(transparent)]
    OtherLanguages(#[from] OtherLanguages),
}

/// A source text and its translation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub source: TaggedText,
    pub target: TaggedText,
    /// Who last changed it, and when, as in `20270102T063000Z`. Empty if the file does not say.
    pub author: Text,
    pub date: Text,
    pub note: Text,
    /// The markup that each tag stands for, on each side.
    pub codes: Box<[(Side, Tag, Text)]>,
}

impl Unit {
    /// From a source and a target with their tags as they are typed.
    pub fn from_typed((source, target): (&str, &str)) -> Self {
        Self { source: TaggedText::parse(source), target: TaggedText::parse(target), ..Self::default() }
    }

    pub fn side(&self, side: Side) -> &TaggedText {
        match side {
            Side::Source => &self.source,
            Side::Target => &self.target,
        }
    }
}

#[derive(Debug, Default)]
pub struct Units {
    pub units: Vec<Unit>,
    /// How many had no text in one of the two languages.
    pub skipped: usize,
}

/// The units that have both of a pair's languages, whichever of them the file calls its source.
pub fn read(xml: &Xml, languages: &PairTags) -> Result<Units, TmxError> {
    let (mut read, mut found) = (Units::default(), BTreeSet::<Text>::new());
    let root = xml.stream(&["tu"], |unit, _| {
        let variants = || unit.all("tuv").filter_map(|variant| Some((variant.attribute("lang")?, variant)));
        found.extend(variants().map(|(language, _)| language.into()));
        let [source, target] = [Side::Source, Side::Target].map(|side| languages.best(side, variants()));
        match source.zip(target).and_then(|(source, target)| read_unit(&unit, source, target)) {
            Some(unit) => read.units.push(unit),
            None => read.skipped += 1,
        }
    })?;
    if root.local_name() != "tmx" {
        let message =
            format!("this is not TMX, since it starts with <{}>; export the memory as TMX", root.name);
        return Err(xml.fault(root.line, message).into());
    } else if read.skipped > 0 {
        languages.require(xml.name(), found.iter().map(Text::as_str))?;
    }
    Ok(read)
}

fn read_unit(unit: &Element, source: &Element, target: &Element) -> Option<Unit> {
    let mut tags = Tags::default();
    let [source_text, target_text] =
        [(Side::Source, source), (Side::Target, target)].map(|(side, variant)| tags.read(side, variant));
    let latest = |names: [&str; 2]| {
        let values = names.into_iter().flat_map(|name| [target, unit].map(|element| element.attribute(name)));
        values.flatten().next().unwrap_or_default().into()
    };
    let notes = [unit, source, target].into_iter().flat_map(|element| element.all("note")).map(Element::text);
    Some(Unit {
        source: source_text?,
        target: target_text?,
        author: latest(["changeid", "creationid"]),
        date: latest(["changedate", "creationdate"]),
        note: notes.collect::<Vec<_>>().join("\n").into(),
        codes: tags.codes.into(),
    })
}

/// Numbers a unit's inline elements from 1, so that those which match on its two sides have one number.
#[derive(Default)]
struct Tags {
    count: u32,
    /// The numbers of the elements that are known alike, and how many of them this side has taken.
    by_identity: FxHashMap<String, (Vec<u32>, usize)>,
    codes: Vec<(Side, Tag, Text)>,
    /// On this side, the number of the latest `<bpt>` with each `i`.
    opened: FxHashMap<Text, u32>,
}

impl Tags {
    fn read(&mut self, side: Side, variant: &Element) -> Option<TaggedText> {
        self.opened.clear();
        self.by_identity.values_mut().for_each(|(_, taken)| *taken = 0);
        let mut text = TaggedText::default();
        self.read_into(side, variant.child("seg")?, &mut text);
        let is_padded = text.tags().is_empty() && text.text().trim() != text.text();
        let text = if is_padded { TaggedText::plain(text.text().trim()) } else { text };
        (!text.text().trim().is_empty()).then_some(text)
    }

    fn read_into(&mut self, side: Side, parent: &Element, text: &mut TaggedText) {
        for node in &parent.children {
            let element = match node {
                Node::Text(more) => {
                    text.push_str(more);
                    continue;
                }
                Node::Element(element) => element,
            };
            let pair_name = element.attribute("i").map(Text::from);
            let opened = pair_name.as_ref().and_then(|name| self.opened.get(name));
            let tag = match (element.local_name(), opened) {
                ("ept", Some(&number)) => Tag { number, kind: TagKind::Close },
                ("bpt", _) => Tag { number: self.number(element, pair_name), kind: TagKind::Open },
                ("hi", _) => {
                    let number = self.number(element, None);
                    text.push_tag(Tag { number, kind: TagKind::Open });
                    self.read_into(side, element, text);
                    text.push_tag(Tag { number, kind: TagKind::Close });
                    continue;
                }
                _ => {
                    let kind = match element.attribute("pos") {
                        Some("begin") => TagKind::Open,
                        Some("end") => TagKind::Close,
                        _ => TagKind::Alone,
                    };
                    Tag { number: self.number(element, None), kind }
                }
            };
            text.push_tag(tag);
            self.codes.extend(
                Some(element.text()).filter(|code| !code.is_empty()).map(|it| (side, tag, it.into())),
            );
        }
    }

    /// Elements match by their `x`, or with none by their code.
    fn number(&mut self, element: &Element, pair_name: Option<Text>) -> u32 {
        let identity = match element.attribute("x") {
            Some(x) => format!("x {x}"),
            None if element.local_name() == "hi" => "hi".into(),
            None => format!("{} {}", element.local_name(), element.text()),
        };
        let (numbers, taken) = self.by_identity.entry(identity).or_default();
        if *taken == numbers.len() {
            self.count += 1;
            numbers.push(self.count);
        }
        let number = numbers[*taken];
        *taken += 1;
        self.opened.extend(pair_name.map(|name| (name, number)));
        number
    }
}

pub fn write<'a>(
    out: &mut impl Write,
    units: impl IntoIterator<Item = &'a Unit>,
    languages: &PairTags,
) -> io::Result<()> {
    let [source, target] = [&languages.source, &languages.target].map(|tags| escape(tags.written()));
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">")?;
    writeln!(
        out,
        "  <header creationtool=\"Tarjuma\" creationtoolversion=\"{}\" segtype=\"sentence\" o-tmf=\"Tarjuma\" \
         adminlang=\"en\" srclang=\"{source}\" datatype=\"unknown\"/>\n  <body>",
        env!("CARGO_PKG_VERSION")
    )?;
    for unit in units {
        write!(out, "    <tu")?;
        for (name, value) in [("changeid", &unit.author), ("changedate", &unit.date)] {
            if !value.is_empty() {
                write!(out, " {name}=\"{}\"", escape(value))?;
            }
        }
        writeln!(out, ">")?;
        if !unit.note.is_empty() {
            writeln!(out, "      <note>{}</note>", escape(&unit.note))?;
        }
        for (side, language) in [(Side::Source, &source), (Side::Target, &target)] {
            write!(out, "      <tuv xml:lang=\"{language}\"><seg>")?;
            write_text(out, unit, side)?;
            writeln!(out, "</seg></tuv>")?;
        }
        writeln!(out, "    </tu>")?;
    }
    writeln!(out, "  </body>\n</tmx>")
}

fn write_text(out: &mut impl Write, unit: &Unit, side: Side) -> io::Result<()> {
    let text = unit.side(side);
    let mut places: FxHashMap<Tag, Vec<usize>> = FxHashMap::default();
    text.tags().iter().enumerate().for_each(|(place, (_, tag))| places.entry(*tag).or_default().push(place));
    let codes = unit.codes.iter().rev().filter(|(own, ..)| *own == side);
    let codes: FxHashMap<_, _> = codes.map(|(_, tag, code)| (tag, code.as_str())).collect();
    for piece in text.pieces() {
        let tag = match piece {
            Piece::Text(text) => {
                write!(out, "{}", escape(text))?;
                continue;
            }
            Piece::Tag(tag) => tag,
        };
        let (number, code) = (tag.number, escape(codes.get(&tag).copied().unwrap_or_default()));
        // TMX asks that each <bpt> has an <ept> after it, and has <it> for those that do not.
        let [opens, closes] =
            [TagKind::Open, TagKind::Close].map(|kind| places.get(&Tag { kind, ..tag }).map(Vec::as_slice));
        let is_paired = matches!((opens, closes), (Some([open]), Some([close])) if open < close);
        match (tag.kind, is_paired) {
            (TagKind::Open, true) => write!(out, "<bpt i=\"{number}\" x=\"{number}\">{code}</bpt>"),
            (TagKind::Close, true) => write!(out, "<ept i=\"{number}\">{code}</ept>"),
            (TagKind::Open, false) => write!(out, "<it pos=\"begin\" x=\"{number}\">{code}</it>"),
            (TagKind::Close, false) => write!(out, "<it pos=\"end\" x=\"{number}\">{code}</it>"),
            (TagKind::Alone, _) => write!(out, "<ph x=\"{number}\">{code}</ph>"),
        }?;
    }
    Ok(())
}
