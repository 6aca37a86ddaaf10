//! A line to edit under its caption.

use egui::Ui;

use super::weak_ui;
use crate::gui::look::plain;
use crate::gui::text::{Editor, Style, tooltip};
use crate::gui::theme::size;

pub struct Field<'a> {
    label: &'a str,
    caption: &'a str,
    hint: &'a str,
    help: &'a str,
    takes_focus: bool,
    is_phonetic: bool,
}

impl<'a> Field<'a> {
    pub fn new(label: &'a str, caption: &'a str) -> Self {
        Self { label, caption, hint: "", help: "", takes_focus: false, is_phonetic: false }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// What to write in it, for a tooltip.
    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    pub fn focused(self, takes_focus: bool) -> Self {
        Self { takes_focus, ..self }
    }

    /// It takes the target language, which the user may be typing in Latin letters.
    pub fn phonetic(self) -> Self {
        Self { is_phonetic: true, ..self }
    }

    /// Returns whether Enter was pressed.
    pub fn show(self, ui: &mut Ui, text: &mut String, style: &Style) -> bool {
        weak_ui(ui, self.caption);
        let output = Editor::single_line(text, style, self.label).hint(self.hint).show(ui);
        if self.is_phonetic {
            crate::gui::phonetic::allow(ui, &output, text);
        }
        if self.takes_focus {
            output.response.request_focus();
        }
        if !self.help.is_empty() {
            tooltip(output.response, self.help, &plain(size::BODY));
        }
        ui.add_space(3.0);
        output.submitted
    }
}
