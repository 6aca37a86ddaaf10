//! Which confirmed segments had a source word, or a piece of a target word. Nothing is lined up.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::grammar::Language;
use crate::text::{Key, Text, TokenKind, tokenise};

/// Only the latest are asked, which bounds the time that a sentence takes.
pub(super) const CHAPTERS: usize = 16;
const PIECE_LETTERS: usize = 4;
/// Source words that begin with this many letters alike count as one.
const SOURCE_LETTERS: usize = 6;

/// The runs of letters in a word, whose two ends count as letters.
pub(super) fn pieces(word: &str) -> SmallVec<[Key; 16]> {
    let padded = Text::from(" ") + word + " ";
    let bounds: SmallVec<[usize; 24]> = padded.char_indices().map(|it| it.0).chain([padded.len()]).collect();
    let runs = bounds.windows(bounds.len().min(PIECE_LETTERS + 1));
    runs.map(|run| Key::of(&padded[run[0]..run[run.len() - 1]])).collect()
}

pub(super) fn source_key(source: &Language, word: &str) -> Key {
    Key::of(&source.folding().loose(word).chars().take(SOURCE_LETTERS).collect::<Text>())
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Source,
    PostEdit,
    Draft,
}

/// The keys on each [`Side`] of one segment.
#[derive(Default)]
pub(super) struct Usage([Vec<Key>; 3]);

impl Usage {
    pub fn new(language: &Language, source: &str, post_edit: &str, draft: &str) -> Self {
        let [source, post_edit, draft] = [source, post_edit, draft].map(|text| {
            tokenise(text).filter(|token| token.kind == TokenKind::Word).map(|token| token.span.of(text))
        });
        let source = source.map(|word| source_key(language, word)).collect();
        Self([source, post_edit.flat_map(pieces).collect(), draft.flat_map(pieces).collect()])
    }

    pub fn size(&self, side: Side) -> f32 {
        self.0[side as usize].len() as f32
    }
}

/// For each [`Side`], a bit for each lesson of a chapter.
type Row = [u32; 3];

#[derive(Clone, Default)]
pub(super) struct UsageIndex(FxHashMap<Key, Row>);

impl UsageIndex {
    pub fn add(&mut self, number: u16, usage: &Usage) {
        for (side, keys) in usage.0.iter().enumerate() {
            keys.iter().for_each(|&key| self.0.entry(key).or_default()[side] |= 1 << number);
        }
    }
}

/// Where a lesson is, among the chapters that are asked.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub chapter: usize,
    pub number: usize,
}

/// The lessons that have a key.
#[derive(Default)]
pub(super) struct Occurrences([Row; CHAPTERS]);

impl Occurrences {
    pub fn of(key: Key, indexes: &[&UsageIndex]) -> Self {
        Self(std::array::from_fn(|chapter| {
            indexes.get(chapter).and_then(|index| index.0.get(&key).copied()).unwrap_or_default()
        }))
    }

    pub fn has(&self, side: Side, place: Place) -> bool {
        (self.0[place.chapter][side as usize] >> place.number) & 1 == 1
    }

    pub fn count(&self, side: Side) -> f32 {
        self.0.iter().map(|row| row[side as usize].count_ones()).sum::<u32>() as f32
    }
}
