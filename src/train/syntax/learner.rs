//! The weights under training, and one step of Adam on a batch.

use fastrand::Rng;

use super::gradient::{Answer, Backward, multiply};
use crate::model::syntax::matrix::{Matrix, add, vectorised};
use crate::model::syntax::network::{Network, Packing, Shape};

/// How much of the running means of the slopes, and of their squares, each step keeps.
const KEPT: [f32; 2] = [0.9, 0.98];
/// An embedding is seldom updated, so it takes longer steps.
const EMBEDDING_PACE: f32 = 4.0;
const WEIGHT_DECAY: f32 = 0.03;

/// A sentence as the network sees it.
pub struct Example {
    /// The embeddings of each word.
    pub rows: Vec<smallvec::SmallVec<[u32; 16]>>,
    pub answers: Vec<Answer>,
}

pub struct Learner {
    pub network: Network,
    pub embeddings: Matrix,
    /// The gradient and its two running means.
    network_slopes: [Network; 3],
    embedding_slopes: [Matrix; 3],
    dropout: f32,
}

impl Learner {
    pub fn new(shape: Shape, embeddings: usize, dropout: f32, random: &mut Rng) -> Self {
        let (mut network, mut embeddings) =
            (Network::zeros(shape), Matrix::zeros(embeddings, shape.embedding.into()));
        let (network_slopes, embedding_slopes) =
            ([(); 3].map(|()| network.clone()), [(); 3].map(|()| embeddings.clone()));
        let mut scatter = |matrix: &mut Matrix, most: f32| {
            matrix.values_mut().fill_with(|| most * (2.0 * random.f32() - 1.0))
        };
        scatter(&mut embeddings, 0.1);
        for weights in network.parts.iter_mut().map(|dense| &mut dense.weights) {
            scatter(weights, (2.0 / weights.rows() as f32).sqrt());
        }
        Self { network, embeddings, network_slopes, embedding_slopes, dropout }
    }

    pub fn learn(&mut self, batch: &mut [Example], rate: f32, random: &mut Rng) {
        batch.sort_by_key(|example| std::cmp::Reverse(example.rows.len()));
        let packing = Packing::new(&batch.iter().map(|example| example.rows.len()).collect::<Vec<_>>());
        // Each use of an embedding: its row, and the word's.
        let mut uses = Vec::new();
        for (sentence, example) in batch.iter().enumerate() {
            for (word, rows) in packing.rows_of(sentence).into_iter().zip(&example.rows) {
                uses.extend(rows.iter().map(|&row| (row as usize, word)));
            }
        }
        uses.sort_unstable();
        let mut input = Matrix::zeros(packing.words(), self.embeddings.columns());
        uses.iter().for_each(|&(row, word)| add(input.row_mut(word), self.embeddings.row(row)));

        let mut masks = Vec::new();
        let pass = self.network.run(input, &packing, |level| {
            let mask = mask(level, self.dropout, random);
            multiply(level, &mask);
            masks.push(mask);
        });
        let [gradient, mean, square] = &mut self.network_slopes;
        let answers: Vec<_> = batch.iter().map(|example| &example.answers[..]).collect();
        let input =
            Backward { network: &self.network, packing: &packing, pass: &pass, masks: &masks, gradient }
                .run(&answers);

        let slopes = gradient.matrices_mut().zip(mean.matrices_mut()).zip(square.matrices_mut());
        for (weights, ((gradient, mean), square)) in self.network.matrices_mut().zip(slopes) {
            step(weights.values_mut(), gradient.values_mut(), mean.values_mut(), square.values_mut(), rate);
        }
        let [gradient, mean, square] = &mut self.embedding_slopes;
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            let (row, gradient) = (uses[0].0, gradient.row_mut(0));
            uses.iter().for_each(|&(_, word)| add(gradient, input.row(word)));
            step(
                self.embeddings.row_mut(row),
                gradient,
                mean.row_mut(row),
                square.row_mut(row),
                EMBEDDING_PACE * rate,
            );
        }
    }
}

/// Drops a share of the values, and scales the rest to make up for them.
fn mask(like: &Matrix, dropout: f32, random: &mut Rng) -> Matrix {
    let (mut mask, mut draws) = (like.zeros_like(), vec![0; like.values().len()]);
    let threshold = (256.0 * dropout) as u8;
    let kept = 256.0 / (256.0 - f32::from(threshold));
    random.fill(&mut draws);
    mask.values_mut()
        .iter_mut()
        .zip(draws)
        .for_each(|(factor, draw)| *factor = kept * f32::from(draw >= threshold));
    mask
}

/// Uses up the gradient.
fn step(weights: &mut [f32], gradient: &mut [f32], mean: &mut [f32], square: &mut [f32], rate: f32) {
    vectorised(
        #[inline(always)]
        || {
            for (((weight, gradient), mean), square) in weights.iter_mut().zip(gradient).zip(mean).zip(square)
            {
                // The means of an unused weight would otherwise fade into subnormal numbers, which are slow.
                let slope = std::mem::take(gradient) + 1e-12;
                *mean = KEPT[0] * *mean + (1.0 - KEPT[0]) * slope;
                *square = KEPT[1] * *square + (1.0 - KEPT[1]) * slope * slope;
                *weight -= rate * (*mean / (square.sqrt() + 1e-3) + WEIGHT_DECAY * *weight);
            }
        },
    );
}
