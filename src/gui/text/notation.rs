//! A line of a rule or morphology, set so that its pieces run left to right whatever script each is in.

use std::ops::Range;

use super::isolate;
use super::shaper::Row;
use crate::grammar::outline::pieces;

const MARK_BYTES: usize = 3;

/// The line as it is shaped, with marks around each piece that could reorder its neighbours.
pub(super) struct Isolated {
    pub text: String,
    /// Where each mark is in `text`.
    marks: Vec<usize>,
}

impl Isolated {
    pub fn new(line: &str) -> Self {
        let (mut text, mut marks, mut done) = (String::new(), Vec::new(), 0);
        for (bytes, _) in pieces(line).into_iter().filter(|(bytes, _)| !line[bytes.clone()].is_ascii()) {
            text += &line[done..bytes.start];
            marks.extend([text.len(), text.len() + MARK_BYTES + bytes.len()]);
            done = bytes.end;
            text += &isolate(&line[bytes]);
        }
        Self { text: text + &line[done..], marks }
    }

    /// Makes a row's offsets those of the line as it was typed.
    pub fn restore(&self, row: &mut Row) {
        let typed = |byte: usize| byte - MARK_BYTES * self.marks.partition_point(|&mark| mark < byte);
        let range = |bytes: &Range<usize>| typed(bytes.start)..typed(bytes.end);
        row.range = range(&row.range);
        row.cells.iter_mut().for_each(|cell| cell.range = range(&cell.range));
        row.cells.retain(|cell| !cell.range.is_empty());
        row.runs
            .iter_mut()
            .flat_map(|run| &mut run.glyphs)
            .for_each(|glyph| glyph.offset = typed(glyph.offset));
    }
}

#[cfg(test)]
mod tests {
    use super::super::shaper::Shaper;
    use super::super::{Direction, Style};

    #[test]
    fn arabic_pieces_run_left_to_right_and_each_keeps_its_own_direction() {
        let line = "  و + ال -> وال";
        let rows = Shaper::default().rows(line, &Style::new(14.0).direction(Direction::Notation), None);
        let seen: String = rows[0].cells.iter().map(|cell| &line[cell.range.clone()]).collect();
        assert_eq!(seen, "  و + لا -> لاو");
    }
}
