//! Under the open translation: what the checks found, rival versions, and the note.

use egui::{Id, Sides, Ui};

use super::TranslationField;
use crate::eval::proofing::{Check, Finding};
use crate::gui::look::plain;
use crate::gui::notices::sentence;
use crate::gui::session::Session;
use crate::gui::text::{Editor, Label, Style};
use crate::gui::theme::{palette, size};
use crate::gui::widgets::{callout_ui, caption, chip_ui, tool};

/// More findings than this are counted.
const SHOWN: usize = 4;

impl TranslationField {
    pub fn remarks_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        // A sentence that is still being typed has no end to check.
        let is_due = |finding: &&Finding| finding.kind != Check::Punctuation || !self.completion.is_offered();
        let findings: Vec<_> = session.findings(session.current()).iter().filter(is_due).collect();
        let palette = palette(ui);
        ui.spacing_mut().interact_size.y = 18.0;
        for finding in findings.iter().take(SHOWN) {
            ui.horizontal(|ui| {
                chip_ui(ui, finding.kind.name(), palette.warning);
                ui.add(Label::new(&sentence(&finding.message), &plain(size::BODY)));
            });
        }
        if findings.len() > SHOWN {
            ui.label(caption(format!("and {} more", findings.len() - SHOWN)));
        }
        rivals_ui(ui, session);

        let (id, mut note) = (Id::unique("note editor"), session.segment().note.clone());
        let takes_focus = std::mem::take(&mut self.wants_note);
        if takes_focus || !note.is_empty() || ui.memory(|memory| memory.has_focus(id)) {
            let style = Style::new(size::BODY);
            let editor = Editor::multi_line(&mut note, &style, "Note on the segment").id(id).max_height(90.0);
            let editor = editor.document(session.segment().id()).hint("A note, for yourself or the reviser");
            let response = editor.show(ui).response;
            if takes_focus {
                response.request_focus();
            }
            if response.changed() {
                session.set_note(note);
            }
        }
    }
}

fn rivals_ui(ui: &mut Ui, session: &mut Session) {
    let (style, mut settled) = (session.looks.target.style(size::LISTED), None);
    for (index, rival) in session.segment().rivals.iter().enumerate() {
        callout_ui(ui, palette(ui).warning, |ui| {
            let buttons_ui = |ui: &mut Ui| {
                for (text, is_taken) in [("Discard it", false), ("Use it", true)] {
                    settled = ui.add(tool(text)).clicked().then_some((index, is_taken)).or(settled);
                }
            };
            Sides::new().show(ui, |ui| ui.label(caption("Another version of this translation")), buttons_ui);
            ui.add(Label::new(rival, &style).wrap().fill_width());
        });
    }
    if let Some((index, is_taken)) = settled {
        session.settle_rival(index, is_taken);
    }
}
