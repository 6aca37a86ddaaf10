//! What the morphology and rule notations share: blocks of lines, and the words on a line.

use super::{Diagnostic, Location, Parsed, Problem, SourceFile};
use crate::text::{is_direction_mark, with_digits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    file: &'a SourceFile,
    number: u32,
    text: &'a str,
}

/// A line at the left margin and the indented lines under it.
pub(super) struct Block<'a> {
    pub head: Line<'a>,
    pub body: Vec<Line<'a>>,
}

pub(super) fn blocks(file: &SourceFile) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    for (number, text) in file.lines() {
        let line = Line { file, number, text };
        if line.words().is_empty() {
            continue;
        }
        match blocks.last_mut() {
            Some(block) if text.trim_start_matches(is_direction_mark).starts_with(char::is_whitespace) => {
                block.body.push(line);
            }
            _ => blocks.push(Block { head: line, body: Vec::new() }),
        }
    }
    blocks
}

impl<'a> Line<'a> {
    pub fn words(&self) -> Words<'a> {
        Words::new(self.text)
    }

    pub fn location(&self) -> Location {
        self.file.location(self.number)
    }

    pub fn diagnostic(&self, problem: Problem) -> Diagnostic {
        let is_at_end = problem.culprit.is_empty();
        let mut diagnostic = problem.at(self.location(), self.text);
        if is_at_end {
            diagnostic.column = self.text.trim_end().chars().count() as u32 + 1;
        }
        diagnostic
    }

    /// Runs `parse` on the line, all of which it must read, and reports its failure.
    pub fn parse<T>(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        parse: impl FnOnce(&mut Words<'a>) -> Parsed<T>,
    ) -> Option<T> {
        let mut words = self.words();
        let parsed = parse(&mut words).and_then(|value| words.finish().map(|()| value));
        parsed.map_err(|problem| diagnostics.push(self.diagnostic(problem))).ok()
    }
}

/// A cursor over the words and signs of one line. `#` starts a comment.
#[derive(Clone, Debug)]
pub(super) struct Words<'a> {
    rest: &'a str,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || is_direction_mark(letter)
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut words = Self { rest: text };
        words.advance(0);
        words
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start_matches(is_blank);
        if self.rest.starts_with('#') {
            self.rest = "";
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn starts_with(&self, sign: &str) -> bool {
        self.rest.starts_with(sign)
    }

    /// Passes a sign such as `(` or `!=`, if it is next.
    pub fn sign(&mut self, sign: &str) -> bool {
        let found = self.starts_with(sign);
        if found {
            self.advance(sign.len());
        }
        found
    }

    pub fn expect_sign(&mut self, sign: &str, remedy: &str) -> Parsed<()> {
        if self.sign(sign) { Ok(()) } else { Err(self.problem(format!("expected `{sign}`"), remedy)) }
    }

    /// Passes a keyword, in any letter case, if it is next.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.bare().eq_ignore_ascii_case(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    fn bare(&self) -> &'a str {
        let ends = |c: char| is_blank(c) || matches!(c, '(' | ')' | '=' | '!' | '|' | ',' | '"' | '?');
        &self.rest[..self.rest.find(ends).unwrap_or(self.rest.len())]
    }

    /// The next word, in quotes if it holds a space or a sign.
    pub fn word(&mut self, wanted: &str) -> Parsed<&'a str> {
        if let Some(quoted) = self.rest.strip_prefix('"') {
            let end = quoted
                .find('"')
                .ok_or_else(|| self.problem("this quote is never closed", "add a closing \""))?;
            self.advance(end + 2);
            return Ok(&quoted[..end]);
        }
        let word = self.bare();
        if word.is_empty() {
            return Err(self.problem(format!("expected {wanted}"), "add it here"));
        }
        self.advance(word.len());
        Ok(word)
    }

    /// One or more words joined by `|` or a comma.
    pub fn alternatives(&mut self, wanted: &str) -> Parsed<Vec<&'a str>> {
        let mut words = vec![self.word(wanted)?];
        while self.sign("|") || self.sign(",") {
            words.push(self.word(wanted)?);
        }
        Ok(words)
    }

    /// Every word that is left.
    pub fn list(&mut self, wanted: &str) -> Parsed<Vec<&'a str>> {
        let mut words = Vec::new();
        while !self.is_empty() {
            words.extend(self.alternatives(wanted)?);
        }
        Ok(words)
    }

    pub fn number(&mut self) -> Parsed<f32> {
        number(self.word("a number")?)
    }

    /// The rest of the line as it stands.
    pub fn free_text(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim_matches(is_blank)
    }

    /// What has been read since the cursor was at `start`.
    pub fn since(&self, start: &Self) -> &'a str {
        let read = &start.rest[..start.rest.len() - self.rest.len()];
        read.split(" #").next().unwrap_or_default().trim_end_matches(is_blank)
    }

    pub fn problem(&self, message: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem::new(self.rest, message, remedy)
    }

    /// The fault of a line that starts with none of the `keywords`.
    pub fn unknown_keyword(&self, keywords: &str) -> Problem {
        let found = self.rest.split(is_blank).next().unwrap_or_default();
        self.problem(format!("`{found}` means nothing here"), format!("start the line with {keywords}"))
    }

    pub fn finish(&self) -> Parsed<()> {
        if self.is_empty() {
            return Ok(());
        }
        Err(self
            .problem(format!("`{}` is left over", self.rest.trim_end()), "remove it, or put it in quotes"))
    }
}

/// A weight, in the digits of any script. A decimal comma is read as a point, since no weight reaches a thousand.
pub(super) fn number(text: &str) -> Parsed<f32> {
    let plain =
        if text.is_ascii() { text } else { &with_digits(text, '0').replace('٫', ".").replace('−', "-") };
    let parsed = plain.replace(',', ".").parse().ok();
    parsed.filter(|number: &f32| number.abs() < 1000.0).ok_or_else(|| {
        Problem::new(text, format!("`{text}` is not a weight"), "write a number under 1000, such as 0.5")
    })
}
