//! A rule or morphology file as an editor sees it: its definitions, and the pieces of its lines.

use std::ops::Range;

use super::SourceFile;
use super::notation::{Block, blocks};
use crate::text::is_direction_mark;

/// The lines after which the rest is prose or a sentence.
const FREE_TEXT: [&str; 3] = ["note", "example", "offers"];
const SIGNS: [char; 8] = ['(', ')', '=', '!', '|', ',', '?', '"'];

/// A block, by the first two words of its head: `rule article`, `slot person`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Heading {
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub heading: Heading,
    /// Whole lines, with the comments just above it and those indented under it.
    pub bytes: Range<usize>,
    /// Of its head, from 1.
    pub line: u32,
}

impl Block<'_> {
    pub(super) fn heading(&self) -> Heading {
        let mut words = self.head.words();
        let [kind, name] = [(); 2].map(|()| words.word("").unwrap_or_default());
        Heading { kind: kind.to_ascii_lowercase(), name: name.into() }
    }
}

pub fn definitions(file: &SourceFile) -> Vec<Definition> {
    let lines: Vec<_> = file.lines().map(|(_, line)| line).collect();
    let start = |index: usize| {
        lines.get(index).map_or(file.text.len(), |line| line.as_ptr().addr() - file.text.as_ptr().addr())
    };
    let definition = |block: &Block| {
        let [head, last] =
            [&block.head, block.body.last().unwrap_or(&block.head)].map(|it| it.location().line as usize);
        let above = lines[..head - 1].iter().rev().take_while(|line| line.starts_with('#')).count();
        let is_under =
            |line: &&&str| line.starts_with(char::is_whitespace) && line.trim_start().starts_with('#');
        let below = lines[last..].iter().take_while(is_under).count();
        Definition {
            heading: block.heading(),
            bytes: start(head - 1 - above)..start(last + below),
            line: head as u32,
        }
    };
    blocks(file).iter().map(definition).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Word,
    Quoted,
    Sign,
    Comment,
    /// A note, or one side of an example.
    Prose,
}

/// What a line is made of, less its spaces. Any line has pieces, however faulty.
pub fn pieces(line: &str) -> Vec<(Range<usize>, Piece)> {
    let is_blank = |letter: char| letter.is_whitespace() || is_direction_mark(letter);
    let (mut found, mut end): (Vec<(Range<usize>, Piece)>, _) = (Vec::new(), 0);
    loop {
        let rest = line[end..].trim_start_matches(is_blank);
        let is_free = found.first().is_some_and(|(first, _)| {
            first.start > 0
                && FREE_TEXT.iter().any(|keyword| keyword.eq_ignore_ascii_case(&line[first.clone()]))
        });
        let (length, piece) = match rest.chars().next() {
            None => return found,
            _ if is_free && rest.starts_with("=>") => (2, Piece::Sign),
            _ if is_free => (rest.split("=>").next().unwrap_or(rest).trim_end().len(), Piece::Prose),
            Some('#') => (rest.len(), Piece::Comment),
            Some('"') => (rest[1..].find('"').map_or(rest.len(), |close| close + 2), Piece::Quoted),
            Some(sign) if SIGNS.contains(&sign) => (1, Piece::Sign),
            Some('*' | '+') if line[..line.len() - rest.len()].ends_with(')') => (1, Piece::Sign),
            _ => (
                rest.find(|letter| is_blank(letter) || SIGNS.contains(&letter)).unwrap_or(rest.len()),
                Piece::Word,
            ),
        };
        let start = line.len() - rest.len();
        end = start + length;
        found.push((start..end, piece));
    }
}
