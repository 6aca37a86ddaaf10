//! The columns of the panel's two lists.

use egui::{Rect, Sense, Shape, Stroke, Ui, accesskit::Role, pos2, vec2};

use crate::gui::look::{Looks, plain};
use crate::gui::text::{Fit, Layout, row_height};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, cell, name};

/// Source, target, part of speech, a remark and a figure.
pub fn columns(row: Rect) -> [Rect; 5] {
    let at = |share| egui::lerp(row.x_range(), share);
    let shares = [(0.0, 0.2), (0.21, 0.46), (0.5, 0.62), (0.63, 0.83), (0.83, 1.0)];
    shares.map(|(from, to)| Rect::from_x_y_ranges(at(from)..=at(to), row.y_range()))
}

pub fn height(ui: &Ui, looks: &Looks) -> f32 {
    let [source, target] =
        [&looks.source, &looks.target].map(|look| row_height(ui, &look.style(size::LISTED)));
    (source.max(target) + 2.0).round()
}

/// Returns each column's place, and whether its title stands at the right.
pub fn header_ui(ui: &mut Ui, looks: &Looks, last_titles: [&str; 2]) -> [(Rect, bool); 5] {
    let (_, header) = ui.allocate_space(vec2(ui.available_width(), 16.0));
    let places = columns(header.shrink2(vec2(10.0, 0.0)));
    let titles = [&*looks.source.name, &looks.target.name, "Tag", last_titles[0], last_titles[1]];
    let at_right = [looks.source.is_rtl, looks.target.is_rtl, false, false, true];
    let style = plain(size::CAPTION - 1.0).color(palette(ui).weak);
    (0..5).for_each(|index| aligned_cell(ui, places[index], titles[index], &style, at_right[index]));
    ui.painter().hline(header.x_range(), header.bottom() + 1.5, (1.0, palette(ui).line));
    std::array::from_fn(|index| (places[index], at_right[index]))
}

/// Makes a column's title a button. `is_reversed` is `None` unless the list is sorted by it.
pub fn sorter_ui(ui: &Ui, (place, at_right): (Rect, bool), title: &str, is_reversed: Option<bool>) -> bool {
    let response = ui.interact(place, ui.scope_id().with(("sort", place.left().to_bits())), Sense::click());
    name(&response, Role::Button, &format!("Sort by {title}"));
    if is_reversed.is_some() || response.hovered() || response.has_focus() {
        ui.painter().hline(place.x_range(), place.bottom() + 1.0, (2.0, palette(ui).accent));
    }
    if let Some(is_reversed) = is_reversed {
        let reach =
            Layout::new(ui, title, &plain(size::CAPTION - 1.0), Fit::Truncate(place.width())).size().x + 6.0;
        let middle =
            pos2(if at_right { place.right() - reach } else { place.left() + reach }, place.center().y);
        let rise = if is_reversed { -2.0 } else { 2.0 };
        let corners = [vec2(-3.0, rise), vec2(0.0, -rise), vec2(3.0, rise)].map(|corner| middle + corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), palette(ui).accent, Stroke::NONE));
    }
    response.clicked()
}

/// Paints all but the last column, and returns its place.
pub fn paint_row(ui: &Ui, row: Rect, looks: &Looks, [source, target, pos, remark]: [&str; 4]) -> Rect {
    let (palette, places) = (palette(ui), columns(row.shrink2(vec2(6.0, 0.0))));
    cell(ui, places[0], source, &looks.source.style(size::LISTED));
    cell(ui, places[1], target, &looks.target.style(size::LISTED));
    cell(ui, places[2], pos, &plain(size::CAPTION - 1.0).color(palette.part_of_speech(pos)));
    cell(ui, places[3], remark, &plain(size::CAPTION).color(palette.weak));
    places[4]
}
