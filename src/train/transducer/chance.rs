//! How likely target letters are with no regard to the source.

use rustc_hash::FxHashMap;

/// Stands before and after each word. No word holds it.
const BOUNDARY: char = ' ';

#[derive(Default)]
pub struct Chance {
    total: f64,
    letters: FxHashMap<char, f64>,
    neighbours: FxHashMap<(char, char), f64>,
}

impl Chance {
    /// Only these words may be asked about.
    pub fn of<'a>(words: impl Iterator<Item = &'a [char]>) -> Self {
        let mut chance = Self::default();
        for pair in words.flat_map(neighbours) {
            chance.total += 1.0;
            *chance.letters.entry(pair.0).or_default() += 1.0;
            *chance.neighbours.entry(pair).or_default() += 1.0;
        }
        chance
    }

    /// The probability of these letters, each drawn alone.
    pub fn letters(&self, letters: &[char]) -> f64 {
        letters.iter().map(|letter| self.letters[letter] / self.total).product()
    }

    /// How much likelier a word is when each letter depends on the one before. Chunks can learn such
    /// habits from unrelated pairs too, so this is the mark that a transliteration has to beat.
    pub fn word_odds(&self, word: &[char]) -> f64 {
        let in_turn = neighbours(word).map(|pair| self.neighbours[&pair] / self.letters[&pair.0]);
        in_turn.product::<f64>() / self.letters(word)
    }
}

fn neighbours(word: &[char]) -> impl Iterator<Item = (char, char)> {
    let letters = || word.iter().copied();
    [BOUNDARY].into_iter().chain(letters()).zip(letters().chain([BOUNDARY]))
}
