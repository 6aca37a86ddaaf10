//! Dividing space along lines that the user can drag.

use egui::{CursorIcon, Panel, Rangef, Rect, Sense, Ui, UiBuilder};

use crate::gui::theme::{HEADER_HEIGHT, palette};

/// Gives the upper part `height` until the user drags the line, and then a steady share of the panel.
/// Either part folds down to its header. A double click on the line undoes the dragging.
pub fn split_ui(ui: &mut Ui, name: &str, height: f32) -> [Ui; 2] {
    let (whole, id) = (ui.available_rect_before_wrap(), ui.scope_id().with(name));
    ui.advance_cursor_after_rect(whole);
    let share: Option<f32> = ui.data(|data| data.get_temp(id));
    let height = share.map_or(height, |share| share * whole.height());
    let y = (whole.top() + height.min(whole.height() - HEADER_HEIGHT).max(HEADER_HEIGHT)).round();

    let handle = Rect::from_x_y_ranges(whole.x_range(), y - 2.0..=y + 5.0);
    let response = ui
        .interact(handle, id, Sense::CLICK | Sense::DRAG)
        .on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
    if response.double_clicked() {
        ui.data_mut(|data| data.remove::<f32>(id));
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        ui.data_mut(|data| data.insert_temp(id, (pointer.y - whole.top()) / whole.height()));
    }
    let color = if response.hovered() || response.dragged() { palette(ui).accent } else { palette(ui).line };
    ui.painter().hline(whole.x_range(), y + 0.5, (1.0, color));

    [("upper", whole.with_max_y(y)), ("lower", whole.with_min_y(y + 1.0))].map(|(part, rect)| {
        let mut part = ui.new_child(UiBuilder::new().id_salt((name, part)).max_rect(rect));
        part.shrink_clip_rect(rect);
        part
    })
}

/// Shows a side panel that keeps its share of the width as the window is resized, and folds when dragged shut.
pub fn side_panel_ui(
    ui: &mut Ui,
    panel: Panel,
    size: SideSize,
    is_shown: &mut bool,
    contents: impl FnOnce(&mut Ui),
) {
    let (whole, id) = (ui.available_width(), ui.scope_id().with(size.name));
    let (last_whole, share) = ui.data(|data| data.get_temp(id)).unwrap_or((0.0, size.share));
    let range = Rangef::new(size.least, size.least.max(0.5 * whole));
    let is_resized = whole != last_whole;
    let panel = panel.resizable(true).size_range(if is_resized {
        Rangef::point(range.clamp(share * whole))
    } else {
        range
    });
    let shown = panel.show_collapsible(ui, is_shown, |ui| {
        ui.set_min_width(ui.available_width());
        contents(ui);
    });
    let is_dragged = !is_resized && *is_shown && ui.dragged_id().is_some();
    let share = shown.filter(|_| is_dragged).map_or(share, |shown| shown.response.rect.width() / whole);
    ui.data_mut(|data| data.insert_temp(id, (if *is_shown { whole } else { 0.0 }, share)));
}

pub struct SideSize {
    pub name: &'static str,
    /// Of the width that is left for it and what lies beside it.
    pub share: f32,
    pub least: f32,
}
