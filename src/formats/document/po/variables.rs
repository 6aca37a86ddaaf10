//! The variables and tags in a program's messages, which must arrive and still work.

use std::borrow::Cow;

use crate::formats::document::content::{Code, Content, ContentBuilder, Role};
use crate::formats::document::html::{add_tag, starts_entity, tag_length};
use crate::formats::document::rendering::{Event, restore_order};
use crate::formats::document::splice::Splice;

/// Languages whose `%s` may be written `%2$s`, and others that have it.
const NUMBERING: [&str; 6] = ["c", "objc", "php", "perl", "awk", "java-printf"];
const NOT_NUMBERING: [&str; 4] = ["python", "javascript", "ruby", "lua"];
const BRACES: [&str; 2] = ["python-brace", "csharp"];
const MAX_VARIABLE_BYTES: usize = 80;

/// What an entry's flags say of its strings.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    is_printf: bool,
    can_number: bool,
    has_braces: bool,
}

impl Syntax {
    pub fn of(flags: &[String]) -> Self {
        let is = |kinds: &[&str]| {
            flags.iter().any(|it| it.strip_suffix("-format").is_some_and(|it| kinds.contains(&it)))
        };
        Self {
            is_printf: is(&NUMBERING) || is(&NOT_NUMBERING),
            can_number: is(&NUMBERING),
            has_braces: is(&BRACES),
        }
    }

    /// Appends the string to `markup`, into which the codes then point. Variables get the role `role`.
    pub fn read(self, string: &str, role: Role, markup: &mut String) -> Content {
        let (mut content, mut rest, mut unnamed) = (ContentBuilder::default(), string, 0);
        *markup += string;
        let has_several = string.matches('%').count() > 1;
        while let Some(at) = rest.find(['%', '{', '}', '<', '&']) {
            content.text(&rest[..at]);
            rest = &rest[at..];
            let bytes = |length| markup.len() - rest.len()..markup.len() - rest.len() + length;
            let length = if self.doubles(rest) && rest[1..].starts_with(&rest[..1]) {
                content.text(&rest[..1]);
                2
            } else if let Some(length) = tag_length(rest) {
                add_tag(&mut content, &rest[..length], bytes(length));
                length
            } else if let Some(length) = self.variable_length(rest) {
                let variable = &rest[..length];
                unnamed += usize::from(is_unnamed(variable));
                // So that a target's `%2$s` is the source's second `%s`.
                let key = match variable.split_once('$') {
                    _ if is_unnamed(variable) => format!("%{unnamed}"),
                    numbered => numbered.map_or(variable, |(number, _)| number).into(),
                };
                let role = if is_unnamed(variable) && has_several { Role::Word } else { role };
                content.code(Code::new(role, &key, variable, bytes(length)));
                length
            } else {
                content.text(&rest[..1]);
                1
            };
            rest = &rest[length..];
        }
        content.text(rest);
        content.finish()
    }

    /// Whether the first character is written twice to mean itself.
    fn doubles(self, text: &str) -> bool {
        (self.is_printf && text.starts_with('%')) || (self.has_braces && text.starts_with(['{', '}']))
    }

    fn variable_length(self, text: &str) -> Option<usize> {
        let near = &text[..text.floor_char_boundary(MAX_VARIABLE_BYTES)];
        if starts_entity(near) {
            return Some(near.find(';')? + 1);
        } else if near.starts_with('{') {
            let end = near.find('}')?;
            let end = end + usize::from(near.starts_with("{{") && near[end..].starts_with("}}"));
            return (self.has_braces || near.starts_with("{{") || !near[..end].contains(' '))
                .then_some(end + 1);
        }
        let mut rest = near.strip_prefix('%')?;
        if rest.starts_with('(') {
            rest = rest.split_once(')')?.1;
        }
        let width = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "$-+#'*.".contains(c));
        let after = match self.is_printf {
            true => width
                .trim_start_matches(['h', 'l', 'L', 'z', 'j', 't'])
                .strip_prefix(|c: char| c.is_ascii_alphabetic() || c == '@')?,
            // With no flag to go by, `%name` and `%1` are variables too.
            false if width.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                width.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
            }
            false => rest.strip_prefix(|c: char| c.is_ascii_digit() || c == '%')?,
        };
        Some(near.len() - after.len())
    }

    /// Variables with no name are numbered if they have changed places, or put back where they cannot be.
    pub fn write(self, events: &[Event], markup: &Splice) -> String {
        let unnamed = |event: &Event| match event {
            Event::Alone(code) if is_unnamed(&code.label) => Some(code.open.start),
            _ => None,
        };
        let (mut events, mut starts) =
            (events.to_vec(), events.iter().filter_map(unnamed).collect::<Vec<_>>());
        let numbers = self.can_number && !starts.is_sorted();
        starts.sort();
        if !numbers {
            restore_order(&mut events, |code| is_unnamed(&code.label));
        }
        let write = |event| {
            let written = markup.write(std::slice::from_ref(event), |text| self.escape(text));
            match unnamed(event).filter(|_| numbers).and_then(|start| starts.binary_search(&start).ok()) {
                Some(index) => written.replacen('%', &format!("%{}$", index + 1), 1),
                None => written,
            }
        };
        events.iter().map(write).collect()
    }

    fn escape(self, text: &str) -> Cow<'_, str> {
        let times = |(at, letter)| std::iter::repeat_n(letter, 1 + usize::from(self.doubles(&text[at..])));
        text.char_indices().flat_map(times).collect()
    }
}

/// Whether it takes the next argument, as `%s`, `%-5ld` and `{}` do.
fn is_unnamed(variable: &str) -> bool {
    let conversion = |rest: &str| {
        let letters = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "-+#'*.hlLzjt".contains(c));
        letters.len() == 1 && letters != "%"
    };
    variable == "{}" || variable.strip_prefix('%').is_some_and(conversion)
}
