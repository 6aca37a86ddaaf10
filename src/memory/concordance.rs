//! Finds the units that have some words in a row.

use super::index::{WordIndex, words_of};
use super::{Found, Memory, Side};
use crate::text::{Folding, Span, Text, Token, TokenKind, with_digits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub found: Found,
    /// Where the words are in the text of the side that was searched.
    pub spans: Vec<Span>,
}

/// A word of a query. `*` before or after it stands for any letters.
struct Wanted {
    word: Text,
    /// For a number, which the index does not tell from any other.
    digits: Option<String>,
    is_open_before: bool,
    is_open_after: bool,
}

impl Wanted {
    fn fits(&self, word: &str) -> bool {
        match (self.is_open_before, self.is_open_after) {
            (false, false) => word == self.word,
            (false, true) => word.starts_with(self.word.as_str()),
            (true, false) => word.ends_with(self.word.as_str()),
            (true, true) => word.contains(self.word.as_str()),
        }
    }

    /// The places of the texts that may have it, in no order.
    fn texts<'a>(&self, index: &'a WordIndex) -> Vec<&'a [u32]> {
        if self.is_open_before || self.is_open_after {
            index.vocabulary().filter(|(word, _)| self.fits(word)).map(|(_, id)| index.texts(id)).collect()
        } else {
            index.id(&self.word).map(|id| index.texts(id)).into_iter().collect()
        }
    }
}

impl Memory {
    /// Up to `limit` units that have the query's words in a row, whatever their case, loose spelling and punctuation.
    pub fn concordance(&self, query: &str, side: Side, limit: usize) -> Vec<Hit> {
        let folding = if side == Side::Source { self.source.folding() } else { self.target.folding() };
        let wanted = words_of(query, folding).map(|(token, word)| Wanted {
            word,
            digits: digits_of(token, query),
            is_open_before: query[..token.span.start_byte].ends_with('*'),
            is_open_after: query[token.span.end_byte..].starts_with('*'),
        });
        let wanted: &[Wanted] = &wanted.collect::<Vec<_>>();
        let hits = self.shelves().filter(|_| !wanted.is_empty()).flat_map(|shelf| {
            let index = if side == Side::Source { &shelf.sources } else { shelf.targets(folding) };
            // How many of the query's words each unit has, counting only while it has every one.
            let mut counts = vec![0; shelf.units.len()];
            for (place, word) in wanted.iter().enumerate() {
                for &text in word.texts(index).into_iter().flatten() {
                    counts[text as usize] += usize::from(counts[text as usize] == place);
                }
            }
            (0..counts.len()).filter(move |&place| counts[place] == wanted.len()).filter_map(move |place| {
                let spans = find(wanted, shelf.units[place].side(side).text(), folding);
                (!spans.is_empty()).then(|| Hit { found: shelf.found(place), spans })
            })
        });
        hits.take(limit).collect()
    }
}

fn digits_of(token: Token, text: &str) -> Option<String> {
    (token.kind == TokenKind::Number).then(|| with_digits(token.span.of(text), '0'))
}

fn find(wanted: &[Wanted], text: &str, folding: &Folding) -> Vec<Span> {
    let (words, mut spans): (Vec<_>, Vec<Span>) = (words_of(text, folding).collect(), Vec::new());
    for run in words.windows(wanted.len()) {
        let span = Span { end_byte: run[run.len() - 1].0.span.end_byte, ..run[0].0.span };
        let fits = |(wanted, (token, word)): (&Wanted, &(Token, Text))| {
            wanted.fits(word) && wanted.digits == digits_of(*token, text)
        };
        if spans.last().is_none_or(|last| last.end_byte <= span.start_byte)
            && wanted.iter().zip(run).all(fits)
        {
            spans.push(span);
        }
    }
    spans
}
