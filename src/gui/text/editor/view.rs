//! Scrolls and paints an editor.

use egui::{
    IMEPurpose, Id, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, output::IMEOutput,
    text_selection::visuals::paint_text_cursor, vec2,
};

use super::{Editor, State};
use crate::gui::text::{Direction, Fit, Layout, Mark, Style};

const MIN_THUMB: f32 = 16.0;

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

    /// Takes the wheel's movement, leaving it to any scroll area around once the text is at its end.
    pub fn follow_wheel(&self, ui: &Ui, state: &mut State) {
        if ui.rect_contains_pointer(self.frame) {
            let from = self.scroll(state).y;
            state.scroll.y =
                (from - ui.input(|input| input.smooth_scroll_delta().y)).clamp(0.0, self.overflow().y);
            if state.scroll.y != from {
                ui.input_mut(|input| input.smooth_scroll_delta.y = 0.0);
            }
        }
    }

    /// Not a `ScrollArea`: that springs back from an offset that follows text which has just grown.
    pub fn scroll_bar(&self, ui: &Ui, id: Id, state: &mut State) {
        let overflow = self.overflow().y;
        if overflow < 0.5 {
            return;
        }
        let track = self.window.y_range();
        let length = (track.span().powi(2) / self.layout.size().y).max(MIN_THUMB).min(0.9 * track.span());
        let text_per_point = overflow / (track.span() - length);
        let top = track.min + self.scroll(state).y / text_per_point;
        let thumb = Rect::from_x_y_ranges(self.window.right()..=self.frame.right(), top..=top + length);
        let response = ui.interact(thumb, id.with("scroll"), Sense::DRAG);
        state.scroll.y = self.scroll(state).y + response.drag_delta().y * text_per_point;
        let color = ui.style().interact(&response).fg_stroke.color.gamma_multiply(0.5);
        ui.painter().rect_filled(thumb.shrink2(vec2(1.5, 0.0)), 2.0, color);
    }

    /// The last `faint_bytes` of the layout are a completion.
    pub fn paint(
        &self,
        ui: &Ui,
        response: &Response,
        state: &State,
        editor: &Editor<'_>,
        faint_bytes: usize,
    ) {
        let focused = ui.memory(|memory| memory.has_focus(response.id));
        let (visuals, widget) = (ui.visuals(), ui.style().interact(response));
        let ring = if focused { visuals.selection.stroke } else { widget.bg_stroke };
        if !editor.read_only {
            ui.painter().rect_filled(self.frame, widget.corner_radius, visuals.text_edit_bg_color());
        }
        if !editor.read_only || focused {
            ui.painter().rect_stroke(self.frame, widget.corner_radius, ring, StrokeKind::Inside);
        }

        let painter = ui.painter_at(self.frame.shrink(1.0));
        if state.buffer.text().is_empty() && state.composition.is_none() {
            // The hint is in the window's language, but sits where the text will.
            let color = visuals.weak_text_color().gamma_multiply(0.7);
            let style = editor.style.clone().direction(Direction::Auto).color(color);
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
        let (text, mut marks) = (state.shown_text(), shown_marks(ui, state, editor.marks, focused));
        let faint = visuals.weak_text_color().gamma_multiply(0.75);
        marks.push(Mark::new(text.len()..text.len() + faint_bytes).color(faint));
        match editor.tag_color {
            Some(color) => self.layout.paint_tagged(&painter, self.origin(state), &text, &marks, color),
            None => self.layout.paint(&painter, self.origin(state), &marks),
        }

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
