//! A font's table: what each key draws, and where that belongs in a syllable.

use rustc_hash::FxHashMap;

use crate::grammar::{Diagnostic, Parsed, Problem, SourceFile, table};
use crate::text::{Text, WritingSystem};

/// A part's place in its syllable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Written before the whole cluster.
    First,
    Letter,
    /// A letter and, as its last character, the link to the next one.
    Half,
    Dot,
    Below,
    Link,
    /// Completes a half letter, and is a vowel sign anywhere else.
    Stroke,
    Vowel,
    Mark,
    /// No part of a syllable.
    Text,
}

const ROLES: [(&str, Role); 10] = [
    ("first", Role::First),
    ("letter", Role::Letter),
    ("half", Role::Half),
    ("dot", Role::Dot),
    ("below", Role::Below),
    ("link", Role::Link),
    ("stroke", Role::Stroke),
    ("vowel", Role::Vowel),
    ("mark", Role::Mark),
    ("text", Role::Text),
];

#[derive(Clone, Debug)]
pub struct Glyph {
    pub keys: Text,
    pub parts: Vec<(Role, Text)>,
    pub is_typed_before: bool,
    /// What a sign means when it has no letter to sit on.
    pub alone: Option<Text>,
}

#[derive(Clone, Debug)]
struct Join {
    pieces: Text,
    whole: Text,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub title: Option<Text>,
    /// That of its first letter.
    pub script: Option<WritingSystem>,
    /// By their first key, longest first.
    glyphs: FxHashMap<char, Vec<Glyph>>,
    /// By their last character.
    joins: FxHashMap<char, Vec<Join>>,
}

impl Layout {
    pub fn read(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut layout = Self::default();
        let columns = ["role", "unicode", "keys", "typed", "alone"];
        table::read(file, columns, 2, diagnostics, |[roles, unicode, keys, typed, alone], _| {
            if roles.eq_ignore_ascii_case("title") {
                layout.title = Some(unicode.into());
                return Ok(());
            }
            let (Some(first), Some(last)) = (keys.chars().next(), keys.chars().next_back()) else {
                return Err(Problem::new("", "this row has no keys", "fill in what is typed"));
            };
            if roles.eq_ignore_ascii_case("join") {
                layout
                    .joins
                    .entry(last)
                    .or_default()
                    .push(Join { pieces: keys.into(), whole: unicode.into() });
                return Ok(());
            }
            let (parts, is_typed_before) = (parts(roles, unicode)?, is_before(typed)?);
            let alone = (!alone.is_empty()).then(|| alone.into());
            layout.add(first, Glyph { keys: keys.into(), parts, is_typed_before, alone })
        });
        layout
    }

    fn add(&mut self, first: char, glyph: Glyph) -> Parsed<()> {
        let alike = self.glyphs.entry(first).or_default();
        if alike.iter().any(|known| known.keys == glyph.keys) {
            let message = format!("`{}` has a row already", glyph.keys);
            return Err(Problem::new(&glyph.keys, message, "remove one of the two"));
        }
        let mut letters = glyph.parts.iter().filter(|(role, _)| matches!(role, Role::Letter | Role::Half));
        self.script = self.script.or_else(|| letters.find_map(|(_, text)| WritingSystem::of(text)));
        alike.insert(alike.partition_point(|known| known.keys.len() > glyph.keys.len()), glyph);
        Ok(())
    }

    /// The longest glyph that `keys` begins with.
    pub fn glyph(&self, keys: &str) -> Option<&Glyph> {
        self.glyphs.get(&keys.chars().next()?)?.iter().find(|glyph| keys.starts_with(glyph.keys.as_str()))
    }

    pub fn starts_with_stroke(&self, keys: &str) -> bool {
        self.glyph(keys).is_some_and(|glyph| matches!(glyph.parts[..], [(Role::Stroke, _), ..]))
    }

    /// Appends `text`, making one whatever the table joins.
    pub fn push_joined(&self, out: &mut Text, text: &str) {
        for character in text.chars() {
            out.push(character);
            let mut joins = self.joins.get(&character).into_iter().flatten();
            if let Some(join) = joins.find(|join| out.ends_with(join.pieces.as_str())) {
                out.truncate(out.len() - join.pieces.len());
                out.push_str(&join.whole);
            }
        }
    }
}

fn parts(roles: &str, unicode: &str) -> Parsed<Vec<(Role, Text)>> {
    if roles.split_whitespace().count() != unicode.split_whitespace().count() {
        let remedy = "give one role for each part, with spaces between";
        return Err(Problem::new(roles, "the roles and the parts differ in number", remedy));
    }
    let part = |(name, text): (&str, &str)| {
        let (_, role) =
            ROLES.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).ok_or_else(|| {
                let known = ROLES.map(|(name, _)| name).join(", ");
                Problem::new(name, format!("`{name}` is not a role"), format!("use {known}, join or title"))
            })?;
        if *role == Role::Half && text.chars().count() < 2 {
            return Err(Problem::new(
                text,
                "this half letter has no link",
                "end it with the script's virama",
            ));
        }
        Ok((*role, text.into()))
    };
    roles.split_whitespace().zip(unicode.split_whitespace()).map(part).collect()
}

fn is_before(typed: &str) -> Parsed<bool> {
    match typed.to_ascii_lowercase().as_str() {
        "before" => Ok(true),
        "after" | "" => Ok(false),
        _ => Err(Problem::new(typed, format!("`{typed}` is not a side"), "write before, or leave it empty")),
    }
}
