//! Lists of any length, of which only the rows in view are drawn.

use egui::{Rect, Response, ScrollArea, Sense, StrokeKind, Ui, accesskit::Role, pos2, vec2};

use crate::gui::text::{Fit, Layout, Style};
use crate::gui::theme::{RADIUS, palette};

/// Calls `row` for each row in view. `reveal` scrolls to a row.
pub fn rows_ui(
    ui: &mut Ui,
    name: &str,
    height: f32,
    count: usize,
    reveal: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area =
            ScrollArea::vertical().id_salt(name).auto_shrink(false).animated(false).min_scrolled_height(0.0);
        area.show_rows(ui, height, count, |ui, rows| {
            if let Some(index) = reveal {
                let top = ui.cursor().top() + (index as f32 - rows.start as f32) * height;
                ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height), None);
            }
            rows.for_each(|index| row(ui, index));
        });
    });
}

/// The background of a row that can be chosen. Its response covers the row, less a margin at each side.
pub fn row_ui(ui: &mut Ui, height: f32, label: &str, is_chosen: bool) -> Response {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let rect = rect.shrink2(vec2(4.0, 0.0));
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(Role::Button, true, is_chosen, label));
    if is_chosen || response.hovered() {
        let fill = if is_chosen { palette(ui).selected } else { palette(ui).control };
        ui.painter().rect_filled(rect, RADIUS, fill);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
    }
    response
}

/// Paints one row of text in a box, at the side where its direction starts.
pub fn cell(ui: &Ui, rect: Rect, text: &str, style: &Style) {
    let layout = Layout::new(ui, text, style, Fit::Truncate(rect.width())).widened(rect.width());
    layout.paint(ui.painter(), pos2(rect.left(), rect.center().y - layout.size().y / 2.0), &[]);
}

/// Paints one row of text at the left or right of a box, whatever its direction.
pub fn aligned_cell(ui: &Ui, rect: Rect, text: &str, style: &Style, at_right: bool) {
    let layout = Layout::new(ui, text, style, Fit::Truncate(rect.width()));
    let side = if at_right { egui::Align2::RIGHT_CENTER } else { egui::Align2::LEFT_CENTER };
    layout.paint(ui.painter(), side.align_size_within_rect(layout.size(), rect).min, &[]);
}
