//! The lines of the lexicons that had to be left out.

use std::path::Path;

use egui::{Color32, Ui};

use super::testing::cards_ui;
use crate::grammar::Diagnostic;
use crate::gui::look::counted;
use crate::gui::notices::sentence;
use crate::gui::session::Session;
use crate::gui::theme::palette;
use crate::gui::widgets::{empty_ui, prose_ui, strip_ui};

pub fn problems_ui(ui: &mut Ui, session: &Session) {
    let (diagnostics, palette) = (&session.translator().pair().diagnostics, palette(ui));
    if diagnostics.is_empty() {
        return empty_ui(ui, "Every line of the lexicons is in use.");
    }
    let count = counted(diagnostics.len(), "line is", "lines are");
    strip_ui(ui, 28.0, |ui| ui.weak(format!("{count} left out. All the rest works.")));
    diagnostics_ui(ui, "problems", session, &[(diagnostics, palette.warning)]);
}

/// Several lists as one, each in its colour.
pub fn diagnostics_ui(ui: &mut Ui, name: &str, session: &Session, lists: &[(&[Diagnostic], Color32)]) {
    let all = || lists.iter().flat_map(|&(list, color)| list.iter().map(move |it| (it, color)));
    let (palette, count) = (palette(ui), lists.iter().map(|(list, _)| list.len()).sum());
    cards_ui(ui, (name, 0), count, |ui, index| {
        let Some((diagnostic, color)) = all().nth(index) else { return };
        let file = Path::new(&*diagnostic.location.file);
        let file = file.strip_prefix(session.project().folder()).unwrap_or(file).display();
        prose_ui(ui, &format!("{file}:{}:{}", diagnostic.location.line, diagnostic.column), color);
        prose_ui(ui, &sentence(&diagnostic.message), palette.text);
        prose_ui(ui, &sentence(&diagnostic.remedy), palette.weak);
    });
}
