//! Beam search over the ways of writing each letter in turn.

use smallvec::SmallVec;

use super::{Guess, Letter};
use crate::model::lm::{LanguageModel, State};
use crate::text::Text;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// It holds so many more hypotheses than are asked for, since some end as the same spelling.
    spare: usize,
    /// A hypothesis that falls this far behind the best, in log10, is dropped.
    margin: f32,
}

impl Beam {
    pub const WIDE: Self = Self { spare: 8, margin: 4.0 };
    pub const NARROW: Self = Self { spare: 2, margin: 2.5 };
}

#[derive(Clone, Copy)]
struct Hypothesis {
    log10: f32,
    state: State,
    /// Its place in the beam before.
    parent: u32,
    /// Which of the letter's chunks it took.
    chunk: u32,
}

pub(super) fn guesses(model: &LanguageModel, letters: &[Letter], n: usize, beam: Beam) -> Vec<Guess> {
    let width = n.saturating_add(beam.spare);
    let mut beams = Vec::with_capacity(letters.len() + 1);
    beams.push(vec![Hypothesis { log10: 0.0, state: model.begin_sentence(), parent: 0, chunk: 0 }]);
    for (position, letter) in letters.iter().enumerate() {
        beams.push(extend(model, &beams[position], letter, width, beam.margin));
    }

    let (mut guesses, mut best) = (Vec::<(Text, f64)>::new(), None);
    for last in &beams[letters.len()] {
        let text = spell(last, &beams, letters);
        let log10 = last.log10 + model.end_sentence(&last.state).log10;
        let weight = 10f64.powf((log10 - *best.get_or_insert(log10)).into());
        match guesses.iter_mut().find(|(known, _)| *known == text) {
            Some((_, total)) => *total += weight,
            None if text.is_empty() => {}
            None => guesses.push((text, weight)),
        }
    }
    guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
    let total: f64 = guesses.iter().map(|(_, weight)| weight).sum();
    let guess = |(text, weight): (Text, f64)| Guess { text, log10: (weight / total).log10() as f32 };
    guesses.into_iter().take(n).map(guess).collect()
}

/// The next beam. Both are ordered from the likeliest.
fn extend(
    model: &LanguageModel,
    beam: &[Hypothesis],
    letter: &Letter,
    width: usize,
    margin: f32,
) -> Vec<Hypothesis> {
    if letter.chunks.is_empty() {
        return (0..).zip(beam).map(|(parent, &hypothesis)| Hypothesis { parent, ..hypothesis }).collect();
    }
    let mut next: Vec<Hypothesis> = Vec::with_capacity(width.min(64));
    let mut least = f32::NEG_INFINITY;
    for (chunk, record) in (0..).zip(letter.chunks) {
        // The model has the letter to predict as well, so it seldom gives a chunk more than this.
        let hope = record.log10();
        if beam[0].log10 + hope <= least {
            break;
        }
        let word = model.word(record.name());
        for (parent, before) in (0..).zip(beam) {
            if before.log10 + hope <= least {
                break;
            }
            let scored = model.score(&before.state, word);
            let log10 = before.log10 + scored.log10;
            if log10 > least {
                next.truncate(width - 1);
                let place = next.partition_point(|other| other.log10 >= log10);
                next.insert(place, Hypothesis { log10, state: scored.state, parent, chunk });
                least = next.get(width - 1).map_or(least, |last| last.log10).max(next[0].log10 - margin);
            }
        }
    }
    next.retain(|hypothesis| hypothesis.log10 >= least);
    next
}

fn spell<'a>(mut hypothesis: &'a Hypothesis, beams: &'a [Vec<Hypothesis>], letters: &[Letter]) -> Text {
    let mut choices = SmallVec::<[_; 16]>::new();
    for beam in beams[..letters.len()].iter().rev() {
        choices.push(hypothesis.chunk as usize);
        hypothesis = &beam[hypothesis.parent as usize];
    }
    let mut bytes = SmallVec::<[u8; 64]>::new();
    for (letter, &choice) in letters.iter().zip(choices.iter().rev()) {
        match letter.chunks.get(choice) {
            Some(chunk) => bytes.extend_from_slice(chunk.target()),
            None => bytes.extend_from_slice(letter.typed.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    Text::from_utf8_lossy(&bytes)
}
