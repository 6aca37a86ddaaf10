//! A paragraph's atoms as text and codes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::atoms::{Atom, Meaning, is_link};
use super::styles::Styles;
use crate::formats::document::content::{Code, Content, ContentBuilder, Role};
use crate::formats::xml::MAX_DEPTH;

/// Where the rest of a field is, as far as that is within the same element as its start.
#[derive(Default)]
struct Field {
    instruction: String,
    separator: Option<usize>,
    end: Option<usize>,
}

/// The content, and the style of most of its text. Adds an atom for each other style.
pub(super) fn content(atoms: &mut Vec<Atom>, styles: &Styles) -> (Content, usize) {
    let mut lengths: FxHashMap<usize, usize> = FxHashMap::default();
    for atom in atoms.iter() {
        if let Atom::Text { style, text } = atom {
            *lengths.entry(*style).or_default() += text.len();
        }
    }
    let longest = lengths.iter().max_by_key(|&(style, length)| (length, std::cmp::Reverse(style)));
    let (base, count) = (longest.map_or(0, |(&style, _)| style), atoms.len());
    let style_atoms: FxHashMap<_, _> = lengths.keys().copied().zip(count..).collect();
    atoms.extend(lengths.keys().copied().map(Atom::Style));
    let (fields, ends) = structure(atoms);
    let mut builder = ContentBuilder::default();
    Reader { atoms, styles, base, style_atoms, fields, ends }.read(0..count, &mut builder, 0);
    (builder.finish(), base)
}

/// Each field by its start, and the end of each element by its start.
fn structure(atoms: &[Atom]) -> (FxHashMap<usize, Field>, FxHashMap<usize, usize>) {
    let (mut fields, mut ends) = (FxHashMap::<usize, Field>::default(), FxHashMap::default());
    let (mut elements, mut open_fields) = (Vec::new(), Vec::new());
    for (index, atom) in atoms.iter().enumerate() {
        let Atom::Xml { meaning, .. } = atom else { continue };
        let holder = elements.last().copied();
        let field =
            open_fields.last().filter(|(_, own)| *own == holder).and_then(|(start, _)| fields.get_mut(start));
        match (meaning, field) {
            (Meaning::Open, _) => elements.push(index),
            (Meaning::Close, _) => ends.extend(elements.pop().map(|start| (start, index))),
            (Meaning::FieldStart, _) => {
                open_fields.push((index, holder));
                fields.insert(index, Field::default());
            }
            (Meaning::FieldInstruction(text), Some(field)) => field.instruction += text,
            (Meaning::FieldSeparator, Some(field)) => field.separator = Some(index),
            (Meaning::FieldEnd, field) => {
                field.into_iter().for_each(|field| field.end = Some(index));
                open_fields.pop();
            }
            _ => {}
        }
    }
    (fields, ends)
}

struct Reader<'a> {
    atoms: &'a [Atom],
    styles: &'a Styles,
    base: usize,
    style_atoms: FxHashMap<usize, usize>,
    fields: FxHashMap<usize, Field>,
    ends: FxHashMap<usize, usize>,
}

impl Reader<'_> {
    fn read(&self, mut rest: Range<usize>, content: &mut ContentBuilder, depth: usize) {
        while let Some(start) = rest.next() {
            let own = start..start + 1;
            let Atom::Xml { meaning, label, .. } = &self.atoms[start] else {
                rest.start = self.read_text(start..rest.end, content);
                continue;
            };
            let mut enclose = |label, open: Range<usize>, end: usize| {
                let (inside, code) = (open.end..end, Code::new(Role::Wrapper, "", label, open));
                content.enclose(code, end..end + 1, |content| self.read(inside, content, depth + 1));
                end + 1
            };
            let (role, key, label, markup) = match (meaning, self.fields.get(&start)) {
                (Meaning::Open, _) => {
                    rest.start = enclose(label, own, self.ends[&start]);
                    continue;
                }
                (_, Some(Field { instruction, separator: Some(separator), end: Some(end) }))
                    if is_link(instruction) && depth < MAX_DEPTH =>
                {
                    rest.start = enclose("link", start..separator + 1, *end);
                    continue;
                }
                (_, Some(Field { instruction, separator, end })) => {
                    // One with no result is an index entry or the like, and one with no end a table of contents.
                    let is_unseen = separator.is_none()
                        && ["XE", "TC", "TA"].iter().any(|it| instruction.trim().starts_with(it));
                    let role = if end.is_some() && !is_unseen { Role::Word } else { Role::Anchor };
                    (role, "", instruction.trim(), start..end.or(*separator).unwrap_or(start) + 1)
                }
                (Meaning::RangeEnd(key), _) => {
                    content.close(key, label, own);
                    continue;
                }
                (Meaning::RangeStart(key), _) => (Role::Wrapper, key.as_str(), *label, own),
                (Meaning::Alone(role), _) => (*role, "", *label, own),
                _ => (Role::Anchor, "", *label, own),
            };
            rest.start = markup.end;
            content.code(Code::new(role, key, label, markup));
        }
    }

    /// Reads the first atoms, as far as they are text of one style. Returns where they end.
    fn read_text(&self, atoms: Range<usize>, content: &mut ContentBuilder) -> usize {
        let (mut joined, mut first_style, mut end) = (String::new(), None, atoms.start);
        while let Some(Atom::Text { style, text }) = self.atoms[..atoms.end].get(end)
            && *first_style.get_or_insert(*style) == *style
        {
            joined += text;
            end += 1;
        }
        // A space that was formatted by a slip of the mouse is not worth two tags.
        match first_style.filter(|&style| style != self.base && joined != " ") {
            Some(style) => {
                let atom = self.style_atoms[&style];
                let code = Code::new(Role::Style, "", &self.styles.get(style).label, atom..atom + 1);
                content.enclose(code, 0..0, |content| content.text(&joined));
            }
            None => content.text(&joined),
        }
        end
    }
}
