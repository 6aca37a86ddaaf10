//! Dense matrices, and the one product that the network and its trainer are built from.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};

/// Rows are a whole number of the widest vectors.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; LANES]);

#[derive(Clone)]
pub struct Matrix {
    columns: usize,
    lines: Vec<Line>,
}

/// Some rows of a matrix, or its transpose, as the left side of a product.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    values: &'a [f32],
    row_step: usize,
    column_step: usize,
}

impl Matrix {
    /// The columns are rounded up to a multiple of [`LANES`].
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let lines = columns.div_ceil(LANES).max(1);
        Self { columns: lines * LANES, lines: vec![Line::zeroed(); rows * lines] }
    }

    pub fn zeros_like(&self) -> Self {
        Self::zeros(self.rows(), self.columns)
    }

    pub fn rows(&self) -> usize {
        self.lines.len() * LANES / self.columns
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lines)
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values()[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        self.rows_mut(row, 1)
    }

    #[inline(always)]
    pub fn rows_mut(&mut self, first: usize, count: usize) -> &mut [f32] {
        let columns = self.columns;
        &mut self.values_mut()[first * columns..][..count * columns]
    }

    pub fn rows_from(&self, row: usize) -> Factor<'_> {
        Factor { values: &self.values()[row * self.columns..], row_step: self.columns, column_step: 1 }
    }

    pub fn flipped(&self) -> Factor<'_> {
        Factor { values: self.values(), row_step: 1, column_step: self.columns }
    }

    pub fn transposed(&self) -> Self {
        let mut transposed = Self::zeros(self.columns, self.rows());
        let step = transposed.columns;
        let values = transposed.values_mut();
        for (index, row) in self.values().chunks_exact(self.columns).enumerate() {
            values[index..].iter_mut().step_by(step).zip(row).for_each(|(to, &from)| *to = from);
        }
        transposed
    }

    pub fn times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.rows(), right.columns);
        add_product(product.values_mut(), self.rows_from(0), right);
        product
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Runs loops with the widest vectors that the processor has. They must be inlined into `work`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}

/// Adds `left × right` to as many rows as `sums` has. Each sum is taken in one order, whatever the vectors' width.
pub fn add_product(sums: &mut [f32], left: Factor, right: &Matrix) {
    dispatch!(Level::new(), simd => add_panels(simd, sums, left, right));
}

#[inline(always)]
fn add_panels<S: Simd>(simd: S, sums: &mut [f32], left: Factor, right: &Matrix) {
    // A tile's sums must fit in the registers, of which processors with the widest vectors have twice as many.
    let widest = if S::f32s::LEN == LANES { 5 } else { 3 };
    let mut column = 0;
    while column < right.columns {
        let vectors = ((right.columns - column) / S::f32s::LEN).min(widest);
        match vectors {
            5 => add_panel::<S, 5>(simd, sums, left, right, column),
            4 => add_panel::<S, 4>(simd, sums, left, right, column),
            3 => add_panel::<S, 3>(simd, sums, left, right, column),
            2 => add_panel::<S, 2>(simd, sums, left, right, column),
            _ => add_panel::<S, 1>(simd, sums, left, right, column),
        }
        column += vectors * S::f32s::LEN;
    }
}

#[inline(always)]
fn add_panel<S: Simd, const VECTORS: usize>(
    simd: S,
    sums: &mut [f32],
    left: Factor,
    right: &Matrix,
    column: usize,
) {
    let (rows, mut row) = (sums.len() / right.columns, 0);
    while row < rows {
        row += match rows - row {
            4.. => add_tile::<S, 4, VECTORS>(simd, sums, left, right, row, column),
            2.. => add_tile::<S, 2, VECTORS>(simd, sums, left, right, row, column),
            _ => add_tile::<S, 1, VECTORS>(simd, sums, left, right, row, column),
        };
    }
}

/// Returns how many rows it did.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant ranges unroll, which keeps the tile in registers")]
fn add_tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    sums: &mut [f32],
    left: Factor,
    right: &Matrix,
    row: usize,
    column: usize,
) -> usize {
    let (width, zero) = (S::f32s::LEN, S::f32s::splat(simd, 0.0));
    let mut tile = [[zero; VECTORS]; ROWS];
    let mut start = row * left.row_step;
    for line in right.values().chunks_exact(right.columns) {
        let (line, mut loaded) = (&line[column..][..VECTORS * width], [zero; VECTORS]);
        for v in 0..VECTORS {
            loaded[v] = S::f32s::from_slice(simd, &line[v * width..][..width]);
        }
        for r in 0..ROWS {
            let factor = S::f32s::splat(simd, left.values[start + r * left.row_step]);
            for v in 0..VECTORS {
                tile[r][v] = factor.mul_add(loaded[v], tile[r][v]);
            }
        }
        start += left.column_step;
    }
    for r in 0..ROWS {
        let line = &mut sums[(row + r) * right.columns + column..][..VECTORS * width];
        for v in 0..VECTORS {
            let sum = &mut line[v * width..][..width];
            (S::f32s::from_slice(simd, sum) + tile[r][v]).store_slice(sum);
        }
    }
    ROWS
}

/// A rational approximation, which vectorises.
#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.9, 4.9);
    let s = x * x;
    x * (135_135.0 + s * (17_325.0 + s * (378.0 + s)))
        / (135_135.0 + s * (62_370.0 + s * (3_150.0 + s * 28.0)))
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// Turns scores into probabilities. Those that would be negligible are nought.
pub fn softmax(scores: &mut [f32]) {
    let best = scores.iter().fold(f32::MIN, |best, &score| if score > best { score } else { best });
    let mut sum = 0.0;
    for score in scores.iter_mut() {
        if *score > best - 10.0 {
            *score = (*score - best).exp();
            sum += *score;
        } else {
            *score = 0.0;
        }
    }
    scores.iter_mut().for_each(|score| *score /= sum);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_of_every_tile_size_are_the_sums_that_define_them() {
        let filled = |rows, columns| {
            let mut matrix = Matrix::zeros(rows, columns);
            (0..).zip(matrix.values_mut()).for_each(|(index, value)| *value = (index * 7 % 11) as f32 - 5.0);
            matrix
        };
        for (rows, columns) in [(1, 16), (3, 32), (7, 48), (4, 64), (9, 112)] {
            let (left, right) = (filled(rows, 32), filled(32, columns));
            let (product, mut again) = (left.times(&right), Matrix::zeros(rows, columns));
            add_product(again.values_mut(), left.transposed().flipped(), &right);
            assert_eq!(product.values(), again.values());
            for (index, &value) in product.values().iter().enumerate() {
                let terms = (0..32).map(|k| left.row(index / columns)[k] * right.row(k)[index % columns]);
                assert_eq!(value, terms.sum::<f32>());
            }
        }
    }
}
