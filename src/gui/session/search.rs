//! Finding words in the open document, and replacing them in its translations.

use regex::{Captures, Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Session;
use super::history::Splice;
use crate::text::{Span, TaggedText};

/// Joiners, direction marks, elongation, and the vowel marks that a script leaves optional.
const IGNORED: &str = r"[\p{Cf}\u{640}[\p{Mn}&&\p{scx=Arabic}]]*";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Both,
    Source,
    Translation,
    Note,
}

impl Column {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Both, "In both columns"),
        (Self::Source, "In the source"),
        (Self::Translation, "In the translation"),
        (Self::Note, "In notes"),
    ];
}

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub text: String,
    pub column: Column,
    pub matches_case: bool,
    pub whole_words: bool,
    pub is_regex: bool,
}

pub struct Search {
    query: Query,
    regex: Regex,
}

impl Search {
    /// `None` for an empty query.
    pub fn new(query: &Query) -> Result<Option<Self>, regex::Error> {
        if query.text.is_empty() {
            return Ok(None);
        }
        let loosely = |text: String| {
            let letter = |letter: char| regex::escape(letter.encode_utf8(&mut [0; 4])) + IGNORED;
            text.chars().map(letter).collect::<String>()
        };
        let mut spellings = vec![query.text.clone(), query.text.nfc().collect(), query.text.nfd().collect()];
        spellings.dedup();
        let literal = || spellings.into_iter().map(loosely).collect::<Vec<_>>().join("|");
        let pattern = if query.is_regex { query.text.clone() } else { literal() };
        let regex = RegexBuilder::new(&pattern).case_insensitive(!query.matches_case).build()?;
        Ok(Some(Self { query: query.clone(), regex }))
    }

    /// The matches in a text of one column, by their places in it without its tags.
    pub fn spans(&self, column: Column, text: &TaggedText) -> Vec<Span> {
        let found = self.regex.find_iter(text.text()).map(|found| Span::from(found.range()));
        if self.looks_in(column) {
            found.filter(|&span| self.counts(text, span)).collect()
        } else {
            Vec::new()
        }
    }

    pub(super) fn count(&self, column: Column, typed: &str) -> usize {
        if self.looks_in(column) { self.spans(column, &TaggedText::parse(typed)).len() } else { 0 }
    }

    fn looks_in(&self, column: Column) -> bool {
        self.query.column == column || (self.query.column == Column::Both && column != Column::Note)
    }

    fn counts(&self, text: &TaggedText, span: Span) -> bool {
        let is_letter =
            |c: char| c.is_alphanumeric() || c.general_category_group() == GeneralCategoryGroup::Mark;
        let (before, after) = (&text.text()[..span.start_byte], &text.text()[span.end_byte..]);
        let is_whole = !before.ends_with(is_letter) && !after.starts_with(is_letter);
        !span.range().is_empty() && (is_whole || !self.query.whole_words)
    }

    /// The text with every match replaced, and how many there were.
    fn replace(&self, typed: &str, with: &str) -> (String, usize) {
        let text = TaggedText::parse(typed);
        let replacement = |found: Captures| {
            let mut new = if self.query.is_regex { String::new() } else { with.into() };
            if self.query.is_regex {
                found.expand(with, &mut new);
            }
            (Span::from(found.get_match().range()), new)
        };
        let all = self.regex.captures_iter(text.text()).map(replacement);
        let wanted: Vec<_> =
            all.filter(|(span, _)| self.looks_in(Column::Translation) && self.counts(&text, *span)).collect();
        (text.replaced(&wanted).to_string(), wanted.len())
    }
}

impl Session {
    /// Replaces in the open segment's translation, or in those of all that are listed, as one change.
    /// Each must then be confirmed again. Returns how many matches and how many segments there were.
    pub fn replace(&mut self, with: &str, everywhere: bool) -> (usize, usize) {
        self.survey_now();
        let Some(search) = self.search() else { return (0, 0) };
        let (mut matches, mut splices) = (0, Vec::new());
        for &index in if everywhere { self.survey.listed() } else { std::slice::from_ref(&self.current) } {
            let old = self.translation_of(index).unwrap_or_default();
            let (new, count) = search.replace(old, with);
            if new != old {
                splices.push(Splice::one(
                    index,
                    &self.project.segments()[index],
                    self.drafted(index, Some(new)),
                ));
                matches += count;
            }
        }
        (matches, self.change("a replacement", splices))
    }
}
