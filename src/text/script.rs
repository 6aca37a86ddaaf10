//! Which script a language is written in, and which way it runs.

use serde::{Deserialize, Serialize};
use unicode_script::{Script, UnicodeScript};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    LeftToRight,
    RightToLeft,
}

/// A script, under its Unicode name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct WritingSystem(Script);

impl WritingSystem {
    pub const LATIN: Self = Self(Script::Latin);

    /// The script of the first character that has one of its own.
    pub fn of(word: &str) -> Option<Self> {
        word.chars().find_map(Self::of_char)
    }

    pub fn direction(self) -> Direction {
        use Script::*;
        match self.0 {
            Adlam | Arabic | Hanifi_Rohingya | Hebrew | Mandaic | Mende_Kikakui | Nko | Samaritan
            | Syriac | Thaana | Yezidi => Direction::RightToLeft,
            _ => Direction::LeftToRight,
        }
    }

    /// Whether a letter is one that a sentence would have as a capital. Georgian has capitals only for headings.
    pub fn is_small(letter: char) -> bool {
        letter.is_lowercase() && letter.script() != Script::Georgian
    }

    pub(super) fn of_char(letter: char) -> Option<Self> {
        if letter.is_ascii() {
            return letter.is_ascii_alphabetic().then_some(Self::LATIN);
        }
        Some(letter.script())
            .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
            .map(Self)
    }
}

impl std::fmt::Display for WritingSystem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0.full_name())
    }
}

impl std::str::FromStr for WritingSystem {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        name.to_owned().try_into()
    }
}

impl TryFrom<String> for WritingSystem {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Script::from_full_name(&name)
            .map(Self)
            .ok_or_else(|| format!("`{name}` is not a Unicode script name such as Arabic or Devanagari"))
    }
}
