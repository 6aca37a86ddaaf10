//! The text being edited, with its selection and history.

use std::{collections::VecDeque, ops::Range};

use crate::gui::text::{boundaries::snap, layout::Caret, tags::with_whole_tags};

const UNDO_STEPS: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection {
    pub anchor: usize,
    pub caret: Caret,
}

impl Selection {
    pub fn at(caret: Caret) -> Self {
        Self { anchor: caret.offset, caret }
    }

    pub fn of(range: Range<usize>) -> Self {
        Self { anchor: range.start, caret: Caret::after(range.end) }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret.offset)..self.anchor.max(self.caret.offset)
    }
}

/// Neighbouring edits of one kind, other than `Whole`, are undone together.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Edit {
    Typing,
    Deleting,
    #[default]
    Whole,
}

#[derive(Clone, Default)]
struct Version {
    text: String,
    selection: Selection,
}

#[derive(Clone, Default)]
pub struct Buffer {
    now: Version,
    past: VecDeque<Version>,
    future: Vec<Version>,
    last_edit: Edit,
}

impl Buffer {
    pub fn new(text: &str) -> Self {
        let selection = Selection::at(Caret::after(text.len()));
        Self { now: Version { text: text.to_owned(), selection }, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn selection(&self) -> Selection {
        self.now.selection
    }

    pub fn selected_text(&self) -> &str {
        &self.now.text[self.now.selection.range()]
    }

    pub fn select(&mut self, selection: Selection) {
        self.now.selection = selection;
        self.last_edit = Edit::Whole;
    }

    pub fn move_caret(&mut self, caret: Caret, extend: bool) {
        self.select(if extend { Selection { caret, ..self.now.selection } } else { Selection::at(caret) });
    }

    /// Moves an end of the selection that is inside an inline tag out of it.
    pub fn leave_tags(&mut self, is_forward: bool) {
        let Selection { anchor, caret } = self.now.selection;
        let out = |byte: usize| {
            let tag = with_whole_tags(&self.now.text, byte..byte);
            if is_forward { tag.end } else { tag.start }
        };
        let moved = if is_forward { Caret::after } else { Caret::before }(out(caret.offset));
        let caret = if moved.offset == caret.offset { caret } else { moved };
        self.now.selection = Selection { anchor: out(anchor), caret };
    }

    pub fn insert(&mut self, text: &str, edit: Edit) {
        self.replace(self.now.selection.range(), text, edit);
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str, edit: Edit) {
        if range.is_empty() && text.is_empty() {
            return;
        }
        if edit == Edit::Whole || edit != self.last_edit {
            if self.past.len() == UNDO_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(self.now.clone());
        }
        self.future.clear();
        // Typing is undone a word at a time.
        self.last_edit = if text.ends_with(char::is_whitespace) { Edit::Whole } else { edit };
        // Not snapped to a grapheme: what was typed may have joined what follows, and typing goes on here.
        self.now.selection = Selection::at(Caret::after(range.start + text.len()));
        self.now.text.replace_range(range, text);
    }

    /// Takes over a change made from outside as one undo step, keeping the caret by the same text.
    pub fn follow(&mut self, new: &str) {
        let old = self.text();
        if old == new {
            return;
        }
        let prefix = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let suffix = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
        let offset = self.now.selection.caret.offset;
        let from_end = old.len() - offset;
        let offset =
            if offset <= prefix && from_end > suffix { offset } else { new.len() - from_end.min(suffix) };
        self.replace(0..old.len(), new, Edit::Whole);
        self.select(Selection::at(Caret::after(snap(new, offset))));
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.now, version));
        }
        self.last_edit = Edit::Whole;
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.now, version));
        }
        self.last_edit = Edit::Whole;
    }
}
