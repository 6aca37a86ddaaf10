//! Lines of text centred over each other, measured before they are placed.

use egui::{Color32, Rect, Response, Sense, StrokeKind, Ui, Vec2, accesskit::Role, pos2, vec2};

use crate::gui::look::plain;
use crate::gui::text::{Fit, Layout, Mark, Style};
use crate::gui::theme::{RADIUS, palette, size};

const CHIP_PADDING: Vec2 = vec2(5.0, 0.5);

struct Line {
    layout: Layout,
    marks: Vec<Mark>,
    chip: Option<Color32>,
    size: Vec2,
}

#[derive(Default)]
pub struct Column {
    lines: Vec<Line>,
}

impl Column {
    /// Adds a line that is cut at `width`.
    pub fn text(&mut self, ui: &Ui, text: &str, style: &Style, width: f32) {
        self.marked(ui, text, style, width, Vec::new());
    }

    pub fn marked(&mut self, ui: &Ui, text: &str, style: &Style, width: f32, marks: Vec<Mark>) {
        let layout = Layout::new(ui, text, style, Fit::Truncate(width));
        self.lines.push(Line { size: layout.size(), layout, marks, chip: None });
    }

    pub fn chip(&mut self, ui: &Ui, text: &str, color: Color32) {
        let layout = Layout::new(ui, text, &plain(size::CAPTION - 0.5).color(color), Fit::Truncate(140.0));
        let size = layout.size() + 2.0 * CHIP_PADDING + vec2(0.0, 2.0);
        self.lines.push(Line { size, layout, marks: Vec::new(), chip: Some(palette(ui).wash(color)) });
    }

    pub fn size(&self) -> Vec2 {
        self.lines.iter().fold(Vec2::ZERO, |size, line| vec2(size.x.max(line.size.x), size.y + line.size.y))
    }

    /// Paints from the top of `rect`.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let mut top = rect.top();
        for line in &self.lines {
            let place = Rect::from_min_size(pos2(rect.center().x - line.size.x / 2.0, top), line.size);
            if let Some(fill) = line.chip {
                ui.painter().rect_filled(place.shrink2(vec2(0.0, 1.0)), RADIUS - 1, fill);
            }
            line.layout.paint(ui.painter(), place.center() - line.layout.size() / 2.0, &line.marks);
            top += line.size.y;
        }
    }

    /// Paints it as something to point at and click, which `label` names.
    pub fn button_ui(
        &self,
        ui: &Ui,
        rect: Rect,
        id: egui::Id,
        label: &str,
        fill: Option<Color32>,
    ) -> Response {
        let response = ui.interact(rect, id, Sense::click());
        super::name(&response, Role::Button, label);
        if ui.is_rect_visible(rect) {
            ui.painter().rect_filled(rect, RADIUS, fill.unwrap_or_default());
            if response.has_focus() {
                ui.painter().rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
            }
            self.paint(ui, rect);
        }
        response
    }
}
