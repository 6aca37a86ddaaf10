//! Bars, a histogram and a line, each with its figures in its label.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, accesskit::Role, pos2, remap, vec2};

use crate::eval::impact::BANDS;
use crate::gui::look::{grouped, plain};
use crate::gui::text::tooltip;
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{name, paint_bar};

/// The room for a row of figures above or below a plot, and for a column of them beside it.
const FIGURES: egui::Vec2 = vec2(34.0, 16.0);

fn figure(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString) {
    ui.painter().text(at, anchor, text, FontId::proportional(size::CAPTION), palette(ui).weak);
}

/// One row: a name, a bar for the part of the whole, and the figures.
pub fn share_ui(ui: &mut Ui, title: &str, part: usize, whole: usize, color: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let share = part as f32 / whole.max(1) as f32;
    let percent = format!("{:.1}%", 100.0 * share);
    name(&response, Role::Label, &format!("{title}: {}, {percent}", grouped(part)));
    let font = FontId::proportional(size::CAPTION);
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, title, font, palette(ui).text);
    paint_bar(ui, rect.with_min_x(rect.left() + 108.0).with_max_x(rect.right() - 86.0), share, color);
    figure(ui, rect.right_center() - vec2(44.0, 0.0), Align2::RIGHT_CENTER, grouped(part));
    figure(ui, rect.right_center(), Align2::RIGHT_CENTER, percent);
}

/// How many cases score in each band from 0 to 100.
pub fn bands_ui(ui: &mut Ui, title: &str, bands: &[usize; BANDS]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 88.0), Sense::hover());
    name(&response, Role::Image, &format!("{title} by score, in bands of {}: {bands:?}", 100 / BANDS));
    let (plot, palette) = (rect.shrink2(vec2(10.0, FIGURES.y)), palette(ui));
    let (width, most) = (plot.width() / BANDS as f32, bands.iter().copied().max().unwrap_or(0).max(1));
    for (band, &count) in bands.iter().enumerate().filter(|(_, count)| **count > 0) {
        let (left, height) = (plot.left() + width * band as f32, plot.height() * count as f32 / most as f32);
        let bar = Rect::from_x_y_ranges(
            left + 1.5..=left + width - 1.5,
            plot.bottom() - height.max(2.0)..=plot.bottom(),
        );
        ui.painter().rect_filled(bar, 2, palette.accent);
        figure(ui, bar.center_top(), Align2::CENTER_BOTTOM, grouped(count));
    }
    ui.painter().hline(plot.x_range(), plot.bottom(), (1.0, palette.faint));
    for edge in (0..=BANDS).step_by(2) {
        let at = pos2(plot.left() + width * edge as f32, plot.bottom() + 2.0);
        figure(ui, at, Align2::CENTER_TOP, edge * 100 / BANDS);
    }
}

/// A score from edit to edit. There are at least two, each with a name.
pub fn history_ui(ui: &mut Ui, title: &str, scores: &[f64], names: &[String]) {
    ui.add_space(6.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 92.0), Sense::hover());
    name(&response, Role::Image, &format!("{title} edit by edit: {scores:.1?}"));
    let plot = Rect::from_min_max(rect.min + vec2(FIGURES.x, 10.0), rect.max - vec2(10.0, FIGURES.y + 6.0));
    let high = scores.iter().copied().fold(1.0, f64::max).ceil() as f32;
    let low = (scores.iter().copied().fold(100.0, f64::min).floor() as f32).min(high - 1.0);
    let (palette, last) = (palette(ui), (scores.len() - 1) as f32);
    let height_of = |score: f32| remap(score, low..=high, plot.bottom()..=plot.top());
    for score in [low, high] {
        ui.painter().hline(plot.x_range(), height_of(score), (1.0, palette.line));
        figure(ui, pos2(plot.left() - 8.0, height_of(score)), Align2::RIGHT_CENTER, score);
    }
    figure(ui, pos2(plot.left(), rect.bottom()), Align2::LEFT_BOTTOM, "before the edits");
    figure(ui, pos2(plot.right(), rect.bottom()), Align2::RIGHT_BOTTOM, "now");
    let place = |(index, &score): (usize, &f64)| {
        pos2(plot.left() + plot.width() * index as f32 / last, height_of(score as f32))
    };
    let points: Vec<_> = scores.iter().enumerate().map(place).collect();
    ui.painter().line(points.clone(), Stroke::new(1.5, palette.accent));
    let nearest = |pointer: Pos2| ((pointer.x - plot.left()) / plot.width() * last).round().clamp(0.0, last);
    let pointed_at = response.hover_pos().map(|pointer| nearest(pointer) as usize);
    for (index, point) in points.into_iter().enumerate() {
        ui.painter().circle_filled(point, if pointed_at == Some(index) { 4.5 } else { 2.5 }, palette.accent);
    }
    if let Some(index) = pointed_at {
        tooltip(response, &format!("{}: {:.1}", names[index], scores[index]), &plain(size::BODY));
    }
}
