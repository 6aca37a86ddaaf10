//! Boxes set in rows, as words are set in lines.

use egui::{Rect, Ui, Vec2, pos2, vec2};

pub struct Flow {
    /// All the space that the rows take. It is wider than the panel if one box is.
    pub area: Rect,
    /// Where each box is when rows run left to right. It has the height of its row.
    pub places: Vec<Rect>,
}

impl Flow {
    pub fn allocate(ui: &mut Ui, sizes: impl IntoIterator<Item = Vec2>, gap: Vec2) -> Self {
        let (width, mut places) = (ui.available_width(), Vec::<Rect>::new());
        let (mut next, mut row_start, mut extent) = (pos2(0.0, 0.0), 0, vec2(width, 0.0));
        for size in sizes {
            if next.x > 0.0 && next.x + size.x > width {
                (next, row_start) = (pos2(0.0, extent.y + gap.y), places.len());
            }
            places.push(Rect::from_min_size(next, size));
            extent = extent.max(next.to_vec2() + size);
            places[row_start..].iter_mut().for_each(|place| place.max.y = extent.y);
            next.x += size.x + gap.x;
        }
        let (_, area) = ui.allocate_space(extent);
        Self { area, places: places.into_iter().map(|place| place.translate(area.min.to_vec2())).collect() }
    }

    /// Each box's place in rows of the given direction.
    pub fn directed(&self, is_rtl: bool) -> impl Iterator<Item = Rect> {
        self.places.iter().map(move |&place| mirrored(place, self.area, is_rtl))
    }
}

/// Where a left-to-right place within `area` lies if the direction is right to left.
pub fn mirrored(place: Rect, area: Rect, is_rtl: bool) -> Rect {
    let shift = (area.right() - place.right()) - (place.left() - area.left());
    if is_rtl { place.translate(vec2(shift, 0.0)) } else { place }
}
