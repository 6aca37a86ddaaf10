//! The texts that are timed.

use std::collections::HashSet;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use tarjuma::formats::input::Input;
use tempfile::NamedTempFile;

const SENTENCE_WORDS: RangeInclusive<usize> = 10..=20;

/// One column of some corpus files.
pub struct Sample {
    pub files: &'static [&'static str],
    pub column: usize,
    pub most_words: usize,
}

pub struct Text {
    pub file: NamedTempFile,
    pub lines: Vec<String>,
}

fn word_count(line: &str) -> usize {
    line.split_whitespace().count()
}

impl Sample {
    /// With no line repeated.
    pub fn read(&self, corpora: &Path) -> Result<Text> {
        let (mut lines, mut seen, mut words) = (Vec::new(), HashSet::new(), 0);
        for file in self.files {
            for line in Input::open(Some(&corpora.join(file)))? {
                let line = line?.split('\t').nth(self.column).unwrap_or_default().trim().to_owned();
                if words < self.most_words && !line.is_empty() && seen.insert(line.clone()) {
                    words += word_count(&line);
                    lines.push(line);
                }
            }
        }
        Text::of(lines)
    }
}

impl Text {
    pub fn of(lines: Vec<String>) -> Result<Self> {
        let file = NamedTempFile::new()?;
        fs::write(&file, lines.join("\n") + "\n")?;
        Ok(Self { file, lines })
    }

    pub fn words(&self) -> usize {
        self.lines.iter().map(|line| word_count(line)).sum()
    }

    pub fn path(&self) -> Result<&str> {
        self.file.path().to_str().context("the temporary folder's name is not Unicode")
    }

    pub fn first_ordinary_sentence(&self) -> Result<Self> {
        let sentence = self.lines.iter().find(|line| SENTENCE_WORDS.contains(&word_count(line)));
        Self::of(vec![sentence.context("a text has no ordinary sentence")?.clone()])
    }
}
