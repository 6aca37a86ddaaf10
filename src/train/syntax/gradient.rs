//! Back-propagation: how the loss on a batch changes with each weight.

use std::ops::Range;

use crate::model::syntax::matrix::{Matrix, add, add_product, softmax, vectorised};
use crate::model::syntax::network::{Memory, Network, Packing, Part, Pass, Reader, Step, reach, role};

/// The right answers for a word.
#[derive(Clone, Copy)]
pub struct Answer {
    /// `None` for a tag too rare to learn.
    pub tag: Option<u16>,
    /// The root heads itself.
    pub head: usize,
    pub relation: u16,
}

pub struct Backward<'a> {
    pub network: &'a Network,
    pub packing: &'a Packing,
    pub pass: &'a Pass,
    /// What each level was multiplied by.
    pub masks: &'a [Matrix],
    /// Added to.
    pub gradient: &'a mut Network,
}

/// Turns scores into the slope of their cross-entropy with the right answer.
fn blame(scores: &mut [f32], count: usize, right: Option<usize>) {
    let Some(right) = right else { return scores.fill(0.0) };
    softmax(&mut scores[..count]);
    scores[count..].fill(0.0);
    scores[right] -= 1.0;
}

fn through_rectifier(slopes: &mut Matrix, output: &Matrix) {
    for (slope, &output) in slopes.values_mut().iter_mut().zip(output.values()) {
        *slope = if output > 0.0 { *slope } else { 0.0 };
    }
}

pub fn multiply(values: &mut Matrix, mask: &Matrix) {
    values.values_mut().iter_mut().zip(mask.values()).for_each(|(value, factor)| *value *= factor);
}

impl Backward<'_> {
    /// Returns the slopes of the network's input.
    pub fn run(&mut self, sentences: &[&[Answer]]) -> Matrix {
        let (pass, shape) = (self.pass, self.network.shape);
        let (mut tags, mut roles) = (pass.tags.clone(), pass.roles.zeros_like());
        let (mut heads, mut relations) = (vec![0; tags.rows()], vec![0; tags.rows()]);
        for (sentence, answers) in sentences.iter().enumerate() {
            let rows = self.packing.rows_of(sentence);
            for (&row, answer) in rows.iter().zip(*answers) {
                blame(tags.row_mut(row), shape.tags.into(), answer.tag.map(usize::from));
                (heads[row], relations[row]) = (rows[answer.head], answer.relation.into());
            }
            self.through_heads(&rows, answers, &mut roles);
        }
        self.through_relations(&heads, &relations, &mut roles);

        let top = &pass.levels[usize::from(shape.layers)];
        let (mut hidden, mut slopes) = (pass.hidden.zeros_like(), top.zeros_like());
        self.through(Part::Roles, &pass.hidden, &roles, &mut hidden);
        through_rectifier(&mut hidden, &pass.hidden);
        self.through(Part::Hidden, top, &hidden, &mut slopes);
        self.through(Part::Tags, top, &tags, &mut slopes);
        for (layer, memories) in pass.memories.iter().enumerate().rev() {
            multiply(&mut slopes, &self.masks[layer + 1]);
            let input = &pass.levels[layer];
            let mut below = if layer == 0 { input.zeros_like() } else { slopes.clone() };
            for (reader, memory) in Reader::both(layer).into_iter().zip(memories) {
                let gates = self.through_time(reader, memory, &slopes);
                self.through(Part::Input(reader), input, &gates, &mut below);
            }
            slopes = below;
        }
        multiply(&mut slopes, &self.masks[0]);
        slopes
    }

    fn through(&mut self, part: Part, input: &Matrix, slopes: &Matrix, input_slopes: &mut Matrix) {
        let gradient = &mut self.gradient.parts[part.index()];
        add_product(gradient.weights.values_mut(), input.flipped(), slopes);
        (0..slopes.rows()).for_each(|row| add(gradient.bias.values_mut(), slopes.row(row)));
        add_product(
            input_slopes.values_mut(),
            slopes.rows_from(0),
            &self.network.part(part).weights.transposed(),
        );
    }

    fn through_heads(&self, rows: &[usize], answers: &[Answer], roles: &mut Matrix) {
        let mut arcs = self.pass.arc_scores(rows);
        for (dependent, answer) in answers.iter().enumerate() {
            blame(arcs.row_mut(dependent), rows.len(), Some(answer.head));
            for (head, &slope) in arcs.row(dependent).iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
                let reach = reach(dependent, head);
                roles.row_mut(rows[dependent])[role::REACH_UP.start + reach] += slope;
                roles.row_mut(rows[head])[role::REACH_DOWN.start + reach] += slope;
            }
        }
        let mut pass_on = |arcs, own: Range<usize>, other: Range<usize>| {
            let mut slopes = Matrix::zeros(rows.len(), own.len());
            add_product(slopes.values_mut(), arcs, &self.pass.gather(rows, other));
            rows.iter()
                .enumerate()
                .for_each(|(word, &row)| add(&mut roles.row_mut(row)[own.clone()], slopes.row(word)));
        };
        pass_on(arcs.rows_from(0), role::SEEKS, role::OFFERS);
        pass_on(arcs.flipped(), role::OFFERS, role::SEEKS);
    }

    fn through_relations(&mut self, heads: &[usize], relations: &[usize], roles: &mut Matrix) {
        let arcs = self.pass.arcs(heads);
        let (mut scores, mut slopes) = (self.network.part(Part::Relations).apply(&arcs), arcs.zeros_like());
        for (row, &relation) in relations.iter().enumerate() {
            blame(scores.row_mut(row), self.network.shape.relations.into(), Some(relation));
        }
        self.through(Part::Relations, &arcs, &scores, &mut slopes);
        through_rectifier(&mut slopes, &arcs);
        for (row, &head) in heads.iter().enumerate() {
            add(&mut roles.row_mut(row)[role::AS_DEPENDENT], slopes.row(row));
            add(&mut roles.row_mut(head)[role::AS_HEAD], slopes.row(row));
        }
    }

    /// Returns the slopes of the gates before they were squashed.
    fn through_time(&mut self, reader: Reader, memory: &Memory, above: &Matrix) -> Matrix {
        let (part, width) = (Part::Recurrent(reader), memory.cells.columns());
        let recurrent = self.network.part(part).weights.transposed();
        let mut gates = memory.gates.zeros_like();
        let [mut outputs, mut cells, mut heard] = [(); 3].map(|()| memory.cells.zeros_like());
        let (nothing, mut carried) = (vec![0.0; width], vec![0.0; width]);
        for Step { rows, previous } in self.packing.steps(reader).rev() {
            for (sentence, row) in rows.clone().enumerate() {
                let before = previous.clone().nth(sentence);
                add(outputs.row_mut(row), &above.row(row)[reader.half(width)]);
                carried.copy_from_slice(cells.row(row));
                let cell_before = before.map_or(&nothing[..], |before| memory.cells.row(before));
                through_cell(
                    memory.gates.row(row),
                    cell_before,
                    outputs.row(row),
                    &mut carried,
                    gates.row_mut(row),
                );
                if let Some(before) = before {
                    cells.row_mut(before).copy_from_slice(&carried);
                    heard.row_mut(row).copy_from_slice(memory.output.row(before));
                }
            }
            add_product(
                outputs.rows_mut(previous.start, previous.len()),
                gates.rows_from(rows.start),
                &recurrent,
            );
        }
        add_product(self.gradient.parts[part.index()].weights.values_mut(), heard.flipped(), &gates);
        gates
    }
}

/// `carried` comes in as the slope of this cell from later words, and leaves as that of the cell before.
fn through_cell(gates: &[f32], before: &[f32], output: &[f32], carried: &mut [f32], slopes: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            let width = carried.len();
            let (forgets, shows, candidates) =
                (&gates[..width], &gates[width..][..width], &gates[2 * width..][..width]);
            let (of_forget, rest) = slopes.split_at_mut(width);
            let (of_show, of_candidate) = rest.split_at_mut(width);
            let (before, output, of_candidate) =
                (&before[..width], &output[..width], &mut of_candidate[..width]);
            for i in 0..width {
                let (forget, show, candidate) = (forgets[i], shows[i], candidates[i]);
                let (cell, slope) =
                    (forget * before[i] + (1.0 - forget) * candidate, carried[i] + output[i] * show);
                of_forget[i] = slope * (before[i] - candidate) * forget * (1.0 - forget);
                of_show[i] = output[i] * cell * show * (1.0 - show);
                of_candidate[i] = slope * (1.0 - forget) * (1.0 - candidate * candidate);
                carried[i] = slope * forget;
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::syntax::network::Shape;

    fn loss(network: &Network, input: &Matrix, packing: &Packing, sentences: &[&[Answer]]) -> f64 {
        let surprise = |scores: &[f32], right: usize| {
            scores.iter().map(|&score| f64::from(score).exp()).sum::<f64>().ln() - f64::from(scores[right])
        };
        let (pass, mut loss) = (network.run(input.clone(), packing, |_| ()), 0.0);
        for (sentence, answers) in sentences.iter().enumerate() {
            let rows = packing.rows_of(sentence);
            for (word, answer) in answers.iter().enumerate() {
                let relations =
                    network.part(Part::Relations).apply(&pass.arcs(&vec![rows[answer.head]; input.rows()]));
                loss += surprise(&pass.tags.row(rows[word])[..3], answer.tag.unwrap().into())
                    + surprise(&pass.arc_scores(&rows).row(word)[..rows.len()], answer.head)
                    + surprise(&relations.row(rows[word])[..3], answer.relation.into());
            }
        }
        loss
    }

    #[test]
    fn the_gradient_predicts_how_the_loss_changes() {
        let shape = Shape { embedding: 16, cells: 16, layers: 2, tags: 3, relations: 3, reserved: [0; 3] };
        let (mut network, mut input, mut random) =
            (Network::zeros(shape), Matrix::zeros(6, 16), fastrand::Rng::with_seed(1));
        network
            .matrices_mut()
            .chain([&mut input])
            .for_each(|m| m.values_mut().fill_with(|| 0.5 * random.f32() - 0.25));
        let answers = [1, 1, 3, 1, 0, 0].map(|head| Answer {
            tag: Some(random.u16(..3)),
            head,
            relation: random.u16(..3),
        });
        let (sentences, packing) = ([&answers[..4], &answers[4..]], Packing::new(&[4, 2]));
        let (mut masks, mut gradient) = (Vec::new(), Network::zeros(shape));
        let pass = network.run(input.clone(), &packing, |level| masks.push(level.clone()));
        masks.iter_mut().for_each(|mask| mask.values_mut().fill(1.0));
        Backward {
            network: &network,
            packing: &packing,
            pass: &pass,
            masks: &masks,
            gradient: &mut gradient,
        }
        .run(&sentences);
        for (part, slopes) in gradient.parts.iter().map(|dense| dense.weights.values()).enumerate() {
            let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let [ahead, behind] = [0.003, -0.003].map(|step| {
                let mut moved = network.clone();
                let weights = moved.parts[part].weights.values_mut();
                weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += step * slope / length);
                loss(&moved, &input, &packing, &sentences)
            });
            let ratio = (ahead - behind) / 0.006 / f64::from(length);
            assert!((ratio - 1.0).abs() < 0.05, "part {part}: {ratio}");
        }
    }
}
