//! From glyphs in the order they are drawn to characters in the order they are spoken.

use std::mem::take;

use super::layout::{Glyph, Layout, Role};
use crate::text::Text;

#[derive(Default)]
pub struct Spelled {
    pub text: String,
    /// Whether some syllable is one that nobody would write.
    pub is_malformed: bool,
}

/// Each sign goes to its own place, so the order in which they were typed does not matter.
#[derive(Default)]
struct Syllable<'l> {
    first: &'l str,
    /// The cluster before its last letter.
    linked: Text,
    letter: &'l str,
    dot: &'l str,
    below: Text,
    link: &'l str,
    /// Whether the last letter lacks its stroke.
    is_half: bool,
    vowels: Text,
    marks: Text,
    /// Whether a sign has been typed for a letter that is yet to come.
    is_awaited: bool,
}

struct Writer<'l> {
    layout: &'l Layout,
    syllable: Syllable<'l>,
    spelled: Spelled,
}

/// One word's keys in Unicode. A key that the table lacks stands for itself.
pub fn spell(mut keys: &str, layout: &Layout) -> Spelled {
    let mut writer = Writer { layout, syllable: Syllable::default(), spelled: Spelled::default() };
    while let Some(key) = keys.chars().next() {
        let length = if let Some(glyph) = layout.glyph(keys) {
            writer.add(glyph);
            glyph.keys.len()
        } else {
            writer.write(&keys[..key.len_utf8()]);
            key.len_utf8()
        };
        keys = &keys[length..];
    }
    writer.end_syllable();
    writer.spelled
}

impl<'l> Writer<'l> {
    fn add(&mut self, glyph: &'l Glyph) {
        if glyph.is_typed_before {
            self.expect_letter();
            self.syllable.is_awaited = true;
        }
        match &glyph.alone {
            Some(alone) if self.syllable.letter.is_empty() => self.write(alone),
            _ => glyph.parts.iter().for_each(|(role, text)| self.add_part(*role, text)),
        }
    }

    fn add_part(&mut self, role: Role, text: &'l str) {
        let (layout, syllable) = (self.layout, &mut self.syllable);
        // A sign struck twice is drawn over itself.
        let add_once = |signs: &mut Text| {
            if !signs.ends_with(text) {
                layout.push_joined(signs, text);
            }
        };
        match role {
            Role::Text => self.write(text),
            Role::Letter => self.add_letter(text, ""),
            Role::Half => {
                let (letter, link) = text.split_at(text.floor_char_boundary(text.len() - 1));
                self.add_letter(letter, link);
            }
            _ if syllable.letter.is_empty() && !syllable.is_awaited => {
                self.write(text);
                self.spelled.is_malformed = true;
            }
            Role::Stroke if !syllable.link.is_empty() => (syllable.link, syllable.is_half) = ("", false),
            Role::Stroke | Role::Vowel => add_once(&mut syllable.vowels),
            Role::Mark => add_once(&mut syllable.marks),
            Role::Below => add_once(&mut syllable.below),
            Role::First => syllable.first = text,
            Role::Dot => syllable.dot = text,
            Role::Link => syllable.link = text,
        }
    }

    fn add_letter(&mut self, letter: &'l str, link: &'l str) {
        self.expect_letter();
        let syllable = &mut self.syllable;
        if !syllable.letter.is_empty() {
            let below = take(&mut syllable.below);
            syllable.linked.extend([syllable.letter, take(&mut syllable.dot), &below, syllable.link]);
        }
        (syllable.letter, syllable.link, syllable.is_half) = (letter, link, !link.is_empty());
    }

    /// Ends the syllable unless it has room for another letter.
    fn expect_letter(&mut self) {
        if !self.syllable.letter.is_empty() && self.syllable.link.is_empty() {
            self.end_syllable();
        }
    }

    fn write(&mut self, text: &str) {
        self.end_syllable();
        self.spelled.text += text;
    }

    fn end_syllable(&mut self) {
        let Syllable { first, linked, letter, dot, below, link, is_half, vowels, marks, is_awaited } =
            take(&mut self.syllable);
        let mut text = Text::default();
        for part in [first, &linked, letter, dot, &below, link, &vowels, &marks] {
            self.layout.push_joined(&mut text, part);
        }
        self.spelled.text += &text;
        self.spelled.is_malformed |=
            is_half || (is_awaited && letter.is_empty()) || vowels.chars().count() > 1;
    }
}
