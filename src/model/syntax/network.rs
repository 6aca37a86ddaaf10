//! The network: layers that read a sentence in both directions, under scorers of tags, heads and relations.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::matrix::{LANES, Matrix, add, add_product, sigmoid, tanh, vectorised};

/// The parts of a word's row of [`Pass::roles`]. Two words' rows score an arc between them, and its relation.
pub mod role {
    use std::ops::Range;

    pub const SEEKS: Range<usize> = 0..64;
    pub const OFFERS: Range<usize> = 64..128;
    pub const REACH_UP: Range<usize> = 128..144;
    pub const REACH_DOWN: Range<usize> = 144..160;
    pub const AS_DEPENDENT: Range<usize> = 160..240;
    pub const AS_HEAD: Range<usize> = 240..320;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    pub embedding: u16,
    /// The cells of one direction of a layer.
    pub cells: u16,
    pub layers: u16,
    pub tags: u16,
    pub relations: u16,
    pub reserved: [u16; 3],
}

#[derive(Clone)]
pub struct Dense {
    pub weights: Matrix,
    pub bias: Matrix,
}

impl Dense {
    pub fn apply(&self, input: &Matrix) -> Matrix {
        let mut output = Matrix::zeros(input.rows(), self.weights.columns());
        (0..input.rows()).for_each(|row| output.row_mut(row).copy_from_slice(self.bias.values()));
        add_product(output.values_mut(), input.rows_from(0), &self.weights);
        output
    }
}

/// Names one of a network's weight matrices.
#[derive(Clone, Copy)]
pub enum Part {
    Tags,
    Hidden,
    Roles,
    Relations,
    Input(Reader),
    Recurrent(Reader),
}

/// One direction of one layer: long short-term memory whose input gate is the complement of its forget gate.
#[derive(Clone, Copy)]
pub struct Reader {
    pub layer: usize,
    pub is_backward: bool,
}

impl Reader {
    pub fn both(layer: usize) -> [Self; 2] {
        [false, true].map(|is_backward| Self { layer, is_backward })
    }

    /// Its columns in the layer's output.
    pub fn half(self, cells: usize) -> Range<usize> {
        if self.is_backward { cells..2 * cells } else { 0..cells }
    }
}

impl Part {
    pub fn index(self) -> usize {
        let first = |reader: Reader| 4 + 4 * reader.layer + 2 * usize::from(reader.is_backward);
        match self {
            Self::Tags => 0,
            Self::Hidden => 1,
            Self::Roles => 2,
            Self::Relations => 3,
            Self::Input(reader) => first(reader),
            Self::Recurrent(reader) => first(reader) + 1,
        }
    }
}

/// Where the words of some sentences lie in a matrix: all the first words, then all the second, and so on.
pub struct Packing {
    steps: Vec<Range<usize>>,
}

/// The rows that are read at once, and those of the words read just before them.
pub struct Step {
    pub rows: Range<usize>,
    pub previous: Range<usize>,
}

impl Packing {
    /// The longest sentence must come first.
    pub fn new(lengths: &[usize]) -> Self {
        let mut end = 0;
        let step = |word| {
            let start = end;
            end += lengths.partition_point(|&length| length > word);
            start..end
        };
        Self { steps: (0..lengths.first().copied().unwrap_or(0)).map(step).collect() }
    }

    pub fn words(&self) -> usize {
        self.steps.last().map_or(0, |step| step.end)
    }

    pub fn rows_of(&self, sentence: usize) -> Vec<usize> {
        self.steps.iter().take_while(|step| sentence < step.len()).map(|step| step.start + sentence).collect()
    }

    pub fn steps(&self, reader: Reader) -> impl DoubleEndedIterator<Item = Step> {
        (0..self.steps.len()).map(move |time| {
            let at = |time: usize| {
                &self.steps[if reader.is_backward { self.steps.len() - 1 - time } else { time }]
            };
            let previous = time.checked_sub(1).map_or(0..0, |time| at(time).clone());
            let shared = previous.len().min(at(time).len());
            Step { rows: at(time).clone(), previous: previous.start..previous.start + shared }
        })
    }
}

#[derive(Clone)]
pub struct Network {
    pub shape: Shape,
    /// By [`Part::index`].
    pub parts: Vec<Dense>,
}

/// What one [`Reader`] computed for each word.
pub struct Memory {
    /// The forget gates, the output gates and the candidates.
    pub gates: Matrix,
    pub cells: Matrix,
    pub output: Matrix,
}

/// All that the network computed for some sentences.
pub struct Pass {
    /// The input of each layer, and then the output of the last.
    pub levels: Vec<Matrix>,
    pub memories: Vec<[Memory; 2]>,
    pub tags: Matrix,
    pub hidden: Matrix,
    pub roles: Matrix,
}

impl Shape {
    /// The rows and columns of each part.
    pub fn sizes(self) -> Vec<[usize; 2]> {
        let padded = |count: u16| usize::from(count).max(1).next_multiple_of(LANES);
        let (cells, width) = (padded(self.cells), 2 * padded(self.cells));
        let mut sizes = vec![
            [width, padded(self.tags)],
            [width, width],
            [width, role::AS_HEAD.end],
            [role::AS_HEAD.len(), padded(self.relations)],
        ];
        for layer in 0..self.layers {
            let input = if layer == 0 { padded(self.embedding) } else { width };
            sizes.extend([[input, 3 * cells], [cells, 3 * cells]].repeat(2));
        }
        sizes
    }
}

impl Network {
    pub fn zeros(shape: Shape) -> Self {
        let dense = |[rows, columns]: [usize; 2]| Dense {
            weights: Matrix::zeros(rows, columns),
            bias: Matrix::zeros(1, columns),
        };
        Self { shape, parts: shape.sizes().into_iter().map(dense).collect() }
    }

    pub fn part(&self, part: Part) -> &Dense {
        &self.parts[part.index()]
    }

    pub fn matrices(&self) -> impl Iterator<Item = &Matrix> {
        self.parts.iter().flat_map(|dense| [&dense.weights, &dense.bias])
    }

    pub fn matrices_mut(&mut self) -> impl Iterator<Item = &mut Matrix> {
        self.parts.iter_mut().flat_map(|dense| [&mut dense.weights, &mut dense.bias])
    }

    /// The trainer's `disturb` is given each level in turn.
    pub fn run(&self, mut level: Matrix, packing: &Packing, mut disturb: impl FnMut(&mut Matrix)) -> Pass {
        let (mut levels, mut memories) = (Vec::new(), Vec::new());
        for layer in 0..self.shape.layers.into() {
            disturb(&mut level);
            let both = Reader::both(layer).map(|reader| self.read(reader, &level, packing));
            let cells = both[0].cells.columns();
            // Layers after the first add to their input.
            let mut next = if layer == 0 { Matrix::zeros(level.rows(), 2 * cells) } else { level.clone() };
            for (reader, memory) in Reader::both(layer).into_iter().zip(&both) {
                (0..level.rows())
                    .for_each(|row| add(&mut next.row_mut(row)[reader.half(cells)], memory.output.row(row)));
            }
            levels.push(std::mem::replace(&mut level, next));
            memories.push(both);
        }
        disturb(&mut level);
        let mut hidden = self.part(Part::Hidden).apply(&level);
        rectify(&mut hidden);
        let (tags, roles) = (self.part(Part::Tags).apply(&level), self.part(Part::Roles).apply(&hidden));
        levels.push(level);
        Pass { levels, memories, tags, hidden, roles }
    }

    fn read(&self, reader: Reader, input: &Matrix, packing: &Packing) -> Memory {
        let recurrent = &self.part(Part::Recurrent(reader)).weights;
        let mut gates = self.part(Part::Input(reader)).apply(input);
        let mut cells = Matrix::zeros(input.rows(), recurrent.rows());
        let (mut output, mut cell) = (cells.clone(), vec![0.0; recurrent.rows()]);
        for Step { rows, previous } in packing.steps(reader) {
            add_product(
                gates.rows_mut(rows.start, previous.len()),
                output.rows_from(previous.start),
                recurrent,
            );
            for (sentence, row) in rows.enumerate() {
                match previous.clone().nth(sentence) {
                    Some(before) => cell.copy_from_slice(cells.row(before)),
                    None => cell.fill(0.0),
                }
                remember(gates.row_mut(row), &mut cell, output.row_mut(row));
                cells.row_mut(row).copy_from_slice(&cell);
            }
        }
        Memory { gates, cells, output }
    }
}

fn remember(gates: &mut [f32], cell: &mut [f32], output: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            let (gates, candidates) = gates.split_at_mut(2 * cell.len());
            for gate in gates.iter_mut() {
                *gate = sigmoid(*gate);
            }
            let (forget, show) = gates.split_at(cell.len());
            for ((cell, candidate), forget) in cell.iter_mut().zip(candidates).zip(forget) {
                *candidate = tanh(*candidate);
                *cell = forget * *cell + (1.0 - forget) * *candidate;
            }
            // A cell is an average of candidates, so it needs no squashing.
            for ((output, cell), show) in output.iter_mut().zip(cell.iter()).zip(show) {
                *output = show * cell;
            }
        },
    );
}

fn rectify(matrix: &mut Matrix) {
    matrix.values_mut().iter_mut().for_each(|value| *value = value.max(0.0));
}

/// Which of a word's reaches an arc has. A word that heads itself is the root.
pub fn reach(dependent: usize, head: usize) -> usize {
    const BY_DISTANCE: [usize; 15] = [0, 1, 2, 3, 4, 5, 5, 5, 6, 6, 6, 6, 6, 6, 7];
    BY_DISTANCE[dependent.abs_diff(head).min(14)] + if head > dependent { 8 } else { 0 }
}

impl Pass {
    /// One role of each word of a sentence.
    pub fn gather(&self, rows: &[usize], role: Range<usize>) -> Matrix {
        let mut gathered = Matrix::zeros(rows.len(), role.len());
        for (word, &row) in rows.iter().enumerate() {
            gathered.row_mut(word).copy_from_slice(&self.roles.row(row)[role.clone()]);
        }
        gathered
    }

    /// A row for each dependent, with a score for each head.
    pub fn arc_scores(&self, rows: &[usize]) -> Matrix {
        let mut scores = self.gather(rows, role::SEEKS).times(&self.gather(rows, role::OFFERS).transposed());
        let [up, down] = [role::REACH_UP, role::REACH_DOWN].map(|role| self.gather(rows, role));
        for dependent in 0..rows.len() {
            for (head, score) in scores.row_mut(dependent)[..rows.len()].iter_mut().enumerate() {
                let reach = reach(dependent, head);
                *score += up.row(dependent)[reach] + down.row(head)[reach];
            }
        }
        scores
    }

    /// What the relations are scored from, given the row of each row's head.
    pub fn arcs(&self, heads: &[usize]) -> Matrix {
        let mut arcs = self.gather(heads, role::AS_HEAD);
        (0..heads.len()).for_each(|row| add(arcs.row_mut(row), &self.roles.row(row)[role::AS_DEPENDENT]));
        rectify(&mut arcs);
        arcs
    }
}
