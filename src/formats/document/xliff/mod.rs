//! XLIFF 1.2 and 2. The file's own segments are ours, and only their targets and states change.

mod inline;
mod states;
mod target;

use rustc_hash::FxHashMap;

use self::states::{read_confirmation, read_segment_state};
pub(super) use self::states::{read_state, state_name};
use self::target::{Slot, Target, Xliff};
use super::splice::Edit;
use super::xml_edits::{declare_utf8, set_attributes};
use super::{DocumentError, Kind, Languages, Paragraph, Parsed, State};
use crate::formats::xml::{Element, Xml, XmlError};
use crate::text::Span;

/// A unit's notes go with each of its segments, or with only the first if they are longer than this.
const MAX_REPEATED_NOTE_BYTES: usize = 4 << 10;

pub(super) fn read(name: &str, bytes: &[u8], languages: &Languages) -> Result<Parsed, DocumentError> {
    let xml = Xml::from_reader(name, bytes)?;
    let mut reader =
        Reader { xml: &xml, languages, paragraphs: Vec::new(), targets: Vec::new(), edits: Vec::new() };
    let mut outcome = Ok(());
    let root = xml.stream(&["trans-unit", "unit"], |unit, above| {
        if outcome.is_ok() {
            outcome = reader.read_unit(&unit, above);
        }
    })?;
    if root.local_name() != "xliff" {
        return Err(xml
            .fault(
                root.line,
                format!("this is not XLIFF, since it starts with <{}>; check the file", root.name),
            )
            .into());
    } else if root.child("file").is_none() {
        return Err(xml.fault(root.line, "<xliff> holds no <file>; export it again").into());
    }
    outcome?;
    let Reader { paragraphs, targets, mut edits, .. } = reader;
    let (target, mut notices) = (&languages.target, Vec::new());
    let is_version_2 = root.attribute("version").is_some_and(|version| version.starts_with('2'));
    let (declaring, [source_name, target_name]) = match is_version_2 {
        true => (vec![&root], ["srcLang", "trgLang"]),
        false => (root.all("file").collect(), ["source-language", "target-language"]),
    };
    for element in declaring {
        let declared = element.attribute(target_name);
        notices.extend(languages.other_target(name, declared));
        if !declared.is_some_and(|tag| target.is(tag)) {
            edits.push(set_attributes(element, &[(target_name, Some(target.tag()))]));
        }
        let other_source = element.attribute(source_name).filter(|tag| !languages.source.is(tag));
        let ours = &languages.source.manifest.name;
        notices.extend(
            other_source.map(|tag| format!("{name} says that its source is `{tag}`, and is read as {ours}")),
        );
    }
    for element in root.descendants().filter(|it| is_version_2 && matches!(it.local_name(), "file" | "group"))
    {
        edits.extend(direction_edit(element, languages));
    }
    edits.extend(declare_utf8(xml.text()));
    notices.sort();
    notices.dedup();
    let skeleton = Box::new(Xliff { xml, edits, targets });
    Ok(Parsed { paragraphs, skeleton, notices })
}

fn direction_edit(element: &Element, languages: &Languages) -> Option<Edit> {
    let is_needed = element.attribute("trgDir").is_some()
        || (element.local_name() == "file" && languages.target.is_right_to_left());
    is_needed.then(|| set_attributes(element, &[("trgDir", Some(languages.target.direction()))]))
}

struct Reader<'a> {
    xml: &'a Xml,
    languages: &'a Languages,
    paragraphs: Vec<Paragraph>,
    targets: Vec<Target>,
    edits: Vec<Edit>,
}

/// What holds for all the segments of a unit.
struct Setting {
    preserves_space: bool,
    notes: Vec<String>,
}

impl Setting {
    fn notes_of_next_segment(&mut self) -> Vec<String> {
        let bytes: usize = self.notes.iter().map(|note| size_of::<String>() + note.len()).sum();
        if bytes > MAX_REPEATED_NOTE_BYTES { std::mem::take(&mut self.notes) } else { self.notes.clone() }
    }
}

impl Reader<'_> {
    fn read_unit(&mut self, unit: &Element, above: &[Element]) -> Result<(), XmlError> {
        let inherited = |name| [unit].into_iter().chain(above.iter().rev()).find_map(|it| it.attribute(name));
        let declared = inherited("target-language").or_else(|| inherited("trgLang"));
        let is_foreign = self.languages.other_target("", declared).is_some();
        let notes =
            unit.child("notes").unwrap_or(unit).all("note").map(|note| note.text().trim().into()).collect();
        let mut setting = Setting { preserves_space: inherited("xml:space") == Some("preserve"), notes };
        let parts = unit.elements().filter(|it| matches!(it.local_name(), "segment" | "ignorable"));
        let holders: Vec<_> = if unit.local_name() == "unit" { parts.collect() } else { vec![unit] };
        self.edits.extend(direction_edit(unit, self.languages));
        for holder in holders {
            let fault = || {
                self.xml
                    .fault(holder.line, format!("<{}> has no <source>; export the file again", holder.name))
            };
            let source = holder.child("source").ok_or_else(fault)?;
            self.edits
                .extend(holder.child("target").filter(|_| is_foreign).map(|old| (old.span, String::new())));
            if is_foreign && ["state", "approved"].iter().any(|name| holder.attribute(name).is_some()) {
                self.edits
                    .push(set_attributes(holder, &[("state", None), ("subState", None), ("approved", None)]));
            }
            if holder.local_name() != "ignorable" && inherited("translate") != Some("no") {
                self.read_holder(
                    holder,
                    source,
                    holder.child("target").filter(|_| !is_foreign),
                    &mut setting,
                )?;
            }
        }
        Ok(())
    }

    /// A `trans-unit` or a `segment`.
    fn read_holder(
        &mut self,
        holder: &Element,
        source: &Element,
        old: Option<&Element>,
        setting: &mut Setting,
    ) -> Result<(), XmlError> {
        let state = match holder.local_name() {
            "segment" => read_segment_state(holder),
            _ => old.map_or(State::Draft, |old| read_state(holder, old)),
        };
        let old_marks = old.map(segment_marks).unwrap_or_default();
        // A target that ignores the source's segments can only be shown whole.
        let is_whole = old_marks.is_empty() && old.is_some_and(|old| !old.text().trim().is_empty());
        let segmented = holder.child("seg-source").filter(|it| !is_whole && !segment_marks(it).is_empty());
        let mut slots = Vec::new();
        let mut old_marks = by_attribute("mid", old_marks);
        let definitions = holder.child("seg-defs").into_iter().flat_map(|it| it.all("seg"));
        let mut definitions = by_attribute("id", definitions.collect());
        for mark in segmented.map(segment_marks).unwrap_or_default() {
            let id = mark.attribute("mid");
            let (old, definition) = (old_marks.remove(&id), definitions.remove(&id));
            let slot =
                self.slot(mark, old, definition.map_or(state, read_confirmation), definition, setting)?;
            slots.push(slot);
        }
        if segmented.is_none() {
            slots.push(self.slot(source, old, state, None, setting)?);
        }
        let frame = segmented.unwrap_or(source);
        let text = self.xml.text();
        let indent =
            Span::from(text[..source.span.start_byte].trim_ascii_end().len()..source.span.start_byte);
        self.targets.push(Target::new(holder, frame, old, indent, slots));
        Ok(())
    }

    fn slot(
        &mut self,
        source: &Element,
        old: Option<&Element>,
        state: State,
        definition: Option<&Element>,
        setting: &mut Setting,
    ) -> Result<Slot, XmlError> {
        let read = |element| inline::read(element, self.xml, setting.preserves_space);
        let (content, target) = (read(source)?, old.map(read).transpose()?);
        // Many tools start a target as a copy of its source.
        let target = target.filter(|target| state > State::Draft || target.shape() != content.shape());
        let is_locked = definition.is_some_and(|it| it.attribute("locked") == Some("true"));
        let paragraph =
            Paragraph::unit(content, target.map(|it| (it, state)), setting.notes_of_next_segment())
                .filter(|_| !is_locked);
        let state = paragraph.as_ref().map(|paragraph| match &paragraph.kind {
            Kind::Unit { target: Some(target), .. } => target.state,
            _ => State::Draft,
        });
        self.paragraphs.extend(paragraph);
        let kept = old.filter(|old| !old.children.is_empty()).unwrap_or(source).content;
        Ok(Slot { source: source.content, kept, state, definition: definition.map(Element::childless) })
    }
}

/// Of several with one value, the first stands.
fn by_attribute<'a>(name: &str, elements: Vec<&'a Element>) -> FxHashMap<Option<&'a str>, &'a Element> {
    elements.into_iter().rev().map(|element| (element.attribute(name), element)).collect()
}

/// The outermost marks that make segments, in XLIFF 1.2.
fn segment_marks(element: &Element) -> Vec<&Element> {
    let is_mark = |it: &Element| it.local_name() == "mrk" && it.attribute("mtype") == Some("seg");
    element
        .elements()
        .flat_map(|child| if is_mark(child) { vec![child] } else { segment_marks(child) })
        .collect()
}
