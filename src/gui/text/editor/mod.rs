//! Text to edit.

mod buffer;
mod input;
mod view;

use std::{hash::Hash, ops::Range};

use egui::{
    Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, Ui, Vec2, Widget, WidgetInfo,
    accesskit::{Action, ActionData, Role},
    vec2,
};

use super::{Fit, Layout, Mark, Style, boundaries::snap, layout::Caret, row_height};
use buffer::{Buffer, Edit, Selection};
use input::Keyboard;
use view::View;

const MIN_WIDTH: f32 = 32.0;
const SIDE_PADDING: f32 = 6.0;

/// Edits a string in place.
///
/// | Keys | Effect |
/// |---|---|
/// | Left, Right | One grapheme on or back in reading order, by the paragraph's direction; with Ctrl, a word |
/// | Home, End | The ends of the row; with Ctrl, of the text |
/// | Up, Down, Page Up, Page Down | Between rows; left to the caller on a single line |
/// | Shift with any of those, Ctrl+A | Select |
/// | Backspace, Delete | One character back, one grapheme on; with Ctrl, a word |
/// | Ctrl+Z, Ctrl+Y or Ctrl+Shift+Z | Undo, redo |
/// | Enter | A new line, or [`EditorOutput::submitted`] on a single line |
/// | Tab, Escape | Leave |
///
/// It consumes the events it acts on and no others, so Ctrl+Enter, Ctrl+Up and Ctrl+Down reach the caller.
/// The caller may change the string between frames: that is one undo step, and the caret stays by the
/// same text. Text that an input method is still composing is shown but is not in the string.
#[must_use = "call `show`, or pass it to `Ui::add`"]
pub struct Editor<'a> {
    text: &'a mut String,
    style: &'a Style,
    label: &'a str,
    multi_line: bool,
    id: Option<Id>,
    document: u64,
    hint: &'a str,
    marks: &'a [Mark],
    select: Option<Range<usize>>,
    width: f32,
    rows: usize,
    max_height: f32,
    read_only: bool,
    tag_color: Option<Color32>,
    completion: &'a str,
}

pub struct EditorOutput {
    /// `changed()` is set by the user's edits, not by the caller's.
    pub response: Response,
    /// Enter was pressed on a single line. The editor keeps the focus.
    pub submitted: bool,
    /// The offset of the grapheme under the pointer.
    pub hovered: Option<usize>,
    /// Empty, at the caret, if nothing is selected. It outlasts the focus.
    pub selection: Range<usize>,
    /// Where the caret is on screen.
    pub caret_rect: Rect,
    pub layout: Layout,
    /// Where the layout's top left corner is on screen.
    pub origin: Pos2,
}

#[derive(Clone, Default)]
struct State {
    document: u64,
    buffer: Buffer,
    composition: Option<Composition>,
    /// The position that Up and Down keep to across short rows.
    column: Option<f32>,
    /// How far the view is from the top, and from the edge where reading starts.
    scroll: Vec2,
    /// When the caret last moved; it blinks from then.
    last_active: f64,
}

/// What an input method has not yet committed.
#[derive(Clone)]
struct Composition {
    text: String,
    caret: usize,
}

impl<'a> Editor<'a> {
    /// `label` names the editor to screen readers and tests; it is not drawn.
    pub fn single_line(text: &'a mut String, style: &'a Style, label: &'a str) -> Self {
        Self {
            text,
            style,
            label,
            multi_line: false,
            id: None,
            document: 0,
            hint: "",
            marks: &[],
            select: None,
            width: f32::INFINITY,
            rows: 1,
            max_height: f32::INFINITY,
            read_only: false,
            tag_color: None,
            completion: "",
        }
    }

    /// Wraps, and grows with its text from [`Self::rows`] to [`Self::max_height`].
    pub fn multi_line(text: &'a mut String, style: &'a Style, label: &'a str) -> Self {
        Self { multi_line: true, ..Self::single_line(text, style, label) }
    }

    /// A fixed id, for giving the editor the focus from elsewhere. The default comes from the label.
    pub fn id(self, id: Id) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Says what is being edited, such as a segment's number. When that changes the editor starts afresh,
    /// so that undo cannot bring in the text of another.
    pub fn document(self, key: impl Hash) -> Self {
        Self { document: egui::util::hash(key), ..self }
    }

    /// Shown faintly while the text is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn marks(self, marks: &'a [Mark]) -> Self {
        Self { marks, ..self }
    }

    /// Selects a range, or places the caret with an empty one, and scrolls there. Pass it for one frame.
    pub fn select(self, range: Option<Range<usize>>) -> Self {
        Self { select: range, ..self }
    }

    /// The width with the frame. The default is all that is available.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// The least height, in rows.
    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// The height with the frame beyond which the text scrolls. One row always shows.
    pub fn max_height(self, max_height: f32) -> Self {
        Self { max_height, ..self }
    }

    /// The text can be selected and copied, but not changed.
    pub fn read_only(self, read_only: bool) -> Self {
        Self { read_only, ..self }
    }

    /// Shows inline tags as labels of this colour, which the caret steps over and which are deleted whole.
    pub fn tags(self, color: Color32) -> Self {
        Self { tag_color: Some(color), ..self }
    }

    /// A longer text. While it starts with this one and the caret is at the end, its rest is shown faintly.
    pub fn completion(self, completion: &'a str) -> Self {
        Self { completion, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> EditorOutput {
        let id = self.id.unwrap_or_else(|| ui.make_persistent_id(self.label));
        let mut state = self.load_state(ui, id);
        let row_height = row_height(ui.ctx(), self.style);
        // Tall scripts also reach further out of their rows.
        let beside_a_button = (ui.spacing().interact_size.y - row_height) / 2.0;
        let padding = vec2(SIDE_PADDING, (1.0 + 0.08 * row_height).round().max(beside_a_button));
        let available = if self.width.is_finite() { self.width } else { ui.available_width() };
        let width =
            if available.is_finite() { available.max(MIN_WIDTH) } else { ui.spacing().text_edit_width };
        let text_width = (width - 2.0 * padding.x).max(1.0);
        let max_text_height = (self.max_height - 2.0 * padding.y).max(row_height);

        let mut active = self.obey_requests(ui, id, &mut state);
        let mut submitted = false;
        if ui.is_enabled() && ui.memory(|memory| memory.has_focus(id)) {
            let mut keyboard = Keyboard {
                ui,
                state: &mut state,
                style: self.style,
                multi_line: self.multi_line,
                read_only: self.read_only,
                has_tags: self.tag_color.is_some(),
                width: text_width,
                page: (max_text_height.min(ui.clip_rect().height()) / row_height).max(1.0) as isize,
                submitted: false,
            };
            active |= keyboard.consume(id);
            submitted = keyboard.submitted;
        }
        if ui.input(|input| input.pointer.any_pressed()) || !ui.memory(|memory| memory.has_focus(id)) {
            state.end_composition(ui);
        }

        let fit = if self.multi_line { Fit::Wrap(text_width) } else { Fit::Extend };
        let rest = state.rest_of(self.completion);
        let layout = Layout::new(ui, &(state.shown_text() + rest), self.style, fit).widened(text_width);
        let text_height = layout.size().y.max(self.rows as f32 * row_height).min(max_text_height);
        let (_, frame) = ui.allocate_space(vec2(width, text_height + 2.0 * padding.y));
        let mut response = ui.interact(frame, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::Text);
        let view = View { frame, window: frame.shrink2(padding), layout: &layout };

        view.follow_wheel(ui, &mut state);
        let origin = view.origin(&state);
        if input::point(ui, &response, &mut state, &layout, origin) || response.clicked() {
            response.request_focus();
            active = true;
            if self.tag_color.is_some() {
                state.buffer.leave_tags(true);
            }
        }
        if active || response.gained_focus() {
            state.last_active = ui.input(|input| input.time);
            view.reveal_caret(ui, &mut state);
        } else if response.lost_focus() {
            state.scroll.x = 0.0;
        }
        let origin = view.origin(&state);
        let caret_rect = view.caret_rect(&state);
        view.paint(ui, &response, &state, &self, rest.len());
        view.scroll_bar(ui, id, &mut state);

        let previous = (state.buffer.text() != self.text.as_str())
            .then(|| std::mem::replace(self.text, state.buffer.text().to_owned()));
        if previous.is_some() {
            response.mark_changed();
        }
        self.describe(ui, &response, previous.as_deref());

        let pointer = response.hover_pos().filter(|_| state.composition.is_none());
        let hovered = pointer.and_then(|pointer| layout.offset_at(pointer - origin.to_vec2()));
        let hovered = hovered.filter(|&offset| offset < self.text.len());
        let selection = state.buffer.selection().range();
        ui.data_mut(|data| data.insert_temp(id, Some(state)));
        EditorOutput { response, submitted, hovered, selection, caret_rect, layout, origin }
    }

    fn load_state(&self, ui: &Ui, id: Id) -> State {
        let stored = ui.data_mut(|data| data.remove_temp::<Option<State>>(id)).flatten();
        match stored {
            Some(mut state) if state.document == self.document => {
                if state.buffer.text() != self.text.as_str() {
                    state.drop_composition(ui);
                    state.buffer.follow(self.text);
                    state.column = None;
                }
                state
            }
            other => {
                if let Some(mut state) = other {
                    state.drop_composition(ui);
                }
                State { document: self.document, buffer: Buffer::new(self.text), ..State::default() }
            }
        }
    }

    /// Does what the caller and assistive tools ask, and tells whether they asked anything.
    fn obey_requests(&self, ui: &Ui, id: Id, state: &mut State) -> bool {
        if let Some(range) = &self.select {
            state.buffer.select(Selection::of(snap(self.text, range.start)..snap(self.text, range.end)));
        }
        let value =
            ui.input(|input| match &input.accesskit_action_requests(id, Action::SetValue).last()?.data {
                Some(ActionData::Value(value)) => Some(input::fit_newlines(value, self.multi_line)),
                _ => None,
            });
        if let Some(value) = value.as_ref().filter(|_| ui.is_enabled() && !self.read_only) {
            state.buffer.replace(0..self.text.len(), value, Edit::Whole);
        }
        self.select.is_some() || value.is_some()
    }

    fn describe(&self, ui: &Ui, response: &Response, previous: Option<&str>) {
        response.widget_info(|| WidgetInfo {
            role: if self.multi_line { Role::MultilineTextInput } else { Role::TextInput },
            label: Some(self.label.to_owned()),
            ..WidgetInfo::text_edit(ui.is_enabled(), previous.unwrap_or(self.text), &self.text, self.hint)
        });
        ui.ctx().accesskit_node_builder(response.id, |node| {
            if self.read_only { node.set_read_only() } else { node.add_action(Action::SetValue) }
        });
    }
}

impl Widget for Editor<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response
    }
}

impl State {
    /// The text with any composition in place.
    fn shown_text(&self) -> String {
        let mut text = self.buffer.text().to_owned();
        if let Some(composition) = &self.composition {
            text.insert_str(self.buffer.selection().caret.offset, &composition.text);
        }
        text
    }

    /// What is to be shown of a completion.
    fn rest_of<'c>(&self, completion: &'c str) -> &'c str {
        let text = self.buffer.text();
        let is_at_end = self.buffer.selection().range().start == text.len() && self.composition.is_none();
        completion.strip_prefix(text).filter(|_| is_at_end).unwrap_or_default()
    }

    fn shown_caret(&self) -> Caret {
        let caret = self.buffer.selection().caret;
        self.composition.as_ref().map_or(caret, |composition| Caret::after(caret.offset + composition.caret))
    }

    /// Keeps what was being composed, as the user saw it.
    fn end_composition(&mut self, ui: &Ui) {
        if let Some(composition) = self.drop_composition(ui) {
            self.buffer.insert(&composition.text, Edit::Typing);
        }
    }

    fn drop_composition(&mut self, ui: &Ui) -> Option<Composition> {
        self.composition.take().inspect(|_| ui.memory_mut(|memory| memory.interrupt_ime()))
    }
}
