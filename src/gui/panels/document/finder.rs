//! The bar that finds and replaces. While it has a query, only the segments that match are listed.

use egui::{Button, Id, Key, Ui};

use crate::gui::look::counted;
use crate::gui::panels::{Shell, translation_editor};
use crate::gui::phonetic;
use crate::gui::session::{Column, Query, Session};
use crate::gui::text::{Editor, Style};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{caption, choice_ui, strip_ui, tool, trailing_ui};

const FIELD_WIDTH: f32 = 250.0;

#[derive(Default)]
pub struct Finder {
    is_open: bool,
    replaces: bool,
    wants_focus: bool,
    query: Query,
    is_faulty: bool,
    replacement: String,
    had_focus: bool,
}

impl Finder {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Starts from `selected`, if there is any.
    pub fn open(&mut self, selected: &str, replaces: bool) {
        (self.is_open, self.wants_focus, self.replaces) = (true, true, replaces);
        if !selected.is_empty() {
            self.query.text = selected.into();
        }
    }

    pub(super) fn finder_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
        let was_open = self.is_open;
        self.is_open &=
            !(std::mem::take(&mut self.had_focus) && ui.input(|input| input.key_pressed(Key::Escape)));
        if self.is_open {
            strip_ui(ui, 32.0, |ui| self.find_ui(ui, session));
            if self.replaces {
                strip_ui(ui, 32.0, |ui| self.replace_ui(ui, shell, session));
            }
            ui.add_space(4.0);
        }
        if was_open && !self.is_open {
            self.is_faulty = session.set_query(&Query::default()).is_err();
            ui.memory_mut(|memory| memory.request_focus(translation_editor()));
        }
    }

    fn find_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let (before, style) = (self.query.clone(), Style::new(size::BODY + 1.0));
        let (query, wants_focus) = (&mut self.query, std::mem::take(&mut self.wants_focus));
        let all = wants_focus.then_some(0..query.text.len());
        let editor = Editor::single_line(&mut query.text, &style, "Find text").id(Id::unique("find editor"));
        let output = editor.hint("Find").width(FIELD_WIDTH).select(all).show(ui);
        phonetic::allow(ui, &output, &query.text);
        if wants_focus {
            output.response.request_focus();
        }
        self.had_focus |= output.response.has_focus();
        let shown = Column::ALL.iter().find(|(column, _)| *column == query.column).map_or("", |it| it.1);
        if let Some(index) = choice_ui(ui, "Where to find", shown, 146.0, Column::ALL.iter().map(|it| it.1)) {
            query.column = Column::ALL[index].0;
        }
        for (text, is_on) in [
            ("Case", &mut query.matches_case),
            ("Whole words", &mut query.whole_words),
            ("Regex", &mut query.is_regex),
        ] {
            ui.checkbox(is_on, text);
        }
        if wants_focus || *query != before {
            self.is_faulty = session.set_query(query).is_err();
        }
        trailing_ui(ui, |ui| {
            self.is_open &= !ui.add(tool("Close")).clicked();
            let is_back = output.submitted && ui.input(|input| input.modifiers.shift);
            if ui.add(tool("Next")).clicked() || (output.submitted && !is_back) {
                session.go_to_next(Session::is_listed);
            }
            if ui.add(tool("Previous")).clicked() || is_back {
                session.step(false);
            }
            if self.is_faulty {
                ui.label(caption("Not a regular expression").color(palette(ui).error));
            } else if session.search().is_some() {
                ui.label(caption(counted(session.tally().matches, "match", "matches")));
            }
        });
    }

    fn replace_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
        let style = Style::new(size::BODY + 1.0);
        let editor = Editor::single_line(&mut self.replacement, &style, "Replace with")
            .id(Id::unique("replace editor"));
        let output = editor.hint("Replace in the translation with").width(FIELD_WIDTH).show(ui);
        phonetic::allow(ui, &output, &self.replacement);
        self.had_focus |= output.response.has_focus();
        let can_replace =
            session.search().is_some() && matches!(self.query.column, Column::Both | Column::Translation);
        let here =
            ui.add_enabled(can_replace, Button::new("Replace and go on")).clicked() || output.submitted;
        // Until then some segments have no translation to look in, or an outdated one.
        let is_ready = !session.is_translating_behind();
        let all = ui.add_enabled(can_replace && is_ready, Button::new("Replace all"));
        let all = all.on_disabled_hover_text("It needs a query, and waits until all is translated").clicked();
        ui.label(caption("A changed segment must be confirmed again"));
        if can_replace && (here || all) {
            let (matches, segments) = session.replace(&self.replacement, all);
            shell.notices.news = format!(
                "Replaced {} in {}",
                counted(matches, "match", "matches"),
                counted(segments, "segment", "segments")
            );
            if here {
                session.go_to_next(Session::is_listed);
            }
        }
    }
}
