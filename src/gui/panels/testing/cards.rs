//! A list of sources, each with two wordings and the words that tell them apart.

use egui::{Color32, Frame, Margin, ScrollArea, Ui, vec2};

use crate::eval::impact::differing_words;
use crate::gui::look::{Look, plain};
use crate::gui::text::{Label, Mark, row_height};
use crate::gui::theme::{PADDING, palette, size};
use crate::gui::widgets::cell;

/// What a card counts as until it has been in view.
const USUAL_HEIGHT: f32 = 120.0;
const GUTTER: f32 = 50.0;

/// Calls `card` for each card in view. A list of another `name` starts at its top.
pub fn cards_ui(ui: &mut Ui, name: (&str, usize), count: usize, mut card: impl FnMut(&mut Ui, usize)) {
    let id = ui.scope_id().with(name.0);
    let mut heights: Vec<f32> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    heights.resize(count, USUAL_HEIGHT);
    let frame = Frame::new().inner_margin(Margin::symmetric(PADDING, 7));
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    area.show_viewport(ui, |ui, view| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut top, mut passed) = (0.0, 0.0);
        for (index, height) in heights.iter_mut().enumerate() {
            if top + *height >= view.top() && top <= view.bottom() {
                ui.add_space(std::mem::take(&mut passed));
                let contents = |ui: &mut Ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 1.0;
                    card(ui, index);
                };
                let rect = ui.push_id(index, |ui| frame.show(ui, contents)).response.rect;
                ui.painter().hline(rect.x_range(), rect.top() + 0.5, (1.0, palette(ui).line));
                *height = rect.height();
            } else {
                passed += *height;
            }
            top += *height;
        }
        ui.add_space(passed);
    });
    ui.data_mut(|data| data.insert_temp(id, heights));
}

/// A wrapped text after its caption.
pub fn line_ui(ui: &mut Ui, caption: &str, text: &str, look: &Look, marks: &[Mark]) {
    let style = look.style_for(text, size::LISTED);
    ui.horizontal_top(|ui| {
        let (_, gutter) = ui.allocate_space(vec2(GUTTER, row_height(ui, &style)));
        cell(ui, gutter, caption, &plain(size::CAPTION).color(palette(ui).weak));
        ui.add(Label::new(text, &style).wrap().fill_width().marks(marks));
    });
}

/// Two lines, each as its caption, its text and the colour of the words that the other lacks.
pub fn diff_ui(ui: &mut Ui, lines: [(&str, &str, Color32); 2], look: &Look) {
    for ((caption, text, color), spans) in lines.into_iter().zip(differing_words(lines.map(|line| line.1))) {
        let wash = palette(ui).wash(color);
        let marked = spans.iter().map(|span| Mark::new(span.range()).color(color).background(wash));
        let marks: Vec<_> = marked.map(|mark| mark.underline((1.0, color))).collect();
        line_ui(ui, caption, text, look, &marks);
    }
}
