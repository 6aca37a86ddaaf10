//! A short list of words beside the caret, which leaves the keyboard with the editor.

use egui::{Id, Popup, Rect, RectAlign, Ui, vec2};

use super::{aligned_cell, caption, row_ui};
use crate::gui::look::{Look, plain};
use crate::gui::text::{Fit, Layout, row_height};
use crate::gui::theme::{palette, size};

pub struct Choices<'a> {
    /// What a screen reader calls each row.
    pub kind: &'a str,
    /// Each word, and a remark on it.
    pub rows: Vec<(&'a str, &'a str)>,
    pub chosen: Option<usize>,
    pub hint: &'a str,
}

#[derive(Default)]
pub struct ChoicesOutput {
    pub clicked: Option<usize>,
    pub has_pointer: bool,
}

impl Choices<'_> {
    pub fn show(&self, ui: &Ui, beside: Rect, look: &Look) -> ChoicesOutput {
        let (style, weak) = (look.style(size::WORD), plain(size::CAPTION).color(palette(ui).weak));
        let width = |text, style| Layout::new(ui, text, style, Fit::Truncate(240.0)).size().x;
        let words = self.rows.iter().map(|(word, _)| width(word, &style)).fold(60.0, f32::max);
        let remarks = self.rows.iter().map(|(_, remark)| width(remark, &weak)).fold(0.0, f32::max);
        let whole = (words + remarks + 36.0).max(width(self.hint, &weak) + 16.0);
        let align = if look.is_rtl { RectAlign::BOTTOM_END } else { RectAlign::BOTTOM_START };
        let popup = Popup::new(Id::unique(self.kind), ui.ctx().clone(), beside, ui.layer_id());
        let shown = popup.align(align).gap(2.0).show(|ui| {
            ui.set_width(whole);
            ui.spacing_mut().item_spacing.y = 0.0;
            let (height, mut clicked) = (row_height(ui, &style) + 2.0, None);
            for (index, (word, remark)) in self.rows.iter().enumerate() {
                let row = row_ui(ui, height, &format!("{} {word}", self.kind), self.chosen == Some(index));
                let inside = row.rect.shrink2(vec2(6.0, 0.0));
                aligned_cell(ui, inside, word, &style, look.is_rtl);
                let beside_word = inside.shrink2(vec2((inside.width() - remarks - 1.0) / 2.0, 0.0));
                let shift = (inside.width() - beside_word.width()) / if look.is_rtl { -2.0 } else { 2.0 };
                aligned_cell(ui, beside_word.translate(vec2(shift, 0.0)), remark, &weak, !look.is_rtl);
                clicked = row.clicked().then_some(index).or(clicked);
            }
            ui.add_space(4.0);
            ui.vertical_centered(|ui| ui.add(egui::Label::new(caption(self.hint)).extend()));
            clicked
        });
        shown.map_or_else(ChoicesOutput::default, |shown| ChoicesOutput {
            clicked: shown.inner,
            has_pointer: ui.pointer_hover_pos().is_some_and(|pointer| shown.response.rect.contains(pointer)),
        })
    }
}
