//! Fonts that draw another script on Latin keys, each described by a table under `fonts/`.

mod detect;
mod layout;
mod syllable;

use unicode_normalization::UnicodeNormalization;

use self::layout::Layout;
use super::{Diagnostic, Language, Library};
use crate::text::{Text, TokenKind, WritingSystem, tokenise};

#[derive(Clone, Debug, thiserror::Error)]
pub enum FontError {
    #[error("there is no legacy font `{name}`; add lexicons/fonts/{name}.tsv or choose one of: {known}")]
    Unknown { name: String, known: String },
    #[error("{font} has no letters for the script of {language}; choose another font or pair")]
    OtherScript { font: Text, language: String },
}

#[derive(Clone, Debug)]
pub struct LegacyFont {
    /// That of its file, less the extension.
    pub name: Text,
    layout: Layout,
}

impl LegacyFont {
    /// Reads `fonts/NAME.tsv`, whatever the case of `name`. A faulty row is reported and left out.
    pub fn read(library: &Library, name: &str, diagnostics: &mut Vec<Diagnostic>) -> Result<Self, FontError> {
        let names = library.fonts();
        let found = names.iter().find(|known| known.eq_ignore_ascii_case(name)).and_then(|&name| {
            let layout = Layout::read(library.file(&format!("fonts/{name}.tsv"))?, diagnostics);
            Some(Self { name: name.into(), layout })
        });
        found.ok_or_else(|| FontError::Unknown { name: name.into(), known: names.join(", ") })
    }

    /// The fonts for a language's script.
    pub fn suited_to(library: &Library, language: &Language) -> Vec<Self> {
        let names = library.fonts().into_iter();
        let fonts = names.filter_map(|name| Self::read(library, name, &mut Vec::new()).ok());
        fonts.filter(|font| font.check_suits(language).is_ok()).collect()
    }

    pub fn check_suits(&self, language: &Language) -> Result<(), FontError> {
        if self.layout.script == Some(language.manifest.script) {
            return Ok(());
        }
        Err(FontError::OtherScript { font: self.title().into(), language: language.manifest.name.clone() })
    }

    /// The name to show.
    pub fn title(&self) -> &str {
        self.layout.title.as_ref().unwrap_or(&self.name)
    }

    /// The text in Unicode, as NFC. Spacing, addresses and what is Unicode already are kept.
    pub fn convert(&self, text: &str) -> String {
        let spell = |keys| syllable::spell(keys, &self.layout).text;
        let mut out = String::with_capacity(3 * text.len());
        for line in text.split_inclusive(['\n', '\r']) {
            if is_mostly_unicode(line) {
                out += line;
                continue;
            }
            for spaced in line.split_inclusive(char::is_whitespace) {
                let word = spaced.trim_end();
                match self.address_in(word) {
                    _ if is_unicode(word) => out += word,
                    Some([before, _, after])
                        if self.is_plain_punctuation(before) || self.is_plain_punctuation(after) =>
                    {
                        out += word
                    }
                    Some([before, address, after]) => out.extend([&spell(before), address, &spell(after)]),
                    None => out += &spell(word),
                }
                out += &spaced[word.len()..];
            }
        }
        out.nfc().collect()
    }

    /// A word cut into what precedes its address, the address and what follows.
    fn address_in<'w>(&self, word: &'w str) -> Option<[&'w str; 3]> {
        // Dots and slashes are letters in these fonts, and a dot that the stroke completes is one.
        let is_address = |token: &str| {
            let host = token.split('/').next().unwrap_or_default();
            let has_ending = host.rsplit_once('.').is_some_and(|(_, ending)| {
                ending.starts_with(|c: char| c.is_ascii_lowercase())
                    && !self.layout.starts_with_stroke(ending)
            });
            token.starts_with(|c: char| c.is_ascii_alphanumeric())
                && (has_ending || token.contains("://") || token.starts_with("www."))
        };
        if !word.contains(['.', ':']) {
            return None;
        }
        let protected = tokenise(word).filter(|token| token.kind == TokenKind::Protected);
        let (before, rest) = protected
            .map(|token| token.span.of(word))
            .find(|token| is_address(token))
            .and_then(|address| word.split_once(address))?;
        Some([before, &word[before.len()..word.len() - rest.len()], rest])
    }

    /// Beside an address, punctuation that the font would draw as letters was typed in the address's font.
    fn is_plain_punctuation(&self, keys: &str) -> bool {
        WritingSystem::of(keys).is_none()
            && syllable::spell(keys, &self.layout).text.contains(char::is_alphabetic)
    }
}

fn is_unicode(word: &str) -> bool {
    let is_other_script =
        |letter| WritingSystem::of(letter).is_some_and(|script| script != WritingSystem::LATIN);
    !word.is_ascii() && word.matches(|_| true).any(is_other_script)
}

/// In such a line, Latin words and punctuation mean what they say.
fn is_mostly_unicode(line: &str) -> bool {
    let words = || line.split_whitespace().filter(|word| WritingSystem::of(word).is_some());
    2 * words().filter(|word| is_unicode(word)).count() > words().count()
}
