//! The small parts that panels are made of.

mod choices;
mod column;
mod field;
mod flow;
mod rows;
mod scroller;
mod split;

pub use choices::Choices;
pub use column::Column;
pub use field::Field;
pub use flow::{Flow, mirrored};
pub use rows::{aligned_cell, cell, row_ui, rows_ui};
pub use scroller::Scroller;
pub use split::{SideSize, side_panel_ui, split_ui};

use egui::{
    Align, Button, Color32, Frame, Margin, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, vec2,
};

use super::look::plain;
use super::text::{self, Label};
use super::theme::{self, HEADER_HEIGHT, PADDING, RADIUS, palette, size};

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).family(text::bold_ui_family())
}

pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).size(size::CAPTION).weak()
}

/// A strip of fixed height across a panel, filled from the left.
pub fn strip_ui<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let inside = rect.shrink2(vec2(PADDING.into(), 0.0));
    let mut strip =
        ui.new_child(UiBuilder::new().max_rect(inside).layout(egui::Layout::left_to_right(Align::Center)));
    strip.shrink_clip_rect(rect);
    contents(&mut strip)
}

/// Fills the rest of a strip from the right.
pub fn trailing_ui<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut rest = ui.clip_rect();
    rest.min.x = ui.cursor().left() - 2.0;
    let with_clip = |ui: &mut Ui| {
        ui.shrink_clip_rect(rest);
        contents(ui)
    };
    ui.with_layout(egui::Layout::right_to_left(Align::Center), with_clip).inner
}

/// A panel's title, a remark after it, and tools at the right.
pub fn header_ui<R>(ui: &mut Ui, title: &str, remark: &str, tools: impl FnOnce(&mut Ui) -> R) -> R {
    let result = strip_ui(ui, HEADER_HEIGHT, |ui| {
        ui.label(strong(title));
        if !remark.is_empty() {
            weak_ui(ui, remark);
        }
        trailing_ui(ui, tools)
    });
    ui.add_space(-ui.spacing().item_spacing.y);
    result
}

/// The title of a part of a panel.
pub fn subheading_ui(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(strong(title).size(size::CAPTION).weak());
}

/// One row of small grey text in any script.
pub fn weak_ui(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(text, &plain(size::CAPTION).color(palette(ui).weak)))
}

/// Wrapped text in any script.
pub fn prose_ui(ui: &mut Ui, text: &str, color: Color32) -> Response {
    ui.add(Label::new(text, &plain(size::BODY).color(color)).wrap())
}

/// What a panel says when it has nothing to show.
pub fn empty_ui(ui: &mut Ui, message: &str) {
    ui.add_space((ui.available_height() * 0.3).min(48.0));
    theme::padded().show(ui, |ui| ui.vertical_centered(|ui| ui.weak(message)));
}

/// A message in a tinted box.
pub fn callout_ui<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(palette(ui).wash(color))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(8, 5));
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.show(ui, filled).inner
}

pub fn chip_ui(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let mut column = Column::default();
    column.chip(ui, text, color);
    let (rect, response) = ui.allocate_exact_size(column.size(), Sense::hover());
    column.paint(ui, rect);
    name(&response, egui::accesskit::Role::Label, text);
    response
}

/// The one button that finishes a form.
pub fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let palette = palette(ui);
    Button::new(strong(text).color(palette.on_accent)).fill(palette.accent).stroke(Stroke::NONE)
}

/// A small button, for a panel's header.
pub fn tool(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).size(size::CAPTION)).small().min_size(vec2(0.0, 20.0))
}

/// One of several tabs.
pub fn tab_ui(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let palette = palette(ui);
    let text = strong(title).color(if is_open { palette.text } else { palette.weak });
    let response = ui.add(Button::new(text).frame(false).min_size(vec2(0.0, 26.0)));
    if is_open || response.hovered() || response.has_focus() {
        let color = if is_open { palette.accent } else { palette.faint };
        ui.painter().hline(response.rect.x_range(), response.rect.bottom(), Stroke::new(2.0, color));
    }
    ui.add_space(8.0);
    response
}

/// A bar that is filled to `share`, from 0 to 1.
pub fn paint_bar(ui: &Ui, track: Rect, share: f32, color: Color32) {
    let track = Rect::from_center_size(track.center(), vec2(track.width(), 4.0));
    ui.painter().rect_filled(track, 2, palette(ui).control);
    let filled = Rect::from_min_size(track.min, vec2(track.width() * share.clamp(0.0, 1.0), track.height()));
    ui.painter().rect_filled(filled, 2, color);
}

/// Names a painted widget to screen readers.
pub fn name(response: &Response, role: egui::accesskit::Role, label: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(role, true, label));
}

/// A drop-down list in any script, at least `width` wide. Returns the index of an option that was clicked.
pub fn choice_ui<'o>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    width: f32,
    options: impl Iterator<Item = &'o str>,
) -> Option<usize> {
    let style = plain(size::BODY);
    let measure = |ui: &Ui, text| text::Layout::new(ui, text, &style, text::Fit::Extend).size().x;
    let width = if width > 0.0 { width } else { measure(ui, shown) + 38.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
    response.widget_info(|| egui::WidgetInfo {
        current_text_value: Some(shown.into()),
        ..egui::WidgetInfo::labeled(egui::accesskit::Role::ComboBox, true, label)
    });
    let visuals = ui.style().interact(&response);
    ui.painter().rect(rect, RADIUS, visuals.weak_bg_fill, visuals.bg_stroke, egui::StrokeKind::Inside);
    cell(ui, Rect::from_x_y_ranges(rect.left() + 9.0..=rect.right() - 22.0, rect.y_range()), shown, &style);
    let chevron = [vec2(-3.5, -1.5), vec2(0.0, 2.0), vec2(3.5, -1.5)]
        .map(|offset| rect.right_center() - vec2(13.0, 0.0) + offset);
    ui.painter().line(chevron.into(), Stroke::new(1.3, palette(ui).weak));
    let mut chosen = None;
    egui::Popup::menu(&response).show(|ui| {
        let options: Vec<_> = options.collect();
        ui.set_width(options.iter().map(|option| measure(ui, option) + 28.0).fold(width - 12.0, f32::max));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for (index, option) in options.into_iter().enumerate() {
                let row = row_ui(ui, 24.0, option, option == shown);
                cell(ui, row.rect.shrink2(vec2(6.0, 0.0)), option, &style);
                chosen = row.clicked().then_some(index).or(chosen);
            }
        });
        // A click closes it, but a key or a screen reader would not.
        if chosen.is_some() {
            ui.close();
        }
    });
    chosen
}
