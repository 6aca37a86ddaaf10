//! The columns of the panel's two lists.

use egui::{Rect, Sense, Shape, Stroke, Ui, accesskit::Role, pos2, vec2};

use crate::gui::look::{Looks, plain};
use crate::gui::text::{Fit, Layout, row_height};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{aligned_cell, cell, name};

const GAP: f32 = 8.0;
const TAG_WIDTH: f32 = 36.0;
const FIGURE_WIDTH: f32 = 35.0;
/// A remark with less room than this is left out.
const LEAST_REMARK: f32 = 24.0;

/// Source, target, part of speech, a remark and a figure. The remark stands next to the target.
pub fn columns(row: Rect) -> [Rect; 5] {
    let tag = row.right() - FIGURE_WIDTH - TAG_WIDTH;
    let at = |share| egui::lerp(row.left()..=tag, share);
    let places = [
        row.left()..=at(0.34) - GAP,
        at(0.34)..=at(0.72) - GAP,
        tag..=tag + TAG_WIDTH,
        at(0.72)..=tag - GAP,
        tag + TAG_WIDTH..=row.right(),
    ];
    places.map(|place| Rect::from_x_y_ranges(place, row.y_range()))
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
    for (index, mut place) in places.into_iter().enumerate() {
        // The target's name may reach into the gap before it.
        place.min.x -= if index == 1 && at_right[1] { GAP - 2.0 } else { 0.0 };
        aligned_cell(ui, place, titles[index], &style, at_right[index]);
    }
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
    let (palette, mut places) = (palette(ui), columns(row.shrink2(vec2(6.0, 0.0))));
    // A long word pushes on what follows it, at the remark's cost.
    let end = places[3].right();
    for (this, next, text, look, spare) in
        [(0, 1, source, &looks.source, places[1].width()), (1, 3, target, &looks.target, 0.0)]
    {
        let needed = Layout::new(ui, text, &look.style(size::LISTED), Fit::Extend).size().x + 1.0;
        places[this].max.x = (places[this].left() + needed).min(end - spare).max(places[this].right());
        places[next].min.x = places[this].right() + GAP;
        places[next].max.x = places[next].right().max(places[next].left());
    }
    cell(ui, places[0], source, &looks.source.style(size::LISTED));
    cell(ui, places[1], target, &looks.target.style(size::LISTED));
    cell(ui, places[2], pos, &plain(size::CAPTION - 1.0).color(palette.part_of_speech(pos)));
    if places[3].width() >= LEAST_REMARK {
        cell(ui, places[3], remark, &plain(size::CAPTION).color(palette.weak));
    }
    places[4]
}
