//! Measured text, and the mapping between its offsets and positions.

use std::{ops::Range, sync::Arc};

use egui::{Color32, Pos2, Rangef, Rect, Ui, Vec2, epaint::TextOptions, vec2};

use super::{
    Direction, Style,
    shaper::{Cell, Metrics, Row, Shaper},
    with_shaper,
};

const ELLIPSIS: &str = "…";
/// Lets text fit the width that it was measured at, after egui has rounded that width.
const WIDTH_SLACK: f32 = 0.1;

/// What to do with text that is too wide. Only `Wrap` breaks at newlines; the others show a space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// One row, however long.
    Extend,
    /// One row, ending in an ellipsis if it would pass this width.
    Truncate(f32),
    /// As many rows of this width as it takes.
    Wrap(f32),
}

/// A place between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Caret {
    pub offset: usize,
    pub affinity: Affinity,
}

/// Which neighbour a caret is drawn beside. They lie apart at a wrap and where the direction changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Affinity {
    Previous,
    #[default]
    Next,
}

impl Caret {
    pub fn after(offset: usize) -> Self {
        Self { offset, affinity: Affinity::Previous }
    }

    pub fn before(offset: usize) -> Self {
        Self { offset, affinity: Affinity::Next }
    }
}

#[derive(Clone)]
pub(super) struct PlacedRow {
    pub row: Arc<Row>,
    pub paragraph_start: usize,
}

impl PlacedRow {
    fn in_text(&self, range: &Range<usize>) -> Range<usize> {
        self.paragraph_start + range.start..self.paragraph_start + range.end
    }

    pub fn range(&self) -> Range<usize> {
        self.in_text(&self.row.range)
    }

    fn cell_holding(&self, offset: usize) -> Option<&Cell> {
        self.row.cells.iter().find(|cell| self.in_text(&cell.range).contains(&offset))
    }
}

/// Text that has been measured and can be painted anywhere. Positions count from its top left corner.
#[derive(Clone)]
pub struct Layout {
    /// Never empty.
    pub(super) rows: Vec<PlacedRow>,
    pub(super) metrics: Metrics,
    pub(super) font_size: f32,
    pub(super) color: Color32,
    pub(super) options: TextOptions,
    /// Without the overhang.
    width: f32,
    /// Where the ellipsis took over.
    cut: Option<usize>,
}

impl Layout {
    pub fn new(ui: &Ui, text: &str, style: &Style, fit: Fit) -> Self {
        let mut rows = Vec::new();
        let mut cut = None;
        let metrics = with_shaper(ui.ctx(), |shaper| {
            let metrics = shaper.metrics(style);
            let room = |width: f32| (width - metrics.overhang).max(0.0) + WIDTH_SLACK;
            if let Fit::Wrap(width) = fit {
                let width = width.is_finite().then_some(room(width));
                let mut paragraph_start = 0;
                for paragraph in text.split('\n') {
                    let shaped = shaper.rows(paragraph.strip_suffix('\r').unwrap_or(paragraph), style, width);
                    rows.extend(shaped.iter().map(|row| PlacedRow { row: row.clone(), paragraph_start }));
                    paragraph_start += paragraph.len() + 1;
                }
            } else {
                let mut row = shaper.rows(text, style, None)[0].clone();
                if let Fit::Truncate(width) = fit
                    && row.width > room(width)
                {
                    row = truncate(shaper, text, style, &row, room(width));
                    cut = Some(row.range.end.saturating_sub(ELLIPSIS.len()));
                }
                rows.push(PlacedRow { row, paragraph_start: 0 });
            }
            metrics
        });
        Self {
            width: rows.iter().map(|placed| placed.row.width).fold(0.0, f32::max),
            rows,
            metrics,
            font_size: style.size,
            color: style.color.unwrap_or_else(|| ui.visuals().text_color()),
            options: ui.visuals().text_options,
            cut,
        }
    }

    /// Widens the box to at least `width`. Right-to-left rows keep to its right edge.
    pub fn widened(self, width: f32) -> Self {
        Self { width: self.width.max(width - self.metrics.overhang), ..self }
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width + self.metrics.overhang, self.rows.len() as f32 * self.metrics.height)
    }

    /// How far the first baseline lies below the top, for lining up different styles.
    pub fn baseline(&self) -> f32 {
        self.metrics.ascent
    }

    pub fn is_truncated(&self) -> bool {
        self.cut.is_some()
    }

    /// The start of the grapheme under `position`, if there is one.
    pub fn offset_at(&self, position: Pos2) -> Option<usize> {
        if !(0.0..self.size().y).contains(&position.y) {
            return None;
        }
        let placed = &self.rows[self.row_at(position.y)];
        let x = position.x - self.starting_edge(&placed.row);
        let cell = placed.row.cells.iter().find(|cell| (cell.x.min..cell.x.max).contains(&x))?;
        Some(placed.in_text(&cell.range).start).filter(|&offset| self.cut.is_none_or(|cut| offset < cut))
    }

    /// The boxes that a range covers: several if it wraps or changes direction.
    pub fn rects(&self, range: Range<usize>) -> Vec<Rect> {
        let end = range.end.min(self.cut.unwrap_or(usize::MAX));
        let mut rects: Vec<Rect> = Vec::new();
        if range.start >= end {
            return rects;
        }
        for index in self.row_of(Caret::before(range.start))..=self.row_of(Caret::after(end)) {
            let placed = &self.rows[index];
            let covered = |cell: &Cell| {
                let cell = placed.in_text(&cell.range);
                cell.start < end && range.start < cell.end
            };
            let stretches = placed.row.cells.chunk_by(|a, b| covered(a) == covered(b));
            for cells in stretches.filter(|cells| covered(&cells[0])) {
                rects
                    .push(self.rect_in_row(index, Rangef::new(cells[0].x.min, cells[cells.len() - 1].x.max)));
            }
        }
        rects
    }

    /// The caret nearest to `position`, which may lie outside the text.
    pub(super) fn caret_at(&self, position: Pos2) -> Caret {
        let placed = &self.rows[self.row_at(position.y)];
        let x = position.x - self.starting_edge(&placed.row);
        let Some(cell) = placed.row.cells.iter().find(|cell| x < cell.x.max).or(placed.row.cells.last())
        else {
            return Caret::before(placed.paragraph_start);
        };
        let range = placed.in_text(&cell.range);
        let along_row = if placed.row.rtl { -x } else { x };
        if along_row > placed.row.width {
            // Clicking in the space after a row means its end, even if its last word runs the other way.
            Caret::after(placed.range().end)
        } else if (x < cell.x.center()) == cell.rtl {
            Caret::after(range.end)
        } else {
            Caret::before(range.start)
        }
    }

    /// A box of no width and one row's height.
    pub(super) fn caret_rect(&self, caret: Caret) -> Rect {
        let index = self.row_of(caret);
        let placed = &self.rows[index];
        let previous = caret.offset.checked_sub(1).and_then(|offset| placed.cell_holding(offset));
        let previous = previous.map(|cell| if cell.rtl { cell.x.min } else { cell.x.max });
        let next =
            placed.cell_holding(caret.offset).map(|cell| if cell.rtl { cell.x.max } else { cell.x.min });
        let x = if caret.affinity == Affinity::Previous { previous.or(next) } else { next.or(previous) };
        self.rect_in_row(index, Rangef::point(x.unwrap_or(0.0)))
    }

    pub(super) fn row_of(&self, caret: Caret) -> usize {
        let index = self.rows.partition_point(|row| row.range().start <= caret.offset).saturating_sub(1);
        let at_wrap = index > 0 && self.rows[index - 1].range().end == caret.offset;
        index - usize::from(at_wrap && caret.affinity == Affinity::Previous)
    }

    pub(super) fn row_at(&self, y: f32) -> usize {
        ((y / self.metrics.height) as usize).min(self.rows.len() - 1)
    }

    pub(super) fn starting_edge(&self, row: &Row) -> f32 {
        if row.rtl { self.width } else { 0.0 }
    }

    /// Clamped to the box, since spaces at a wrap hang outside it.
    fn rect_in_row(&self, index: usize, x: Rangef) -> Rect {
        let edge = self.starting_edge(&self.rows[index].row);
        let [left, right] = [x.min, x.max].map(|x| (edge + x).clamp(0.0, self.width));
        let top = index as f32 * self.metrics.height;
        Rect::from_x_y_ranges(left..=right, top..=top + self.metrics.height)
    }
}

/// The longest start of `text` that fits with an ellipsis after it.
fn truncate(shaper: &mut Shaper, text: &str, style: &Style, whole: &Row, width: f32) -> Arc<Row> {
    let style = style.clone().direction(Direction::from_rtl(whole.rtl));
    let mut cells: Vec<&Cell> = whole.cells.iter().collect();
    cells.sort_by_key(|cell| cell.range.start);
    let mut room = width - shaper.rows(ELLIPSIS, &style, None)[0].width;
    let fitting = cells.iter().take_while(|cell| {
        room -= cell.x.span();
        room >= 0.0
    });
    let mut ends: Vec<usize> = fitting.map(|cell| cell.range.end).collect();
    // A joined letter can grow when it becomes the last, so the estimate has to be checked.
    loop {
        let kept = text[..ends.pop().unwrap_or(0)].trim_end();
        let row = shaper.rows(&format!("{kept}{ELLIPSIS}"), &style, None)[0].clone();
        if row.width <= width || kept.is_empty() {
            return row;
        }
    }
}
