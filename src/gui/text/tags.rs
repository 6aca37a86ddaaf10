//! Inline tags, which are typed as `<1>` but shown and edited as one thing.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::{Layout, Mark};
use crate::text::{TagKind, TaggedText};

/// A range that is widened to hold all of any tag that it cuts.
pub(super) fn with_whole_tags(typed: &str, range: Range<usize>) -> Range<usize> {
    let around = |byte: usize| {
        let mut tags = TaggedText::typed_tags(typed).map(|(span, _)| span.range());
        tags.find(|tag| tag.start < byte && byte < tag.end).unwrap_or(byte..byte)
    };
    around(range.start).start..around(range.end).end
}

impl Layout {
    /// Paints a typed form, with each tag as a label that points at the words it encloses. The letters of a tag
    /// would mislead in a right-to-left row, where `</1>` comes out as `<1/>`.
    pub fn paint_tagged(&self, painter: &Painter, origin: Pos2, typed: &str, marks: &[Mark], color: Color32) {
        let tags: Vec<_> = TaggedText::typed_tags(typed).collect();
        let hidden = tags.iter().map(|(span, _)| Mark::new(span.range()).color(Color32::TRANSPARENT));
        self.paint(painter, origin, &marks.iter().cloned().chain(hidden).collect::<Vec<_>>());
        for (span, tag) in tags {
            let widest = self.rects(span.range()).into_iter().max_by(|a, b| a.width().total_cmp(&b.width()));
            let Some(room) = widest.map(|rect| rect.translate(origin.to_vec2())) else { continue };
            let middle = pos2(room.center().x, room.top() + self.baseline() - 0.32 * self.font_size);
            let rect = Rect::from_center_size(middle, vec2(room.width() - 4.0, self.font_size));
            let points_right = (tag.kind == TagKind::Open) != self.rows[0].row.rtl;
            let tip = if tag.kind == TagKind::Alone { 0.0 } else { 0.35 * rect.height() };
            let (left, right) = if points_right { (0.0, tip) } else { (tip, 0.0) };
            let body = Rect::from_x_y_ranges(rect.left() + left..=rect.right() - right, rect.y_range());
            let mut outline = vec![body.left_top(), body.right_top()];
            outline.extend((right > 0.0).then(|| rect.right_center()));
            outline.extend([body.right_bottom(), body.left_bottom()]);
            outline.extend((left > 0.0).then(|| rect.left_center()));
            let edge = Stroke::new(1.0, color.gamma_multiply(0.55));
            painter.add(Shape::convex_polygon(outline, color.gamma_multiply(0.14), edge));
            let font = FontId::proportional(0.68 * self.font_size);
            painter.text(body.center().lerp(middle, 0.5), Align2::CENTER_CENTER, tag.number, font, color);
        }
    }
}
