//! How a pair's languages are named and written, as their manifests say.

use super::text::{Direction, Style};
use crate::grammar::{Language, Location, Pair};
use crate::text::{self, Text, WritingSystem};

#[derive(Clone)]
pub struct Look {
    pub code: Text,
    pub name: String,
    pub is_rtl: bool,
    script: WritingSystem,
    style: Style,
}

impl Look {
    pub fn of(language: &Language) -> Self {
        let manifest = &language.manifest;
        let is_rtl = manifest.direction == text::Direction::RightToLeft;
        let font = manifest.font.as_deref().map(Into::into);
        let style = Style { font, ..Style::new(0.0).direction(Direction::from_rtl(is_rtl)) };
        Self {
            code: language.code.clone(),
            name: manifest.name.clone(),
            is_rtl,
            script: manifest.script,
            style,
        }
    }

    pub fn style(&self, size: f32) -> Style {
        self.style.clone().size(size)
    }

    /// The language's style, except that text typed wholly in another script takes that script's direction.
    pub fn style_for(&self, text: &str, size: f32) -> Style {
        let mut scripts = text.split_whitespace().filter_map(WritingSystem::of).peekable();
        let is_foreign = scripts.peek().is_some() && scripts.all(|script| script != self.script);
        if is_foreign { self.style(size).direction(Direction::Auto) } else { self.style(size) }
    }
}

#[derive(Clone)]
pub struct Looks {
    pub source: Look,
    pub target: Look,
}

impl Looks {
    pub fn of(pair: &Pair) -> Self {
        Self { source: Look::of(&pair.source), target: Look::of(&pair.target) }
    }
}

/// For tags, notes and messages, which are laid out left to right whatever they quote.
pub fn plain(size: f32) -> Style {
    Style::new(size).direction(Direction::LeftToRight)
}

/// `Number=Sing|Person[obj]=3|Reflex=Yes` as `Sing Reflex obj:3`, to fit under a word. What is `No` goes unsaid.
pub fn short_features(features: &str) -> String {
    let mut layers: Vec<(&str, Vec<&str>)> = vec![("", Vec::new())];
    for (name, value) in
        features.split('|').filter_map(|feature| feature.split_once('=')).filter(|(_, value)| *value != "No")
    {
        let (name, layer) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
        let shown = if value == "Yes" { name } else { value };
        match layers.iter_mut().find(|(known, _)| *known == layer) {
            Some((_, values)) => values.push(shown),
            None => layers.push((layer, vec![shown])),
        }
    }
    let describe = |(layer, values): &(&str, Vec<&str>)| match *layer {
        "" => values.join(" "),
        layer => format!("{layer}:{}", values.join(".")),
    };
    layers.iter().map(describe).collect::<Vec<_>>().join(" ").trim_start().to_owned()
}

/// A place with its file's name and no folders.
pub fn short_location(location: &Location) -> String {
    format!("{}:{}", location.file.rsplit(['/', '\\']).next().unwrap_or_default(), location.line)
}

/// `1 entry`, `6,240 entries`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_shorten_to_their_values_by_layer() {
        assert_eq!(
            short_features("Number=Sing|Number[obj]=Plur|Person[obj]=3|Reflex=Yes"),
            "Sing Reflex obj:Plur.3"
        );
        assert_eq!(short_features("Clitic=No|Person[psor]=1"), "psor:1");
        assert_eq!(short_features(""), "");
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!(counted(1, "entry", "entries"), "1 entry");
        assert_eq!(counted(1_002_030, "entry", "entries"), "1,002,030 entries");
    }
}
