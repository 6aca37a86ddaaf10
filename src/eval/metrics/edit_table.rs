//! Word edit distance within a band around the diagonal, so that time and memory grow with the
//! length of a line and not its square.

use std::ops::Range;

use super::tokens::Symbol;

const BAND_RADIUS: usize = 25;
const UNREACHABLE: u32 = u32::MAX / 4;

/// The columns kept in each row. Row `i`, column `j` compares `i` hypothesis words with `j` reference words.
#[derive(Clone)]
pub struct Band(Vec<Range<usize>>);

impl Band {
    /// sacreBLEU's band, which widens when the rows would not otherwise meet.
    pub fn new(hypothesis_length: usize, reference_length: usize) -> Self {
        let slope = reference_length as f64 / hypothesis_length.max(1) as f64;
        let widening = if slope / 2.0 > BAND_RADIUS as f64 { (slope / 2.0).ceil() as usize } else { 0 };
        let radius = BAND_RADIUS + widening;
        let width = reference_length + 1;
        let later_rows = (1..=hypothesis_length).map(|row| {
            let diagonal = (row as f64 * slope) as usize;
            diagonal.saturating_sub(radius)..(diagonal + radius).min(width)
        });
        Self(std::iter::once(0..width).chain(later_rows).collect())
    }

    /// The same cells, for comparing both lines from their ends.
    pub fn reversed(&self) -> Self {
        let width = self.0[0].end;
        Self(self.0.iter().rev().map(|columns| width - columns.end..width - columns.start).collect())
    }
}

pub struct EditTable {
    band: Band,
    reference: Vec<Symbol>,
    row_starts: Vec<usize>,
    costs: Vec<u32>,
}

impl EditTable {
    pub fn new(band: Band, reference: Vec<Symbol>) -> Self {
        let mut row_starts = vec![0];
        for (row, columns) in band.0.iter().enumerate() {
            row_starts.push(row_starts[row] + columns.len());
        }
        let mut costs: Vec<u32> = band.0[0].clone().map(|column| column as u32).collect();
        costs.resize(row_starts[band.0.len()], UNREACHABLE);
        Self { band, reference, row_starts, costs }
    }

    /// Computes the table for a hypothesis whose first `unchanged` words are those of the last one.
    pub fn fill(&mut self, hypothesis: impl Iterator<Item = Symbol>, unchanged: usize) {
        let mut costs = std::mem::take(&mut self.costs);
        for (row, word) in hypothesis.enumerate().skip(unchanged) {
            let (done, rest) = costs.split_at_mut(self.row_starts[row + 1]);
            self.step(row, &done[self.row_starts[row]..], word, rest);
        }
        self.costs = costs;
    }

    pub fn row(&self, row: usize) -> &[u32] {
        &self.costs[self.row_starts[row]..self.row_starts[row + 1]]
    }

    pub fn cost(&self, row: usize, column: usize) -> u32 {
        cost_in(self.row(row), &self.band.0[row], column)
    }

    pub fn distance(&self) -> u32 {
        self.cost(self.band.0.len() - 1, self.reference.len())
    }

    /// The row that would be reached if `words` followed the first `start` words of the hypothesis.
    pub fn row_after(&self, start: usize, words: impl Iterator<Item = Symbol>) -> Vec<u32> {
        let (mut above, mut below) = (self.row(start).to_vec(), Vec::new());
        for (row, word) in (start..).zip(words) {
            below.resize(self.band.0[row + 1].len(), UNREACHABLE);
            self.step(row, &above, word, &mut below);
            std::mem::swap(&mut above, &mut below);
        }
        above
    }

    /// From the costs of `row`, writes those of the next row to the start of `below`.
    fn step(&self, row: usize, above: &[u32], word: Symbol, below: &mut [u32]) {
        let (above_columns, columns) = (&self.band.0[row], &self.band.0[row + 1]);
        let mut diagonal = cost_in(above, above_columns, columns.start.wrapping_sub(1));
        let mut left = UNREACHABLE;
        for (column, cell) in columns.clone().zip(below) {
            let up = cost_in(above, above_columns, column);
            let differs = self.reference.get(column.wrapping_sub(1)) != Some(&word);
            *cell = (diagonal + u32::from(differs)).min(up + 1).min(left + 1);
            (diagonal, left) = (up, *cell);
        }
    }
}

fn cost_in(row: &[u32], columns: &Range<usize>, column: usize) -> u32 {
    row.get(column.wrapping_sub(columns.start)).copied().unwrap_or(UNREACHABLE)
}
