//! Scrolls rows whose heights are known only once they are laid out. It keeps its place by row, not by points, so
//! that nothing out of view is measured and nothing jumps when a row above changes.

use egui::{Id, Rect, Sense, Ui, accesskit::Role, vec2};

use crate::gui::theme::palette;

const BAR_WIDTH: f32 = 10.0;
const SHORTEST_THUMB: f32 = 28.0;
/// How much of its neighbours shows beside a row that is brought into view.
const CONTEXT: f32 = 64.0;

#[derive(Default)]
pub struct Scroller {
    /// The first row in view, and how much of it is above the view.
    pub first: usize,
    hidden: f32,
}

impl Scroller {
    /// Follows the wheel and the bar. Returns whether the user scrolled.
    pub fn follow_user(&mut self, ui: &Ui, view: Rect, count: usize, height: &impl Fn(usize) -> f32) -> bool {
        self.settle(view, count, height);
        let (mut shown, mut room) = (0.0, view.height());
        for row in self.first..count {
            let (whole, hidden) = (height(row), if row == self.first { self.hidden } else { 0.0 });
            shown += (whole - hidden).min(room) / whole;
            room -= whole - hidden;
            if room <= 0.0 {
                break;
            }
        }
        let (place, last) = (self.first as f32 + self.hidden / height(self.first), count as f32 - shown);
        let dragged = (last > 0.01).then(|| bar_ui(ui, view, place / last, shown / count as f32)).flatten();
        if let Some(place) = dragged.map(|share| if share < 1.0 { share * last } else { count as f32 }) {
            self.first = (place as usize).min(count - 1);
            self.hidden = (place - self.first as f32) * height(self.first);
        }
        let wheel =
            if ui.rect_contains_pointer(view) { ui.input(|it| it.smooth_scroll_delta().y) } else { 0.0 };
        self.hidden -= wheel;
        self.settle(view, count, height);
        dragged.is_some() || wheel != 0.0
    }

    /// Scrolls as little as shows a row that is near, and puts one that is far in the upper part of the view.
    pub fn reveal(&mut self, row: usize, view: Rect, count: usize, height: &impl Fn(usize) -> f32) {
        let spare = (view.height() - height(row)).max(0.0);
        let (context, mut top) = (CONTEXT.min(spare / 2.0), -self.hidden);
        let is_near = row + 1 >= self.first
            && (self.first..row).all(|above| {
                top += height(above);
                top < view.height() + CONTEXT
            });
        let top = if is_near { top.clamp(context, spare - context) } else { spare / 3.0 };
        (self.first, self.hidden) = (row, -top);
        self.settle(view, count, height);
    }

    /// Where the first row in view starts.
    pub fn top(&self, view: Rect) -> f32 {
        view.top() - self.hidden.round()
    }

    /// Keeps the view within the rows, of which there is at least one.
    fn settle(&mut self, view: Rect, count: usize, height: &impl Fn(usize) -> f32) {
        self.first = self.first.min(count - 1);
        while self.first + 1 < count && self.hidden >= height(self.first) {
            self.hidden -= height(self.first);
            self.first += 1;
        }
        let mut empty = view.height() + self.hidden;
        if (self.first..count).all(|row| {
            empty -= height(row);
            empty > 0.0
        }) {
            self.hidden -= empty;
        }
        while self.hidden < 0.0 && self.first > 0 {
            self.first -= 1;
            self.hidden += height(self.first);
        }
        self.hidden = self.hidden.max(0.0);
    }
}

/// Takes how far the view is down and how much it shows, from 0 to 1. Returns where the user has dragged it.
fn bar_ui(ui: &Ui, view: Rect, place: f32, shown: f32) -> Option<f32> {
    let track = view.with_min_x(view.right() - BAR_WIDTH).shrink2(vec2(0.0, 2.0));
    let length = (shown * track.height()).max(SHORTEST_THUMB);
    let (travel, id) = ((track.height() - length).max(1.0), Id::unique("document scroll bar"));
    let top = track.top() + place.min(1.0) * travel;
    let response = ui.interact(track, id, Sense::DRAG);
    super::name(&response, Role::ScrollBar, "Scroll the segments");
    let color = if response.hovered() || response.dragged() { palette(ui).weak } else { palette(ui).faint };
    let thumb = Rect::from_x_y_ranges(track.x_range(), top..=top + length).shrink2(vec2(2.5, 0.0));
    ui.painter().rect_filled(thumb, 3, color);
    let pointer = response.interact_pointer_pos()?.y;
    if response.drag_started() {
        let grip = if thumb.y_range().contains(pointer) { pointer - top } else { length / 2.0 };
        ui.data_mut(|data| data.insert_temp(id, grip));
    }
    let grip: f32 = ui.data(|data| data.get_temp(id))?;
    Some(((pointer - grip - track.top()) / travel).clamp(0.0, 1.0))
}
