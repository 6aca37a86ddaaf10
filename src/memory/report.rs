//! What a job holds and what it took: words, repetitions, match bands and edit distance.

use std::fmt;
use std::ops::AddAssign;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::Memory;
use super::fuzzy::LEAST_PERCENT;
use super::shelf::exact_key;
use crate::text::{TokenKind, tokenise};

/// Past this many cells, a distance is taken as all that lies between the texts' common ends.
const MAX_DISTANCE_CELLS: usize = 25_000_000;

#[derive(Clone, Copy, Debug)]
pub struct ReportRow<'a> {
    pub source: &'a str,
    /// What was suggested, and what was confirmed.
    pub edit: Option<(&'a str, &'a str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// A source that an earlier segment has too.
    Repetitions,
    Exact,
    From95,
    From85,
    From75,
    From50,
    NoMatch,
}

impl Band {
    pub const ALL: [Self; 7] = [
        Self::Repetitions,
        Self::Exact,
        Self::From95,
        Self::From85,
        Self::From75,
        Self::From50,
        Self::NoMatch,
    ];

    pub fn name(self) -> &'static str {
        ["Repetitions", "100%", "95–99%", "85–94%", "75–84%", "50–74%", "No match"][self as usize]
    }

    fn of(percent: u8) -> Self {
        match percent {
            100.. => Self::Exact,
            95.. => Self::From95,
            85.. => Self::From85,
            75.. => Self::From75,
            LEAST_PERCENT.. => Self::From50,
            _ => Self::NoMatch,
        }
    }
}

/// Of source text. A number or an address is a word, and spaces are no characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub segments: usize,
    pub words: usize,
    pub characters: usize,
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.segments += other.segments;
        self.words += other.words;
        self.characters += other.characters;
    }
}

/// The confirmed translations' sizes, and the insertions, deletions and replacements that made them from the
/// suggestions. Here a sign is a word, and a space a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub segments: usize,
    pub unchanged: usize,
    pub words: usize,
    pub word_edits: usize,
    pub characters: usize,
    pub character_edits: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub total: Count,
    pub bands: [(Band, Count); 7],
    pub edits: Edits,
}

impl Report {
    /// Matches are against the memory's files, so that the bands stay the same as the work goes on.
    pub fn new(memory: &Memory, rows: &[ReportRow]) -> Self {
        let (files, mut seen) = (memory.with_confirmed(&[]), FxHashSet::default());
        let rows: Vec<_> = rows.iter().filter(|row| !row.source.trim().is_empty()).collect();
        let is_new: Vec<bool> = rows.iter().map(|row| seen.insert(exact_key(row.source))).collect();
        let band = |(row, is_new): (&&ReportRow, bool)| {
            let percent = || files.best(row.source, 1, LEAST_PERCENT).first().map_or(0, |best| best.percent);
            if is_new { Band::of(percent()) } else { Band::Repetitions }
        };
        let bands = Band::ALL.map(|band| (band, Count::default()));
        let mut report = Self { total: Count::default(), bands, edits: Edits::default() };
        for (row, band) in rows.iter().zip(rows.par_iter().zip(is_new).map(band).collect::<Vec<_>>()) {
            let is_word = |kind| !matches!(kind, TokenKind::Punctuation | TokenKind::Symbol);
            let count = Count {
                segments: 1,
                words: tokenise(row.source).filter(|token| is_word(token.kind)).count(),
                characters: row.source.chars().filter(|c| !c.is_whitespace()).count(),
            };
            report.total += count;
            report.bands[band as usize].1 += count;
            row.edit.inspect(|(suggested, confirmed)| report.edits.add(suggested, confirmed));
        }
        report
    }
}

impl Edits {
    fn add(&mut self, suggested: &str, confirmed: &str) {
        let [suggested, confirmed] = [suggested, confirmed].map(exact_key);
        let texts = [suggested.as_str(), &confirmed];
        let words = texts.map(|text| tokenise(text).map(|token| token.span.of(text)).collect::<Vec<_>>());
        let characters = texts.map(|text| text.graphemes(true).collect::<Vec<_>>());
        self.segments += 1;
        self.unchanged += usize::from(suggested == confirmed);
        self.words += words[1].len();
        self.word_edits += distance(&words);
        self.characters += characters[1].len();
        self.character_edits += distance(&characters);
    }
}

fn distance([a, b]: &[Vec<&str>; 2]) -> usize {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let [a, b] = [a, b].map(|text| text[start..text.len() - end].to_vec());
    if a.len() * b.len() > MAX_DISTANCE_CELLS {
        a.len().max(b.len())
    } else {
        crate::text::edit_distance(&a, &b)
    }
}

/// Tab-separated tables.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Band\tSegments\tWords\tCharacters")?;
        let bands = self.bands.iter().map(|(band, count)| (band.name(), count));
        for (name, Count { segments, words, characters }) in bands.chain([("Total", &self.total)]) {
            writeln!(out, "{name}\t{segments}\t{words}\t{characters}")?;
        }
        let Edits { segments, unchanged, words, word_edits, characters, character_edits } = self.edits;
        if segments > 0 {
            writeln!(out, "\nPost-editing\tSegments\tWords\tCharacters")?;
            writeln!(out, "Confirmed\t{segments}\t{words}\t{characters}")?;
            writeln!(out, "Changed\t{}\t{word_edits}\t{character_edits}", segments - unchanged)?;
        }
        Ok(())
    }
}
