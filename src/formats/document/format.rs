//! Telling a file's format from its name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::DocumentError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Docx,
    Xliff,
    Srt,
    WebVtt,
    Po,
    Html,
    Markdown,
    Csv,
}

/// Files that would be mistaken for plain text, and what to save them as.
const UNSUPPORTED: [(&[&str], &str); 2] =
    [(&["doc", "odt", "rtf", "pdf", "pages", "pptx", "epub"], "DOCX"), (&["xls", "xlsx", "ods"], "CSV")];

impl Format {
    pub const EXTENSIONS: [(&str, Self); 20] = [
        ("txt", Self::Text),
        ("text", Self::Text),
        ("docx", Self::Docx),
        ("docm", Self::Docx),
        ("dotx", Self::Docx),
        ("xlf", Self::Xliff),
        ("xliff", Self::Xliff),
        ("sdlxliff", Self::Xliff),
        ("mqxliff", Self::Xliff),
        ("srt", Self::Srt),
        ("vtt", Self::WebVtt),
        ("po", Self::Po),
        ("pot", Self::Po),
        ("html", Self::Html),
        ("htm", Self::Html),
        ("xhtml", Self::Html),
        ("md", Self::Markdown),
        ("markdown", Self::Markdown),
        ("csv", Self::Csv),
        ("tsv", Self::Csv),
    ];

    /// By its extension, before any `.gz`. An unknown one means plain text.
    pub fn of(name: &str) -> Self {
        extension(name).parse().unwrap_or(Self::Text)
    }

    /// Fails for a well-known kind of document that is none of ours.
    pub fn refuse_unsupported(name: &str) -> Result<(), DocumentError> {
        let extension = extension(name);
        match UNSUPPORTED.iter().find(|(extensions, _)| extensions.contains(&extension.as_str())) {
            Some((_, other)) => Err(DocumentError::unusable(
                name,
                format!(".{extension} files cannot be translated; save it as {other}"),
            )),
            None => Ok(()),
        }
    }
}

fn extension(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').unwrap_or_default().1.into()
}

impl FromStr for Format {
    type Err = String;

    /// From one of its extensions.
    fn from_str(extension: &str) -> Result<Self, String> {
        let found = Self::EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        found
            .map(|&(_, format)| format)
            .ok_or_else(|| format!("choose one of: {}", Self::EXTENSIONS.map(|(known, _)| known).join(", ")))
    }
}
