//! What speaks for a link besides the corpus: a dictionary, and words that look or sound alike.

use std::sync::Arc;

use rayon::prelude::*;

use super::bitext::{Bitext, Cell, FORM, LEMMA, Piece, SOURCE, TARGET, Token};
use crate::grammar::Pair;
use crate::text::Text;
use crate::train::progress::{Cancelled, Progress};

/// Words that are less alike than this are unrelated.
const LEAST_LIKENESS: f32 = 0.5;
/// The corpus says enough about commoner lemmas, so the caller's function is spared them.
const RARE_LEMMA_COUNT: u32 = 10;
/// Only so many letters of a word are compared.
const MAX_LETTERS: usize = u64::BITS as usize;

/// How alike a source form and a target form are, from 0 to 1. Up to a half counts for nothing.
pub type Similarity = dyn Fn(&str, &str) -> f32 + Send + Sync;

/// Forms that are spelled alike count whatever this holds.
#[derive(Clone, Default)]
pub struct Evidence {
    /// A source lemma and a target lemma that translate each other.
    pub dictionary: Vec<(Text, Text)>,
    /// For transliterations. It is asked only about pairs of rare words.
    pub similarity: Option<Arc<Similarity>>,
}

impl Evidence {
    /// Each single word of a pair's dictionary with the head of its translation, spelled as a
    /// [`Lemmatiser`](super::Lemmatiser) spells lemmas.
    pub fn from_pair(pair: &Pair) -> Self {
        let entries = pair.dictionary.entries().filter(|entry| !entry.is_multiword());
        let dictionary = entries.map(|entry| {
            (
                pair.source.folding().loose(&entry.lemma),
                pair.target.folding().loose(&entry.target.head().lemma),
            )
        });
        Self { dictionary: dictionary.collect(), similarity: None }
    }
}

/// For each piece, the pairs of words that are alike, weighted from 0 to 1.
pub(super) fn cognates(
    bitext: &Bitext,
    similarity: Option<&Similarity>,
    progress: &Progress,
) -> Result<Vec<Vec<Cell>>, Cancelled> {
    let spellings = bitext
        .sides
        .each_ref()
        .map(|side| side.forms.iter().map(|word| Spelling::of(&word.form)).collect::<Vec<_>>());
    let likeness = |tokens: [&Token; 2]| {
        let [source, target] = tokens.map(|token| token.classes[FORM] as usize);
        let spelled = spellings[SOURCE][source].likeness(&spellings[TARGET][target]);
        let is_rare = |side: usize| bitext.sides[side].frequency(tokens[side], LEMMA) <= RARE_LEMMA_COUNT;
        let Some(similarity) = similarity.filter(|_| is_rare(SOURCE) && is_rare(TARGET)) else {
            return spelled;
        };
        let [sources, targets] = &bitext.sides;
        spelled.max(similarity(&sources.forms[source].form, &targets.forms[target].form)).min(1.0)
    };
    let of_piece = |piece: &Piece| {
        let (mut cells, [sources, targets]) = (Vec::new(), bitext.words(piece));
        for (row, source) in sources.iter().enumerate() {
            for (column, target) in targets.iter().enumerate() {
                let excess = (likeness([source, target]) - LEAST_LIKENESS) / (1.0 - LEAST_LIKENESS);
                if excess > 0.0 {
                    cells.push(Cell::new([row, column], excess.powi(3)));
                }
            }
        }
        progress.check().map(|()| cells)
    };
    bitext.pieces.par_iter().map(of_piece).collect()
}

struct Spelling {
    letters: Vec<char>,
    /// A bit for each letter and each 128-letter block, to dismiss most pairs at a glance.
    letter_bits: u64,
    block_bits: u64,
}

impl Spelling {
    fn of(form: &str) -> Self {
        let letters: Vec<_> = form.chars().flat_map(char::to_lowercase).take(MAX_LETTERS).collect();
        let bits =
            |shift: u32| letters.iter().fold(0, |bits, &c| bits | 1 << ((c as u32 >> shift) % u64::BITS));
        Self { letter_bits: bits(0), block_bits: bits(7), letters }
    }

    /// The share of their letters that is in their longest common subsequence.
    fn likeness(&self, other: &Self) -> f32 {
        if self.block_bits & other.block_bits == 0 {
            return 0.0;
        }
        let shared = (self.letter_bits & other.letter_bits).count_ones();
        if 4 * shared <= self.letter_bits.count_ones() + other.letter_bits.count_ones() {
            return 0.0;
        }
        // Hyyrö's bit-parallel row: a zero for each letter of the subsequence.
        let row = other.letters.iter().fold(u64::MAX, |row, letter| {
            let places = self.letters.iter().rev().fold(0, |bits, own| bits << 1 | u64::from(own == letter));
            row.wrapping_add(row & places) | (row & !places)
        });
        (2 * row.count_zeros()) as f32 / (self.letters.len() + other.letters.len()) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likeness_is_the_share_of_letters_in_common_order() {
        let likeness = |a, b| Spelling::of(a).likeness(&Spelling::of(b));
        assert_eq!(likeness("Rabat", "rabat"), 1.0);
        assert_eq!(likeness("colour", "kolr"), 0.6);
        assert_eq!(likeness("abcd", "dcba"), 0.25);
        assert_eq!(likeness("", "word"), 0.0);
    }
}
