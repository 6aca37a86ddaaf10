//! Lexicon files in memory, places in them, and what is wrong at those places.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

/// Who wrote a file. The user's files are laid over the built-in ones, and win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    BuiltIn,
    User,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// What messages call the file.
    pub name: Arc<str>,
    pub text: Cow<'static, str>,
    pub author: Author,
}

impl SourceFile {
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Cow<'static, str>>, author: Author) -> Self {
        Self { name: name.into(), text: text.into(), author }
    }

    pub fn location(&self, line: u32) -> Location {
        Location { file: self.name.clone(), line }
    }

    /// Each line with its number from 1. A lone carriage return ends a line too.
    pub(super) fn lines(&self) -> impl Iterator<Item = (u32, &str)> + Clone {
        let mut rest = self.text.trim_start_matches('\u{feff}');
        (1..).zip(std::iter::from_fn(move || {
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            Some(line)
        }))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Location {
    pub file: Arc<str>,
    /// From 1.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Something wrong with one line. The rest of its file still works.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub location: Location,
    /// In characters, from 1.
    pub column: u32,
    pub message: String,
    pub remedy: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}; {}", self.location, self.column, self.message, self.remedy)
    }
}

impl std::error::Error for Diagnostic {}

/// A fault that a parser found, before it is placed in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {remedy}")]
pub struct Problem {
    /// The text at fault, from which the column is found.
    pub culprit: String,
    pub message: String,
    pub remedy: String,
}

pub type Parsed<T> = Result<T, Problem>;

impl Problem {
    pub fn new(culprit: &str, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { culprit: culprit.into(), message: message.into(), remedy: remedy.into() }
    }

    pub(super) fn at(self, location: Location, line: &str) -> Diagnostic {
        let places = || line.match_indices(&self.culprit).map(|(byte, _)| byte);
        let is_whole_word = |&byte: &usize| {
            !line[..byte].ends_with(char::is_alphanumeric)
                && !line[byte + self.culprit.len()..].starts_with(char::is_alphanumeric)
        };
        let place =
            places().find(is_whole_word).filter(|_| !self.culprit.is_empty()).or_else(|| places().next());
        let before = place.map_or(0, |byte| line[..byte].chars().count());
        Diagnostic { location, column: before as u32 + 1, message: self.message, remedy: self.remedy }
    }
}
