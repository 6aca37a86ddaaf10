//! What keys, the clipboard, input methods and the pointer do to an editor.

use egui::{
    Event, EventFilter, FocusDirection, Id, ImeEvent, Key, Modifiers, PointerButton, Pos2, Response, Ui, pos2,
};

use super::{
    Composition, State,
    buffer::{Edit, Selection},
};
use crate::gui::text::{
    Fit, Layout, Style,
    boundaries::{
        backspace_start, next_grapheme, next_word_end, paragraph_at, previous_grapheme, previous_word_start,
        snap, word_at,
    },
    layout::Caret,
    tags::with_whole_tags,
};

/// One pass of keyboard input to the focused editor.
pub struct Keyboard<'a> {
    pub ui: &'a Ui,
    pub state: &'a mut State,
    pub style: &'a Style,
    pub multi_line: bool,
    pub read_only: bool,
    pub has_tags: bool,
    pub width: f32,
    /// The rows that Page Up and Page Down move by.
    pub page: isize,
    pub submitted: bool,
}

impl Keyboard<'_> {
    /// Consumes the events that the editor acts on, and tells whether there were any.
    pub fn consume(&mut self, id: Id) -> bool {
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        self.ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let mut events = self.ui.input_mut(|input| std::mem::take(&mut input.events));
        let count = events.len();
        events.retain(|event| !self.handle(event));
        let consumed = events.len() < count;
        self.ui.input_mut(|input| input.events = events);
        consumed
    }

    fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) if self.read_only => {}
            Event::Text(text) => self.insert(text, Edit::Typing),
            Event::Paste(text) => self.insert(text, Edit::Whole),
            Event::Copy | Event::Cut if !self.state.buffer.selected_text().is_empty() => {
                self.ui.copy_text(self.state.buffer.selected_text().to_owned());
                if *event == Event::Cut {
                    self.state.buffer.insert("", Edit::Whole);
                }
            }
            Event::Ime(event) => self.compose(event),
            // While composing, keys are the input method's.
            Event::Key { key, modifiers, pressed: true, .. } if self.state.composition.is_none() => {
                return self.edit_key(*key, *modifiers) || self.motion_key(*key, *modifiers);
            }
            _ => return false,
        }
        true
    }

    fn insert(&mut self, text: &str, edit: Edit) {
        if !text.is_empty() {
            self.state.buffer.insert(&fit_newlines(text, self.multi_line), edit);
            self.state.column = None;
        }
    }

    fn compose(&mut self, event: &ImeEvent) {
        match event {
            // Some systems send empty pre-edits unprompted, which must not delete the selection.
            ImeEvent::Preedit { text, .. } if text.is_empty() => self.state.composition = None,
            ImeEvent::Preedit { text, active_range_chars } => {
                self.state.buffer.insert("", Edit::Typing);
                let text = fit_newlines(text, false);
                let active = active_range_chars.as_ref().and_then(|range| text.char_indices().nth(range.end));
                let caret = active.map_or(text.len(), |(offset, _)| offset);
                self.state.composition = Some(Composition { text, caret });
            }
            ImeEvent::Commit(text) => {
                self.state.composition = None;
                // Enter also arrives as a key.
                if !matches!(text.as_str(), "\n" | "\r") {
                    self.insert(text, Edit::Typing);
                }
            }
            ImeEvent::DeleteSurrounding { before_chars, after_chars } => {
                let buffer = &mut self.state.buffer;
                let (text, range) = (buffer.text(), buffer.selection().range());
                let before: usize =
                    text[..range.start].chars().rev().take(*before_chars).map(char::len_utf8).sum();
                let after: usize = text[range.end..].chars().take(*after_chars).map(char::len_utf8).sum();
                let kept = buffer.selected_text().to_owned();
                buffer.replace(range.start - before..range.end + after, &kept, Edit::Typing);
            }
            _ => {}
        }
    }

    fn edit_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let buffer = &mut self.state.buffer;
        let (text, selected) = (buffer.text(), buffer.selection().range());
        let command = modifiers.command && !modifiers.alt;
        let plain = modifiers.is_none() || modifiers.shift_only();
        let whole = |range| if self.has_tags { with_whole_tags(text, range) } else { range };
        match key {
            Key::A if command && !modifiers.shift => buffer.select(Selection::of(0..text.len())),
            _ if self.read_only => return false,
            Key::Z if command && !modifiers.shift => buffer.undo(),
            Key::Z | Key::Y if command => buffer.redo(),
            Key::Enter if plain && self.multi_line => buffer.insert("\n", Edit::Typing),
            Key::Enter if plain => self.submitted = true,
            Key::Backspace | Key::Delete if !selected.is_empty() => buffer.insert("", Edit::Whole),
            Key::Backspace => {
                let start = if by_word(modifiers) { previous_word_start } else { backspace_start };
                buffer.replace(whole(start(text, selected.start)..selected.end), "", Edit::Deleting);
            }
            Key::Delete => {
                let end = if by_word(modifiers) { next_word_end } else { next_grapheme };
                buffer.replace(whole(selected.start..end(text, selected.end)), "", Edit::Deleting);
            }
            _ => return false,
        }
        self.state.column = None;
        true
    }

    fn motion_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let vertical = self.multi_line && (modifiers.is_none() || modifiers.shift_only());
        let caret = match key {
            Key::ArrowUp if vertical => self.rows_away(-1),
            Key::ArrowDown if vertical => self.rows_away(1),
            Key::PageUp if vertical => self.rows_away(-self.page),
            Key::PageDown if vertical => self.rows_away(self.page),
            Key::ArrowLeft | Key::ArrowRight | Key::Home | Key::End => {
                self.state.column = None;
                self.along_text(key, modifiers)
            }
            _ => return false,
        };
        let is_forward = caret.offset > self.state.buffer.selection().caret.offset;
        self.state.buffer.move_caret(caret, modifiers.shift);
        if self.has_tags {
            self.state.buffer.leave_tags(is_forward);
        }
        // The focus lock only holds from the second pass with focus.
        self.ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        true
    }

    fn layout(&self) -> Layout {
        let fit = if self.multi_line { Fit::Wrap(self.width) } else { Fit::Extend };
        Layout::new(self.ui, self.state.buffer.text(), self.style, fit).widened(self.width)
    }

    fn along_text(&self, key: Key, modifiers: Modifiers) -> Caret {
        let layout = self.layout();
        let (text, selection) = (self.state.buffer.text(), self.state.buffer.selection());
        let row = &layout.rows[layout.row_of(selection.caret)];
        let arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight);
        let forward = if arrow { (key == Key::ArrowLeft) == row.row.rtl } else { key == Key::End };
        let end_of = |range: std::ops::Range<usize>| {
            if forward { Caret::after(range.end) } else { Caret::before(range.start) }
        };
        let offset = selection.caret.offset;
        if !arrow && modifiers.command {
            end_of(0..text.len())
        } else if !arrow || modifiers.mac_cmd {
            end_of(row.range())
        } else if by_word(modifiers) {
            end_of(previous_word_start(text, offset)..next_word_end(text, offset))
        } else if !modifiers.shift && !selection.range().is_empty() {
            end_of(selection.range())
        } else {
            let caret = end_of(previous_grapheme(text, offset)..next_grapheme(text, offset));
            // A step that reaches a wrap shows at the start of the next row.
            let on_next_row = Caret::before(caret.offset);
            if layout.row_of(on_next_row) == layout.row_of(caret) { caret } else { on_next_row }
        }
    }

    fn rows_away(&mut self, rows: isize) -> Caret {
        let layout = self.layout();
        let from = layout.caret_rect(self.state.buffer.selection().caret).center();
        let x = *self.state.column.get_or_insert(from.x);
        match from.y + rows as f32 * layout.metrics.height {
            y if y < 0.0 => Caret::before(0),
            y if y > layout.size().y => Caret::after(self.state.buffer.text().len()),
            y => layout.caret_at(pos2(x, y)),
        }
    }
}

fn by_word(modifiers: Modifiers) -> bool {
    modifiers.ctrl || modifiers.alt
}

/// Makes every line ending a newline; on a single line, a space, or nothing at either end.
pub fn fit_newlines(text: &str, multi_line: bool) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if multi_line { text } else { text.trim_matches('\n').replace('\n', " ") }
}

/// Places the caret or selects with the pointer, and tells whether it did.
pub fn point(ui: &Ui, response: &Response, state: &mut State, layout: &Layout, origin: Pos2) -> bool {
    let Some(pointer) = response.interact_pointer_pos().map(|pointer| pointer - origin.to_vec2()) else {
        return false;
    };
    let buffer = &mut state.buffer;
    // A change of font can split a grapheme into two cells.
    let caret = layout.caret_at(pointer);
    let caret = Caret { offset: snap(buffer.text(), caret.offset), ..caret };
    if response.triple_clicked() {
        buffer.select(Selection::of(paragraph_at(buffer.text(), caret.offset)));
    } else if response.double_clicked() {
        let row = layout.rows[layout.row_of(caret)].range();
        let last_in_row = row.end.saturating_sub(1).max(row.start);
        let offset = layout.offset_at(pointer).unwrap_or(caret.offset.min(last_in_row));
        buffer.select(Selection::of(word_at(buffer.text(), offset)));
    } else if ui.input(|input| input.pointer.primary_pressed()) {
        buffer.move_caret(caret, ui.input(|input| input.modifiers.shift));
    } else if response.dragged_by(PointerButton::Primary) {
        buffer.move_caret(caret, true);
    } else {
        return false;
    }
    state.column = None;
    true
}
