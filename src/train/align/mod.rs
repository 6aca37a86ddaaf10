//! Word alignment: two hidden Markov models, one a direction, trained to agree.
//! See `docs/alignment.md`.

mod bitext;
mod evidence;
mod hmm;
mod lexicon;
mod seed;
mod symmetrise;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

use rayon::prelude::*;

use self::bitext::{Bitext, Cell, Piece, SOURCE, TARGET};
pub use self::evidence::{Evidence, Similarity};
use self::hmm::{JumpCounts, Jumps, Trellis};
use self::lexicon::{Emissions, Lexicon};
pub use self::words::{Lemmatiser, Word};
use super::progress::{Cancelled, Progress};

const ROUNDS: usize = 6;
/// Work is shared out in batches of a fixed size, so that sums do not depend on the thread count.
const BATCH_PIECES: usize = 512;
/// A link that is less likely than this is not counted.
const LEAST_COUNT: f32 = 0.02;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SentencePair {
    pub source: Vec<Word>,
    pub target: Vec<Word>,
}

/// The positions, from 0, of two words that translate each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    pub source: u16,
    pub target: u16,
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.source, self.target)
    }
}

/// The links of each pair, in order of source and then of target.
pub fn align(
    corpus: &[SentencePair],
    evidence: &Evidence,
    progress: &Progress,
) -> Result<Vec<Vec<Link>>, Cancelled> {
    progress.step("Aligning words");
    let bitext = Bitext::new(corpus, &evidence.dictionary);
    let cognates = evidence::cognates(&bitext, evidence.similarity.as_deref(), progress)?;
    let mut states: Vec<_> = (seed::expected_links(&bitext, progress)?.into_iter().zip(cognates))
        .map(|(expected, cognates)| PieceState { expected, cognates, links: Vec::new() })
        .collect();
    let mut jumps = [(); 2].map(|()| Jumps::initial());
    for round in 1..=ROUNDS {
        progress.advance(round, ROUNDS + 1)?;
        let lexicon = Lexicon::estimate(&bitext, &states);
        let model = Model { bitext: &bitext, lexicon, jumps, is_final: round == ROUNDS };
        let batches = bitext.pieces.par_chunks(BATCH_PIECES).zip(states.par_chunks_mut(BATCH_PIECES));
        let counts: Vec<_> = batches
            .map(|(pieces, states)| progress.check().map(|()| model.update(pieces, states)))
            .collect::<Result<_, _>>()?;
        jumps = [SOURCE, TARGET].map(|side| Jumps::estimate(counts.iter().map(|counts| &counts[side])));
    }
    let mut links = vec![Vec::new(); corpus.len()];
    for (piece, state) in bitext.pieces.iter().zip(states) {
        links[piece.pair].extend(state.links.into_iter().map(|link| piece.place(link)));
    }
    progress.advance(1, 1)?;
    Ok(links)
}

struct PieceState {
    /// The expected count of each likely link, as of the last round.
    expected: Vec<Cell>,
    cognates: Vec<Cell>,
    /// Filled in by the final round.
    links: Vec<Link>,
}

struct Model<'a> {
    bitext: &'a Bitext<'a>,
    lexicon: Lexicon,
    /// For the model whose states are the words of each side.
    jumps: [Jumps; 2],
    is_final: bool,
}

impl Model<'_> {
    /// One expectation step over a batch.
    fn update(&self, pieces: &[Piece], states: &mut [PieceState]) -> [JumpCounts; 2] {
        let mut counts = [(); 2].map(|()| JumpCounts::default());
        let mut emissions = Emissions::default();
        let mut trellises = [(); 2].map(|()| Trellis::default());
        for (piece, state) in pieces.iter().zip(states) {
            let words = self.bitext.words(piece);
            self.lexicon.fill(words, state, &mut emissions);
            for (side, other) in [(SOURCE, TARGET), (TARGET, SOURCE)] {
                let (linked, unlinked) = (&emissions.linked[side], &emissions.unlinked[other]);
                trellises[side].run(&self.jumps[side], words[side], linked, unlinked, &mut counts[side]);
            }
            let [to_source, to_target] = &trellises;
            if self.is_final {
                state.links = symmetrise::grow_diag_final_and(&to_source.choices(), &to_target.choices());
                continue;
            }
            state.expected.clear();
            for source in 0..words[SOURCE].len() {
                for (target, probability) in to_target.posteriors(source).iter().enumerate() {
                    let weight = probability * to_source.posteriors(target)[source];
                    if weight >= LEAST_COUNT {
                        state.expected.push(Cell::new([source, target], weight));
                    }
                }
            }
        }
        counts
    }
}
