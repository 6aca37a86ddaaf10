//! The first guess: IBM Model 1 over stems, in each direction.
//!
//! Taking a stem's frequency for its number of links makes each stem's translations independent
//! of the others'. So they are estimated a stem at a time, and no table of word pairs is ever held.

use rayon::prelude::*;

use super::bitext::{Bitext, Cell, SOURCE, STEM, TARGET, Token};
use crate::train::progress::{Cancelled, Progress};

const ROUNDS: usize = 3;
/// Added to frequencies, so that a rare word does not collect every word of its sentence.
const SMOOTHING: f32 = 8.0;
const LEAST_PROBABILITY: f32 = 0.1;

#[derive(Clone, Copy)]
struct Occurrence {
    piece: u32,
    position: u8,
}

/// For each piece, the likely links of both directions, at half their probabilities.
pub fn expected_links(bitext: &Bitext, progress: &Progress) -> Result<Vec<Vec<Cell>>, Cancelled> {
    let mut expected = vec![Vec::new(); bitext.pieces.len()];
    for (side, other) in [(SOURCE, TARGET), (TARGET, SOURCE)] {
        let mut occurrences = vec![Vec::new(); bitext.sides[side].counts[STEM].len()];
        for (piece, words) in (0..).zip(bitext.pieces.iter().map(|piece| bitext.words(piece))) {
            for (position, token) in (0..).zip(words[side]) {
                occurrences[stem(token)].push(Occurrence { piece, position });
            }
        }
        let translations = || vec![Translation::default(); bitext.sides[other].counts[STEM].len()];
        let links: Vec<_> = occurrences
            .par_iter()
            .map_init(translations, |translations, occurrences| {
                progress.check().map(|()| links_of_stem(bitext, other, occurrences, translations))
            })
            .collect::<Result<_, _>>()?;
        links.into_iter().flatten().for_each(|(piece, cell)| expected[piece as usize].push(cell));
    }
    Ok(expected)
}

#[derive(Clone, Copy, Default)]
struct Translation {
    probability: f32,
    count: f32,
}

/// `translations` has a place for each stem of the `other` side, and is left as clean as it was found.
fn links_of_stem(
    bitext: &Bitext,
    other: usize,
    occurrences: &[Occurrence],
    translations: &mut [Translation],
) -> Vec<(u32, Cell)> {
    let facing = |at: &Occurrence| bitext.words(&bitext.pieces[at.piece as usize])[other];
    let total = |words: &[Token], translations: &[Translation]| {
        words.iter().map(|word| translations[stem(word)].probability).sum::<f32>()
    };
    let mut seen = Vec::new();
    for stem in occurrences.iter().flat_map(facing).map(stem) {
        if std::mem::replace(&mut translations[stem].probability, 1.0) == 0.0 {
            seen.push(stem);
        }
    }
    for _ in 0..ROUNDS {
        for words in occurrences.iter().map(facing) {
            let scale = total(words, translations).recip();
            for word in words {
                let translation = &mut translations[stem(word)];
                translation.count += translation.probability * scale;
            }
        }
        for &stem in &seen {
            let frequency = bitext.sides[other].counts[STEM][stem] as f32 + SMOOTHING;
            translations[stem] =
                Translation { probability: translations[stem].count / frequency, count: 0.0 };
        }
    }
    let mut links = Vec::new();
    for at in occurrences {
        let words = facing(at);
        let scale = total(words, translations).recip();
        for (position, word) in words.iter().enumerate() {
            let probability = translations[stem(word)].probability * scale;
            if probability >= LEAST_PROBABILITY {
                let mut positions = [at.position.into(); 2];
                positions[other] = position;
                links.push((at.piece, Cell::new(positions, probability / 2.0)));
            }
        }
    }
    seen.into_iter().for_each(|stem| translations[stem] = Translation::default());
    links
}

fn stem(token: &Token) -> usize {
    token.classes[STEM] as usize
}
