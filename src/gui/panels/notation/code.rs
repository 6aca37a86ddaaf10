//! An editor for the notations: colours, faults at their places, and completion.

use std::ops::Range;

use egui::{Area, Frame, Id, Key, Modifiers, Order, Stroke, Ui, vec2};

use super::completion::{Vocabulary, completions};
use crate::grammar::Diagnostic;
use crate::grammar::outline::{Piece, pieces};
use crate::gui::look::plain;
use crate::gui::notices::sentence;
use crate::gui::text::{Direction, Editor, Mark, Style, tooltip};
use crate::gui::theme::{Palette, palette, size};
use crate::gui::widgets::{cell, row_ui};

const OFFERED: usize = 8;

#[derive(Default)]
pub struct Code {
    /// What the word before the caret may become, and where that word is.
    offers: Vec<String>,
    word: Range<usize>,
    chosen: usize,
    /// Where to put the caret.
    pub caret: Option<usize>,
}

/// Each line with where it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').map(move |line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

/// The piece at which a fault is reported. The fault's line counts from the start of `text`.
pub fn culprit(text: &str, fault: &Diagnostic) -> Option<Range<usize>> {
    let (start, line) = lines(text).nth(fault.location.line.checked_sub(1)? as usize)?;
    let byte =
        line.char_indices().nth(fault.column.saturating_sub(1) as usize).map_or(line.len(), |(byte, _)| byte);
    let all = pieces(line);
    let (bytes, _) = all.iter().find(|(bytes, _)| bytes.end > byte).or(all.last())?;
    Some(start + bytes.start..start + bytes.end)
}

fn colors(text: &str, vocabulary: &Vocabulary, palette: &Palette) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (start, line) in lines(text) {
        for (bytes, piece) in pieces(line) {
            let (word, after) = (&line[bytes.clone()], &line[bytes.end..]);
            let color = match piece {
                Piece::Comment | Piece::Sign => palette.weak,
                Piece::Quoted => palette.good,
                Piece::Prose => continue,
                Piece::Word if after.starts_with(['=', '!']) => palette.teal,
                Piece::Word if vocabulary.categories.iter().any(|pos| pos == word) => palette.rust,
                Piece::Word if vocabulary.is_keyword(word) && !after.starts_with('(') => palette.violet,
                Piece::Word if word.parse::<f32>().is_ok() => palette.accent,
                Piece::Word => continue,
            };
            marks.push(Mark::new(start + bytes.start..start + bytes.end).color(color));
        }
    }
    marks
}

impl Code {
    pub fn code_ui(
        &mut self,
        ui: &mut Ui,
        id: Id,
        text: &mut String,
        vocabulary: &Vocabulary,
        faults: &[Diagnostic],
    ) {
        let (palette, style) = (palette(ui), Style::new(size::BODY + 1.0).direction(Direction::Notation));
        if ui.memory(|memory| memory.has_focus(id)) {
            self.read_keys(ui, text);
        }
        let mut marks = colors(text, vocabulary, palette);
        let culprits: Vec<_> =
            faults.iter().filter_map(|fault| Some((culprit(text, fault)?, fault))).collect();
        marks.extend(culprits.iter().map(|(bytes, _)| {
            Mark::new(bytes.clone())
                .background(palette.wash(palette.error))
                .underline(Stroke::new(1.5, palette.error))
        }));
        let (caret, length) = (self.caret.take(), text.len());
        let editor = Editor::multi_line(text, &style, "Definition").id(id).marks(&marks).rows(3);
        let output = editor.select(caret.map(|at| at..at)).show(ui);
        if caret.is_some() {
            output.response.request_focus();
        }
        let at = output.selection.end;
        if output.response.changed() {
            // Everything under a head is indented, and an empty line ends a block.
            if text.len() == length + 1
                && text[..at].ends_with('\n')
                && !text[..at - 1].ends_with([' ', '\n'])
            {
                text.insert_str(at, "  ");
                self.caret = Some(at + 2);
            }
            (self.word, self.offers) = completions(text, at, vocabulary);
            self.offers.truncate(OFFERED);
            self.chosen = 0;
            ui.request_repaint();
        }
        if self.word.end != at
            || output.response.lost_focus()
                && !ui.input(|input| input.pointer.any_click() || input.pointer.any_down())
        {
            self.offers.clear();
        }
        if !self.offers.is_empty() {
            let area = Area::new(id.with("offers"))
                .order(Order::Foreground)
                .fixed_pos(output.caret_rect.left_bottom());
            let shown = area.show(ui, |ui| Frame::menu(ui.style()).show(ui, |ui| self.offers_ui(ui, text)));
            if shown.response.clicked_elsewhere() {
                self.offers.clear();
            }
        }
        if let Some((_, fault)) =
            culprits.iter().find(|(bytes, _)| output.hovered.is_some_and(|at| bytes.contains(&at)))
        {
            tooltip(
                output.response,
                &sentence(format!("{}; {}", fault.message, fault.remedy)),
                &plain(size::BODY),
            );
        }
    }

    /// The list takes its keys before the editor can.
    fn read_keys(&mut self, ui: &Ui, text: &mut String) {
        let count = self.offers.len();
        let is_pressed = |key| count > 0 && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_pressed(Key::ArrowDown) {
            self.chosen = (self.chosen + 1) % count;
        } else if is_pressed(Key::ArrowUp) {
            self.chosen = (self.chosen + count - 1) % count;
        } else if is_pressed(Key::Enter) {
            self.take(self.chosen, text);
        }
    }

    fn offers_ui(&mut self, ui: &mut Ui, text: &mut String) {
        ui.set_width(190.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        for (index, offer) in self.offers.iter().enumerate() {
            let row = row_ui(ui, 21.0, &format!("Complete as {offer}"), index == self.chosen);
            cell(ui, row.rect.shrink2(vec2(6.0, 0.0)), offer, &plain(size::BODY));
            clicked = row.clicked().then_some(index).or(clicked);
        }
        clicked.into_iter().for_each(|index| self.take(index, text));
    }

    fn take(&mut self, index: usize, text: &mut String) {
        let offer = std::mem::take(&mut self.offers).swap_remove(index);
        // Another editor's change may have come in since the list was made.
        if text.get(self.word.clone()).is_some() {
            text.replace_range(self.word.clone(), &offer);
            self.caret = Some(self.word.start + offer.len());
        }
    }
}
