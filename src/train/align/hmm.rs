//! One direction's hidden Markov model. The words of one side are its states, and emit those of the
//! other. A word that no state emits leaves the state where it was.

use super::bitext::{JUMP_CLASSES, MAX_PIECE_WORDS, Token};

/// A row of jumps has a place for each distance, with zero at [`MAX_PIECE_WORDS`].
const WIDTH: usize = 2 * MAX_PIECE_WORDS + 1;
/// One for each class of word, and one for the start of the sentence.
const ROWS: usize = JUMP_CLASSES + 1;
/// How many jumps the distribution of all classes together counts for in that of each.
const POOLED_JUMPS: f32 = 50.0;
/// Keeps every distance possible.
const LEAST_JUMP: f32 = 2e-3;
/// Less likely states are not followed.
const BEAM: f32 = 1e-4;

pub struct JumpCounts(Vec<f32>);

impl Default for JumpCounts {
    fn default() -> Self {
        Self(vec![0.0; ROWS * WIDTH])
    }
}

/// How likely each distance is, by the class of the word that it starts from.
pub struct Jumps(Vec<f32>);

impl Jumps {
    /// A mild liking for the next word.
    pub fn initial() -> Self {
        let weight = |place: usize| 0.2 + 1.0 / (1 + (place % WIDTH).abs_diff(MAX_PIECE_WORDS + 1)) as f32;
        Self((0..ROWS * WIDTH).map(weight).collect())
    }

    pub fn estimate<'a>(batches: impl Iterator<Item = &'a JumpCounts>) -> Self {
        let mut counts = JumpCounts::default().0;
        batches.for_each(|batch| add_scaled(&mut counts, &batch.0, 1.0));
        let mut pooled = [0.0; WIDTH];
        counts.chunks(WIDTH).for_each(|row| add_scaled(&mut pooled, row, 1.0));
        let pooled_total = pooled.iter().sum::<f32>().max(1.0);
        for row in counts.chunks_mut(WIDTH) {
            add_scaled(row, &pooled, POOLED_JUMPS / pooled_total);
            let total = row.iter().sum::<f32>().max(1.0);
            row.iter_mut().for_each(|count| *count = *count / total + LEAST_JUMP);
        }
        Self(counts)
    }
}

/// The jumps from one position to each state.
struct Departure {
    /// Where they start in the table.
    offset: usize,
    /// Makes them sum to one.
    scale: f32,
}

/// Scratch space for the forward-backward algorithm. Position 0 is the start, before the first state.
#[derive(Default)]
pub struct Trellis {
    states: usize,
    departures: Vec<Departure>,
    /// Before each emitted word, and after the last: the probability of each position.
    forward: Vec<f32>,
    /// For each emitted word, the probability that each state emits it.
    posteriors: Vec<f32>,
    scales: Vec<f32>,
    backward: Vec<f32>,
    arrivals: Vec<f32>,
}

impl Trellis {
    /// `linked` has a row of emission weights for each emitted word, and `unlinked` one weight.
    pub fn run(
        &mut self,
        jumps: &Jumps,
        states: &[Token],
        linked: &[f32],
        unlinked: &[f32],
        counts: &mut JumpCounts,
    ) {
        self.states = states.len();
        let rows = [JUMP_CLASSES].into_iter().chain(states.iter().map(|state| state.jump_class.into()));
        self.departures.clear();
        self.departures.extend(rows.enumerate().map(|(position, row)| {
            let offset = row * WIDTH + MAX_PIECE_WORDS + 1 - position;
            Departure { offset, scale: jumps.0[offset..][..states.len()].iter().sum::<f32>().recip() }
        }));
        self.go_forward(jumps, linked, unlinked);
        self.go_backward(jumps, linked, unlinked, counts);
    }

    /// The probability that each state emits a word.
    pub fn posteriors(&self, word: usize) -> &[f32] {
        &self.posteriors[word * self.states..][..self.states]
    }

    /// For each word its likeliest state, unless it is likelier to have none.
    pub fn choices(&self) -> Vec<Option<usize>> {
        let choose = |row: &[f32]| {
            let (state, &best) = row.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
            (best > 1.0 - row.iter().sum::<f32>()).then_some(state)
        };
        self.posteriors.chunks(self.states).map(choose).collect()
    }

    fn go_forward(&mut self, jumps: &Jumps, linked: &[f32], unlinked: &[f32]) {
        let (states, positions) = (self.states, self.states + 1);
        refill(&mut self.forward, (unlinked.len() + 1) * positions, 0.0);
        refill(&mut self.posteriors, linked.len(), 0.0);
        self.scales.clear();
        self.forward[0] = 1.0;
        for (word, (emitted, linked)) in
            self.posteriors.chunks_mut(states).zip(linked.chunks(states)).enumerate()
        {
            let (before, after) = self.forward[word * positions..][..2 * positions].split_at_mut(positions);
            for (&probability, departure) in before.iter().zip(&self.departures).filter(|(p, _)| **p > 0.0) {
                add_scaled(emitted, &jumps.0[departure.offset..], probability * departure.scale);
            }
            emitted.iter_mut().zip(linked).for_each(|(emitted, linked)| *emitted *= linked);
            add_scaled(after, before, unlinked[word]);
            add_scaled(&mut after[1..], emitted, 1.0);
            let scale = after.iter().sum::<f32>().recip();
            after.iter_mut().for_each(|p| *p = if *p * scale < BEAM { 0.0 } else { *p * scale });
            self.scales.push(scale);
        }
    }

    fn go_backward(&mut self, jumps: &Jumps, linked: &[f32], unlinked: &[f32], counts: &mut JumpCounts) {
        let (states, positions) = (self.states, self.states + 1);
        refill(&mut self.backward, positions, 1.0);
        refill(&mut self.arrivals, states, 0.0);
        for (word, (emitted, linked)) in
            self.posteriors.chunks_mut(states).zip(linked.chunks(states)).enumerate().rev()
        {
            let scale = self.scales[word];
            for (((arrival, emitted), linked), later) in
                self.arrivals.iter_mut().zip(emitted).zip(linked).zip(&self.backward[1..])
            {
                *emitted *= later * scale;
                *arrival = linked * later * scale;
            }
            let before = &self.forward[word * positions..][..positions];
            for ((later, &probability), departure) in
                self.backward.iter_mut().zip(before).zip(&self.departures)
            {
                if probability == 0.0 {
                    *later = 0.0;
                    continue;
                }
                let (jumps, counts) = (&jumps.0[departure.offset..], &mut counts.0[departure.offset..]);
                let onward = dot(&jumps[..states], &self.arrivals) * departure.scale;
                if probability * onward >= BEAM {
                    for ((count, jump), arrival) in counts.iter_mut().zip(jumps).zip(&self.arrivals) {
                        *count += probability * departure.scale * jump * arrival;
                    }
                }
                *later = onward + *later * unlinked[word] * scale;
            }
        }
    }
}

fn refill(values: &mut Vec<f32>, length: usize, value: f32) {
    values.clear();
    values.resize(length, value);
}

fn add_scaled(sums: &mut [f32], values: &[f32], scale: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * scale);
}

/// In four running sums, which the compiler can keep in one register.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums =
        a.iter().zip(b).fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at]));
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
