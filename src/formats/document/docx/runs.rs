//! A translated paragraph as runs.

use super::Slot;
use super::atoms::{Atom, Meaning};
use super::styles::Styles;
use crate::formats::document::content::{Markup, Role};
use crate::formats::document::rendering::{Event, restore_order};
use crate::formats::document::splice::Splice;
use crate::formats::xml::escape;
use crate::text::{Span, WritingSystem, tokenise};

/// `None` past `max_bytes`, since each run repeats its properties, however long they are.
pub(super) fn write(
    events: &[Event],
    slot: &Slot,
    styles: &Styles,
    splice: &Splice,
    max_bytes: usize,
) -> Option<String> {
    let mut events = events.to_vec();
    // The marks of a field or a range that goes on outside the paragraph mean something only in their order.
    restore_order(&mut events, |code| {
        let is_mark = matches!(&slot.atoms[code.open.start], Atom::Xml { meaning, .. } if !matches!(meaning, Meaning::Alone(_)));
        code.role == Role::Anchor && is_mark
    });
    let (mut writer, mut open_styles) =
        (Writer { slot, styles, splice, max_bytes, out: String::new() }, Vec::new());
    for event in &events {
        match event {
            Event::Text(text) => {
                writer.translated(text, open_styles.last().copied().unwrap_or(slot.base_style))
            }
            Event::Open(code) if let Atom::Style(style) = slot.atoms[code.open.start] => {
                open_styles.push(style)
            }
            Event::Close(code) if code.role == Role::Style => drop(open_styles.pop()),
            Event::Open(code) => writer.atoms(&code.open),
            Event::Close(code) => writer.atoms(&code.close),
            Event::Alone(code) => [&code.open, &code.close].into_iter().for_each(|atoms| writer.atoms(atoms)),
        }
    }
    (writer.out.len() <= max_bytes).then_some(writer.out)
}

struct Writer<'a> {
    slot: &'a Slot,
    styles: &'a Styles,
    splice: &'a Splice<'a>,
    max_bytes: usize,
    out: String,
}

impl Writer<'_> {
    fn atoms(&mut self, atoms: &Markup) {
        let (styles, splice) = (self.styles, self.splice);
        for atom in &self.slot.atoms[atoms.clone()] {
            match atom {
                Atom::Text { style, text } => self.by_script(text, *style),
                Atom::Xml { span, style: None, .. } => splice.copy(&span.range(), &mut self.out),
                Atom::Xml { span, style: Some(style), .. } => {
                    self.run(&styles.get(*style).foreign, |out| splice.copy(&span.range(), out));
                }
                Atom::Style(_) => {}
            }
        }
    }

    fn translated(&mut self, text: &str, style: usize) {
        let styles = self.styles;
        for piece in text.split_inclusive(['\n', '\t']) {
            let words = piece.trim_end_matches(['\n', '\t']);
            self.by_script(words, style);
            if words.len() < piece.len() {
                let name = if piece.ends_with('\t') { "tab" } else { "br" };
                self.run(&styles.get(style).foreign, |out| out.extend(["<", &styles.prefix, name, "/>"]));
            }
        }
    }

    /// Words in another script get runs of their own, or Word would give them the target's font and direction.
    fn by_script(&mut self, text: &str, style: usize) {
        let (style, mut done_bytes) = (self.styles.get(style), 0);
        for span in foreign_stretches(text, self.styles.languages.target.manifest.script) {
            self.text(&text[done_bytes..span.start_byte], &style.native);
            self.text(span.of(text), &style.foreign);
            done_bytes = span.end_byte;
        }
        self.text(&text[done_bytes..], &style.native);
    }

    fn text(&mut self, text: &str, properties: &str) {
        let w = &self.styles.prefix;
        if !text.is_empty() {
            self.run(properties, |out| {
                out.extend(["<", w, r#"t xml:space="preserve">"#, &escape(text), "</", w, "t>"])
            });
        }
    }

    fn run(&mut self, properties: &str, fill: impl FnOnce(&mut String)) {
        if self.out.len() > self.max_bytes {
            return;
        }
        let w = &self.styles.prefix;
        self.out.extend(["<", w, "r>", properties]);
        fill(&mut self.out);
        self.out.extend(["</", w, "r>"]);
    }
}

/// From each word in another script to the last such before a word in this one.
fn foreign_stretches(text: &str, script: WritingSystem) -> Vec<Span> {
    let (mut stretches, mut is_open) = (Vec::<Span>::new(), false);
    for token in tokenise(text) {
        let Some(own) = WritingSystem::of(token.span.of(text)) else { continue };
        match stretches.last_mut() {
            _ if own == script => {}
            Some(last) if is_open => last.end_byte = token.span.end_byte,
            _ => stretches.push(token.span),
        }
        is_open = own != script;
    }
    stretches
}
