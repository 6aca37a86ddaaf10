//! The words of many texts, and the texts of each word.

use rustc_hash::FxHashMap;

use crate::text::{Folding, Text, Token, TokenKind, tokenise};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WordId(u32);

/// Lists laid end to end.
struct Lists<T> {
    items: Vec<T>,
    /// One more than there are lists.
    starts: Vec<u32>,
}

impl<T> Lists<T> {
    #[inline]
    fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

pub(super) struct WordIndex {
    ids: FxHashMap<Text, WordId>,
    words: Lists<WordId>,
    /// For each word, its texts in order: one that has it twice stands twice.
    texts: Lists<u32>,
}

/// A text's words as they are compared: folded, with all numbers alike, and without punctuation.
pub(super) fn words_of<'a>(text: &'a str, folding: &'a Folding) -> impl Iterator<Item = (Token, Text)> {
    tokenise(text).filter_map(move |token| match token.kind {
        TokenKind::Punctuation => None,
        TokenKind::Number => Some((token, "0".into())),
        _ => Some((token, folding.loose(token.span.of(text)))),
    })
}

impl WordIndex {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>, folding: &Folding) -> Self {
        let (mut ids, mut words) = (FxHashMap::default(), Lists { items: Vec::new(), starts: vec![0] });
        for text in texts {
            for (_, word) in words_of(text, folding) {
                let next = WordId(ids.len() as u32);
                words.items.push(*ids.entry(word).or_insert(next));
            }
            words.starts.push(words.items.len() as u32);
        }
        words.items.shrink_to_fit();
        // A counting sort, from the back, which leaves each word's end as its start.
        let mut starts = vec![0; ids.len() + 1];
        words.items.iter().for_each(|word| starts[word.0 as usize] += 1);
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut items = vec![0; words.items.len()];
        for text in (0..words.starts.len() - 1).rev() {
            for word in words.get(text) {
                starts[word.0 as usize] -= 1;
                items[starts[word.0 as usize] as usize] = text as u32;
            }
        }
        Self { ids, words, texts: Lists { items, starts } }
    }

    pub fn id(&self, word: &str) -> Option<WordId> {
        self.ids.get(word).copied()
    }

    pub fn vocabulary(&self) -> impl Iterator<Item = (&str, WordId)> {
        self.ids.iter().map(|(word, &id)| (word.as_str(), id))
    }

    #[inline]
    pub fn words(&self, text: usize) -> &[WordId] {
        self.words.get(text)
    }

    pub fn texts(&self, word: WordId) -> &[u32] {
        self.texts.get(word.0 as usize)
    }
}
