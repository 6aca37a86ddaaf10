//! Scrolls and paints an editor.

use egui::{
    IMEPurpose, Id, Pos2, Rect, Response, ScrollArea, StrokeKind, Ui, UiBuilder, Vec2, output::IMEOutput,
    text_selection::visuals::paint_text_cursor, vec2,
};

use super::{Editor, State};
use crate::gui::text::{Direction, Fit, Layout, Mark, Style};

pub struct View<'a> {
    pub frame: Rect,
    /// The frame less its padding.
    pub window: Rect,
    pub layout: &'a Layout,
}

impl View<'_> {
    fn overflow(&self) -> Vec2 {
        (self.layout.size() - self.window.size()).max(Vec2::ZERO)
    }

    fn rtl(&self) -> bool {
        self.layout.rows[0].row.rtl
    }

    fn scroll(&self, state: &State) -> Vec2 {
        state.scroll.clamp(Vec2::ZERO, self.overflow())
    }

    pub fn origin(&self, state: &State) -> Pos2 {
        let scroll = self.scroll(state);
        self.window.min - vec2(if self.rtl() { self.overflow().x - scroll.x } else { scroll.x }, scroll.y)
    }

    pub fn caret_rect(&self, state: &State) -> Rect {
        self.layout.caret_rect(state.shown_caret()).translate(self.origin(state).to_vec2())
    }

    pub fn reveal_caret(&self, ui: &Ui, state: &mut State) {
        let caret = self.caret_rect(state);
        let beyond =
            (caret.max - self.window.max).max(Vec2::ZERO) + (caret.min - self.window.min).min(Vec2::ZERO);
        state.scroll = self.scroll(state) + vec2(if self.rtl() { -beyond.x } else { beyond.x }, beyond.y);
        if beyond.length() > 0.5 {
            // A drag held outside the frame keeps scrolling.
            ui.request_repaint();
        }
        let caret = self.caret_rect(state);
        if !ui.clip_rect().contains_rect(caret) {
            ui.scroll_to_rect(caret, None);
        }
    }

    /// Lays an empty scroll area over the text, for its bar and its handling of the wheel.
    pub fn scroll_bar(&self, ui: &mut Ui, id: Id, state: &mut State) {
        if self.overflow().y < 0.5 {
            return;
        }
        let rect = self.frame.shrink(1.0);
        let mut overlay = ui.new_child(UiBuilder::new().max_rect(rect));
        let area = ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(0.0);
        let shown = area
            .vertical_scroll_offset(self.scroll(state).y)
            .show(&mut overlay, |ui| ui.set_height(rect.height() + self.overflow().y));
        if shown.state.clamped_offset().y != self.scroll(state).y {
            state.scroll.y = shown.state.clamped_offset().y;
            ui.request_repaint();
        }
    }

    pub fn paint(&self, ui: &Ui, response: &Response, state: &State, editor: &Editor<'_>) {
        let focused = ui.memory(|memory| memory.has_focus(response.id));
        let (visuals, widget) = (ui.visuals(), ui.style().interact(response));
        let ring = if focused { visuals.selection.stroke } else { widget.bg_stroke };
        ui.painter().rect(
            self.frame,
            widget.corner_radius,
            visuals.text_edit_bg_color(),
            ring,
            StrokeKind::Inside,
        );

        let painter = ui.painter_at(self.frame.shrink(1.0));
        if state.buffer.text().is_empty() && state.composition.is_none() {
            // The hint is in the window's language, but sits where the text will.
            let style = editor.style.clone().direction(Direction::Auto).color(visuals.weak_text_color());
            let hint = Layout::new(
                ui,
                editor.hint,
                &Style { font: None, ..style },
                Fit::Truncate(self.window.width()),
            );
            let indent = if self.rtl() { self.window.width() - hint.size().x } else { 0.0 };
            hint.paint(
                &painter,
                self.window.min + vec2(indent, self.layout.baseline() - hint.baseline()),
                &[],
            );
        }
        self.layout.paint(&painter, self.origin(state), &shown_marks(ui, state, editor.marks, focused));

        if focused {
            let caret = self.caret_rect(state);
            if ui.input(|input| input.focused) {
                paint_text_cursor(ui, &painter, caret, ui.input(|input| input.time) - state.last_active);
            }
            let to_screen = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
            let ime = IMEOutput {
                purpose: IMEPurpose::Normal,
                rect: to_screen * self.frame,
                cursor_rect: to_screen * caret,
                should_interrupt_composition: false,
            };
            ui.output_mut(|output| output.ime = Some(ime));
        }
    }
}

/// The caller's marks, with the composition or the selection over them.
fn shown_marks(ui: &Ui, state: &State, marks: &[Mark], focused: bool) -> Vec<Mark> {
    let mut marks = marks.to_vec();
    let selection = state.buffer.selection();
    if let Some(composition) = &state.composition {
        let (start, length) = (selection.caret.offset, composition.text.len());
        for Mark { range, .. } in &mut marks {
            range.start = range.start.saturating_add(if range.start >= start { length } else { 0 });
            range.end = range.end.saturating_add(if range.end > start { length } else { 0 });
        }
        marks.push(Mark::new(start..start + length).underline((1.0, ui.visuals().text_color())));
    } else if focused {
        let colors = ui.visuals().selection;
        marks.push(Mark::new(selection.range()).background(colors.bg_fill).color(colors.stroke.color));
    }
    marks
}
