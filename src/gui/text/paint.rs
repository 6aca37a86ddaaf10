//! Paints a layout.

use egui::{Color32, Mesh, Painter, Pos2, Rect, emath::GuiRounding, pos2};

use super::{
    Layout, Mark,
    atlas::{Atlas, Look},
    shared,
};

const HIGHLIGHT_ROUNDING: f32 = 2.0;

impl Layout {
    /// Paints the text with its top left corner at `origin`. Rows out of sight cost nothing.
    pub fn paint(&self, painter: &Painter, origin: Pos2, marks: &[Mark]) {
        let scale = painter.pixels_per_point();
        let origin = origin.round_to_pixels(scale);
        let boxes = |mark: &Mark| {
            self.rects(mark.range.clone()).into_iter().map(move |rect| rect.translate(origin.to_vec2()))
        };
        for mark in marks {
            if let Some(color) = mark.background {
                for rect in boxes(mark) {
                    painter.rect_filled(rect, HIGHLIGHT_ROUNDING, color);
                }
            }
        }
        let underline_depth = self.metrics.ascent + 0.6 * (self.metrics.height - self.metrics.ascent);
        for mark in marks {
            if let Some(stroke) = mark.underline {
                for rect in boxes(mark) {
                    painter.hline(rect.x_range(), rect.top() + underline_depth, stroke);
                }
            }
        }
        painter.extend(self.glyph_meshes(painter, origin, marks).into_iter().map(egui::Shape::mesh));
    }

    /// One mesh for each page of the atlas in use.
    fn glyph_meshes(&self, painter: &Painter, origin: Pos2, marks: &[Mark]) -> Vec<Mesh> {
        let mut meshes: Vec<Mesh> = Vec::new();
        // Strokes can reach well outside their own row and advance.
        let in_sight = painter.clip_rect().expand(2.0 * self.font_size);
        if !painter.is_visible() || !in_sight.intersects(Rect::from_min_size(origin, self.size())) {
            return meshes;
        }
        let scale = painter.pixels_per_point();
        let look = Look::new(self.font_size * scale, self.options);
        let atlas = shared::<Atlas>(painter.ctx());
        let mut atlas = atlas.lock();
        atlas.begin_pass(painter.ctx().cumulative_pass_nr());

        for index in self.row_at(in_sight.top() - origin.y)..=self.row_at(in_sight.bottom() - origin.y) {
            let placed = &self.rows[index];
            let baseline = origin.y + index as f32 * self.metrics.height + self.metrics.ascent;
            let start = pos2(origin.x + self.starting_edge(&placed.row), baseline).round_to_pixels(scale);
            for run in &placed.row.runs {
                for glyph in &run.glyphs {
                    let position = start + glyph.position;
                    if !in_sight.x_range().contains(position.x) {
                        continue;
                    }
                    let Some(sprite) =
                        atlas.sprite(painter.ctx(), &run.face, glyph.id, look, position * scale)
                    else {
                        continue;
                    };
                    let offset = placed.paragraph_start + glyph.offset;
                    let marked =
                        marks.iter().rev().find_map(|m| m.color.filter(|_| m.range.contains(&offset)));
                    let color = if sprite.colored { Color32::WHITE } else { marked.unwrap_or(self.color) };
                    let page = meshes.iter().position(|mesh| mesh.texture_id == sprite.texture);
                    let page = page.unwrap_or_else(|| {
                        meshes.push(Mesh::with_texture(sprite.texture));
                        meshes.len() - 1
                    });
                    meshes[page].add_rect_with_uv(sprite.pixels / scale, sprite.uv, color);
                }
            }
        }
        meshes
    }
}
